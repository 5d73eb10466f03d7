package trial

import (
	"bytes"
	"slices"
	"strings"
)

// addWalksOfLength adds a walk of exactly size bytes for each way to end it.
func addWalksOfLength(g *hexGroup, size int, endings ...string) {
	for _, ending := range endings {
		text, answer := walkText(g.rng, size-len(ending)+1, ",")
		g.accept(append(text[:len(text)-1], ending...), answer, "%d bytes ending in %q", size, ending)
	}
}

func walksAroundVectors(g *hexGroup) {
	for _, size := range vectorLengths(3) {
		addWalksOfLength(g, size, "", "\n", "\r\n")
	}
}

func walksAroundChunks(g *hexGroup) {
	for size := chunkSize - 1; size <= chunkSize+2; size++ {
		addWalksOfLength(g, size, "", "\r\n")
	}
	for _, size := range []int{2*chunkSize - 1, 2 * chunkSize, 2*chunkSize + 1, manyChunks} {
		addWalksOfLength(g, size, "\n")
	}
	// The boundary falls at each place in a move and its separator.
	for _, separator := range []string{",", "\r\n"} {
		for before := range 2 + len(separator) {
			w := append(sizedWalk(g.rng, chunkSize-before, separator), straight(northeast, 1000)...)
			g.accept(w.text(separator), w.answer(), "a chunk ends %d bytes into %q", before, "ne"+separator)
		}
	}
}

// awkwardWalks are all valid, but not in the form that kernels expect.
func awkwardWalks(g *hexGroup) {
	g.addRespellings()
	text, answer := walkText(g.rng, 5*vectorSize, ",")
	for offset, b := range text {
		odd := overwrite(text, b&^' ', offset) // in upper case
		if b < 'a' {
			odd = overwrite(text, pick(g.rng, []byte(separators)...), offset)
			odd = insert(odd, offset, pick(g.rng, "", ",", " ", "\r"))
		}
		g.accept(odd, answer, "an odd byte at offset %d", offset)
	}
	text, answer = walkText(g.rng, 3*chunkSize, ",")
	offset := wordStart(text, 3*chunkSize/2)
	g.accept(overwrite(text, text[offset]&^' ', offset), answer, "one late capital")

	// The furthest point, in each wedge, lies in the one chunk that is in upper case.
	for h := range heading(len(compass)) {
		idle := slices.Repeat(walk{h, h.turn(3)}, chunkSize/4+1000)
		w := slices.Concat(straight(h, 10), idle, straight(h, 200), straight(h.turn(1), 200),
			straight(h.turn(3), 205), straight(h.turn(4), 200))
		text = w.Text()
		copy(text[chunkSize:], bytes.ToUpper(text[chunkSize:]))
		g.accept(text, w.answer(), "a record clockwise of %s, in upper case", compass[h].word)
	}
}

func walksWithBadBytes(g *hexGroup) {
	for _, separator := range []string{",", "\n", "\r\n"} {
		text, _ := walkText(g.rng, 5*vectorSize, separator)
		first := 0
		if separator != "," {
			first = len("ne\r\n") // a spoilt word alone on the first line would be a title
		}
		g.plantThroughout(text, first, len(text))
	}
	// Each bad byte stands in for each of "sw,ne".
	g.plantStrangers(insert(straight(northeast, vectorSize).Text(), 63, "sw,"), 63, 64, 65, 66, 67)
}

// walksWithBadWords hold only good bytes, in a wrong order.
func walksWithBadWords(g *hexGroup) {
	words := strings.Fields("e w nn ns sn ss en es ee ew wn ws we ww nee nes nsw swn nene")
	g.placeAroundVectors(words, len("n,"), func(word string, text []byte, offset int) ([]byte, string) {
		bad := insert(text, offset, word+pick(g.rng, "", "\n", ",n", ","+string(text)))
		return bad, at(bad, offset)
	})
}

func walksWithLateErrors(g *hexGroup) {
	g.addLateErrors()
	text, _ := walkText(g.rng, chunkSize-1, ",")
	g.refuse(append(text, "nn,n"...), at(text, chunkSize-1), `"nn" across two chunks`)
}

func walksAtLimits(g *hexGroup) {
	const longestTitle = 1024
	w := walk{northeast, southeast, southeast}
	titled := func(size int) []byte { return insert(w.Text(), 0, strings.Repeat("x", size)+"\n") }
	commas := strings.Repeat(",", 2*chunkSize+1)
	g.accept(titled(longestTitle), w.answer(), "the longest title")
	g.refuse(titled(longestTitle+1), ":1:", "a title one byte too long")
	g.accept(afterBlankChunk(w.Text()), w.answer(), "a chunk of empty lines first")
	g.accept([]byte("ne,se"+commas+"se"), w.answer(), "chunks of commas between moves")
	g.refuse([]byte("1,2\n\nfold along x=1\n"), "no moves", "the other puzzle")
	g.refuse([]byte(commas), "no moves", "nothing but commas")
	g.refuse([]byte("n,"+strings.Repeat("n", 2*chunkSize)), ":1:3:", "a word longer than a chunk")
}
