package trial

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/hex"
)

var badWalk = refused[hex.Answer]

// inWalk expects an error at the start of the word that is no move.
var inWalk planter[hex.Answer] = wordStart

// walksOfLength returns a walk of exactly size bytes for each way to end it.
func walksOfLength(size int, endings ...string) []hexTrial {
	rng := seeded(uint64(size))
	var trials []hexTrial
	for _, ending := range endings {
		w, text := sizedWalk(rng, size-len(ending)+1, ",")
		text = append(bytes.TrimSuffix(text, []byte(",")), ending...)
		trials = append(trials, answered(fmt.Sprintf("%d bytes ending in %q", size, ending), text, w.answer()))
	}
	return trials
}

func walksAroundVectors() []hexTrial {
	var trials []hexTrial
	for _, size := range vectorLengths(3) {
		trials = append(trials, walksOfLength(size, "", "\n", "\r\n")...)
	}
	return trials
}

func walksAroundChunks() []hexTrial {
	var trials []hexTrial
	for size := chunkSize - 1; size <= chunkSize+2; size++ {
		trials = append(trials, walksOfLength(size, "", "\r\n")...)
	}
	for size := 2*chunkSize - 1; size <= 2*chunkSize+1; size++ {
		trials = append(trials, walksOfLength(size, "\n")...)
	}
	trials = append(trials, walksOfLength(manyChunks, "\n")...)
	// The boundary falls at each place in a move and its separator.
	rng := seeded(3)
	for _, separator := range []string{",", "\r\n"} {
		for before := range 2 + len(separator) {
			w, text := sizedWalk(rng, chunkSize-before, separator)
			rest := straight(northeast, 1000)
			name := fmt.Sprintf("a chunk ends %d bytes into %q", before, "ne"+separator)
			trials = append(trials, answered(name, append(text, rest.text(separator)...), append(w, rest...).answer()))
		}
	}
	return trials
}

// awkwardWalks are all valid, but not in the form that kernels expect.
func awkwardWalks() []hexTrial {
	rng := seeded(4)
	w := tethered(rng, 100, 100)
	text := w.text(",")
	trials := saved(text, w.answer())
	for offset, b := range text {
		odd := overwrite(text, b&^' ', offset) // in upper case
		if b < 'a' {
			odd = overwrite(text, pick(rng, []byte(separators)...), offset)
			odd = insert(odd, offset, pick(rng, "", ",", " ", "\r"))
		}
		trials = append(trials, answered(fmt.Sprintf("an odd byte at offset %d", offset), odd, w.answer()))
	}

	w = tethered(rng, chunkSize/2, 1000)
	trials = append(trials, saved(w.text("\n"), w.answer())[:4]...)
	w, text = sizedWalk(rng, 3*chunkSize, ",")
	for _, near := range []int{100, chunkSize + 1, 3 * chunkSize / 2, len(text) - 2} {
		offset := wordStart(text, near)
		trials = append(trials, answered(fmt.Sprintf("a space at %d", offset), insert(text, offset, " "), w.answer()))
	}
	offset := wordStart(text, 3*chunkSize/2)
	trials = append(trials, answered("one late capital", overwrite(text, text[offset]&^' ', offset), w.answer()))

	// The furthest point, in each wedge, lies in the one chunk that is in upper case.
	for h := range heading(len(compass)) {
		idle := slices.Repeat(walk{h, h.turn(3)}, chunkSize/4+1000)
		w = slices.Concat(straight(h, 10), idle, straight(h, 200), straight(h.turn(1), 200),
			straight(h.turn(3), 205), straight(h.turn(4), 200))
		text = w.text(",")
		copy(text[chunkSize:], bytes.ToUpper(text[chunkSize:]))
		trials = append(trials, answered("a record clockwise of "+compass[h].word+", in upper case", text, w.answer()))
	}
	return trials
}

func walksWithBadBytes() []hexTrial {
	rng := seeded(5)
	bad := strangers("nsew" + separators)
	var trials []hexTrial
	for _, separator := range []string{",", "\n", "\r\n"} {
		_, text := sizedWalk(rng, 5*vectorSize, separator)
		first := 0
		if separator != "," {
			first = len("ne\r\n") // a spoilt word alone on the first line would be a title
		}
		for offset := first; offset < len(text); offset++ {
			trials = append(trials, inWalk.plant(text, pick(rng, bad...), offset))
		}
	}
	// Each bad byte stands in for each good one.
	text := straight(northeast, vectorSize).text(",")
	text = insert(text, wordStart(text, vectorSize), "sw,")
	for _, b := range bad {
		for i := range len("sw,ne") {
			trials = append(trials, inWalk.plant(text, b, wordStart(text, vectorSize)+i))
		}
	}
	for offset := 0; offset+7 < len(text); offset += 5 {
		trials = append(trials, inWalk.plant(text, '?', offset, offset+7, len(text)-1))
	}
	return trials
}

// walksWithBadWords hold only good bytes, in a wrong order.
func walksWithBadWords() []hexTrial {
	words := strings.Fields("e w nn ns sn ss en es ee ew wn ws we ww nee nes nsw swn nene")
	rng := seeded(6)
	var trials []hexTrial
	for offset := 2; offset <= 2*vectorSize+2; offset++ {
		_, text := sizedWalk(rng, offset, ",")
		tried := []string{pick(rng, words...), pick(rng, words...)}
		if (offset+2)%vectorSize < 3 {
			tried = words // every word at the end of a vector, across it and just after it
		}
		for _, word := range tried {
			bad := insert(text, offset, word+pick(rng, "", "\n", ",n", ","+string(text)))
			trials = append(trials, badWalk(fmt.Sprintf("%q at offset %d", word, offset), bad, at(bad, offset)))
		}
	}
	return trials
}

func walksWithLateErrors() []hexTrial {
	rng := seeded(7)
	_, line := sizedWalk(rng, 3*chunkSize, ",")
	trials := inWalk.plantAroundChunks(line)
	for _, end := range []string{"\n", "\r\n", "\r"} {
		// The first chunk ends inside a CRLF, which is still one line end.
		_, text := sizedWalk(rng, chunkSize+1, end)
		text = slices.Concat(text, line[:chunkSize+1000])
		trials = append(trials, inWalk.plant(text, '?', len(text)-10))
	}
	// What may open a file may not open a chunk, and no move is split in two.
	_, text := sizedWalk(rng, chunkSize, "\n")
	for _, opening := range []string{"My walk\n", byteOrderMark, "e\n"} {
		bad := slices.Concat(text, []byte(opening), line[:1000])
		trials = append(trials, badWalk(fmt.Sprintf("%q opens a chunk", opening), bad, at(bad, chunkSize)))
	}
	_, text = sizedWalk(rng, chunkSize-1, ",")
	bad := append(text, "nn,n"...)
	return append(trials, badWalk(`"nn" across two chunks`, bad, at(bad, chunkSize-1)))
}

func walksAtLimits() []hexTrial {
	const longestTitle = 1024
	w := walk{northeast, southeast, southeast}
	titled := func(size int) []byte {
		return slices.Concat(bytes.Repeat([]byte("x"), size), []byte("\n"), w.text(","))
	}
	commas := bytes.Repeat([]byte(","), 2*chunkSize+1)
	return []hexTrial{
		answered("the longest title", titled(longestTitle), w.answer()),
		badWalk("a title one byte too long", titled(longestTitle+1), ":1:"),
		answered("a chunk of empty lines first", afterBlankChunk(w.text(",")), w.answer()),
		answered("chunks of commas between moves", slices.Concat([]byte("ne,se"), commas, []byte("se")), w.answer()),
		badWalk("the other puzzle", []byte("1,2\n\nfold along x=1\n"), "no moves"),
		badWalk("nothing but commas", commas, "no moves"),
		badWalk("a word longer than a chunk", []byte("n,"+strings.Repeat("n", 2*chunkSize)), ":1:3:"),
	}
}
