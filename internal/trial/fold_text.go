package trial

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/paper"
)

var badSheet = refused[paper.Answer]

// inSheet expects an error at the very byte that does not belong.
var inSheet planter[paper.Answer] = func(_ []byte, offset int) int { return offset }

// lineStart returns the offset of the line that holds text[offset].
func lineStart(text []byte, offset int) int { return bytes.LastIndexByte(text[:offset], '\n') + 1 }

func sheetOfLength(size int, end string) foldTrial {
	s, text := sizedSheet(seeded(uint64(size)), size, end)
	if size < chunkSize/2 {
		// A small picture keeps hundreds of these quick.
		s.creases = []crease{{0, 655}, {1, 447}, {0, 327}, {1, 223}, {0, 163}, {1, 111}, {0, 81}}
		text = s.text(end)
	}
	if size%2 == 1 {
		text = bytes.TrimSuffix(text, []byte(end))
	}
	return s.writtenAs(fmt.Sprintf("%d bytes of dots, lines ending in %q", size, end), text)
}

func sheetsAroundVectors() []foldTrial {
	var trials []foldTrial
	for _, size := range vectorLengths(len("0,0\r\n")) {
		trials = append(trials, sheetOfLength(size, "\n"), sheetOfLength(size, "\r\n"))
	}
	return trials
}

// sheetsAroundChunks end a chunk in the last dot, in the empty line, in the
// folds and at the end of the text.
func sheetsAroundChunks() []foldTrial {
	var trials []foldTrial
	for _, past := range []int{-52, -51, -50, -49, -18, -17, -16, -13, -3, -2, -1, 0, 1, 2, 4, 5, 9, chunkSize} {
		trials = append(trials, sheetOfLength(chunkSize+past, "\n"))
	}
	for _, past := range []int{-19, -2, -1, 0, 1, 2, chunkSize + 1} {
		trials = append(trials, sheetOfLength(chunkSize+past, "\r\n"))
	}
	return append(trials, sheetOfLength(manyChunks, "\n"))
}

// awkwardSheets are all valid, but not in the form that kernels expect.
func awkwardSheets() []foldTrial {
	rng := seeded(5)
	s, text := sizedSheet(rng, 5*vectorSize, "\n")
	answer := s.answer()
	trials := append(saved(text, answer), answered("spaces around =", replace(text, "=", " = "), answer))
	for offset, b := range text {
		if b != ',' && b != '\n' {
			continue
		}
		odd := []string{" ", ";", "\t", ",,", `","`}
		if b == '\n' {
			odd = []string{"\r", "\r\n", "\n\n", ",\n", "\n,", " \n", "\n,\n", "\r\r\n"}
		}
		for _, separator := range odd {
			respelled := slices.Concat(text[:offset], []byte(separator), text[offset+1:])
			trials = append(trials, answered(fmt.Sprintf("%q at offset %d", separator, offset), respelled, answer))
		}
	}

	s, text = sizedSheet(rng, chunkSize+1000, "\n")
	trials = append(trials, saved(text, s.answer())[:4]...)
	s, text = sizedSheet(rng, 5*chunkSize/2, "\n")
	answer = s.answer()
	for _, near := range []int{100, chunkSize + 1, 3 * chunkSize / 2, 5*chunkSize/2 - 1} {
		offset := lineStart(text, near)
		trials = append(trials, answered(fmt.Sprintf("a space at %d", offset), insert(text, offset, " "), answer))
	}
	return append(trials, answered("a late empty line", insert(text, lineStart(text, 3*chunkSize/2), "\n"), answer))
}

func sheetsWithBadBytes() []foldTrial {
	const dotBytes = 5 * vectorSize
	rng := seeded(6)
	bad := strangers("0123456789" + separators)
	var trials []foldTrial
	for _, end := range []string{"\n", "\r\n"} {
		_, text := sizedSheet(rng, dotBytes, end)
		// Other bytes at offset 0 would make a title of the first line.
		trials = append(trials, inSheet.plant(text, '?', 0))
		for offset := 1; offset < dotBytes; offset++ {
			trials = append(trials, inSheet.plant(text, pick(rng, bad...), offset))
		}
		for offset := dotBytes; offset < len(text); offset++ {
			t := inSheet.plant(text, '?', offset)
			t.Error = onLine(t.Text, offset) // the rules leave open where in a fold the fault begins
			trials = append(trials, t)
		}
		for offset := 1; offset+7 < dotBytes; offset += 5 {
			trials = append(trials, inSheet.plant(text, '?', offset, offset+7, len(text)-len(end)-1))
		}
	}
	// Each bad byte stands in for a digit, a comma and a line end.
	text := sheet{slices.Repeat([]point{{12, 34}}, 40), []crease{{0, 7}}}.text("\n")
	for _, b := range bad {
		for i := 1; i < len("12,34\n"); i += 2 {
			trials = append(trials, inSheet.plant(text, b, lineStart(text, vectorSize)+i))
		}
		trials = append(trials, inSheet.plant(text, b, lineStart(text, vectorSize)+len("12")))
	}
	return trials
}

// sheetsWithBadLines hold bytes that are good elsewhere. Some have the right
// number of commas and line ends in all, and some numbers wrap round to small ones.
func sheetsWithBadLines() []foldTrial {
	lines := []string{
		"5", "5,", ",5", "1,2,3", "1,2,3,4", "1\n2,3,4", "1,2,3\n4", "1\r,2", "-1,2", "1,-2", "+1,2", "1.5,2", "x,y",
		"2147483648,1", "1,2147483648", "4294967297,1", "1,9999999999", "1,10000000001", "18446744073709551617,1",
		"fold along x=", "fold along z=3", "fold along x=-1", "fold along x=2147483648", "fold along x=1 2",
	}
	rng := seeded(7)
	var trials []foldTrial
	for offset := len("0,0\n"); offset <= 2*vectorSize+2; offset++ {
		s, text := sizedSheet(rng, offset, "\n")
		tried := []string{pick(rng, lines...), pick(rng, lines...)}
		if (offset+2)%vectorSize < 3 {
			tried = lines // every line across the end of a vector and just after it
		}
		for _, line := range tried {
			bad := slices.Concat(text[:offset], []byte(line+"\n"), pick(rng, text, s.foldLines("\n")))
			trials = append(trials, badSheet(fmt.Sprintf("%q at offset %d", line, offset), bad, onLine(bad, offset)))
		}
	}
	return trials
}

func sheetsWithLateErrors() []foldTrial {
	rng := seeded(8)
	_, long := sizedSheet(rng, 5*chunkSize/2, "\n")
	trials := inSheet.plantAroundChunks(long[:5*chunkSize/2-1])
	for _, end := range []string{"\n", "\r\n", "\r"} {
		// The first chunk ends inside a CRLF, which is still one line end.
		_, text := sizedSheet(rng, chunkSize+1, end)
		text = slices.Concat(text[:chunkSize+1], replace(long[lineStart(long, len(long)-1000):], "\n", end))
		trials = append(trials, inSheet.plant(text, '?', chunkSize+500))
	}
	// What may open a file may not open a chunk.
	_, text := sizedSheet(rng, chunkSize, "\n")
	for _, opening := range []string{"My sheet\n", byteOrderMark} {
		bad := insert(text, chunkSize, opening+"1,2\n")
		trials = append(trials, badSheet(fmt.Sprintf("%q opens a chunk", opening), bad, at(bad, chunkSize)))
	}
	// A solver that reads the folds first must still find these, and in order.
	const fold = "fold along x=655\n"
	_, text = sizedSheet(rng, chunkSize-len(fold), "\n")
	bad := slices.Concat(text[:chunkSize-len(fold)], []byte(fold), long)
	return append(trials,
		badSheet("a chunk of dots after a fold", bad, at(bad, chunkSize)),
		badSheet("a dot after the last fold", append(slices.Clone(long), "1,2\n"...), onLine(long, len(long))),
		badSheet("chunks of dots and no fold", long[:5*chunkSize/2], "no folds"),
		inSheet.plant(long, '?', 3*chunkSize/2, len(long)-2),
	)
}

func sheetsAtLimits() []foldTrial {
	s := sheet{dots: []point{{0, 0}, {3, 1}, {1500, 2}}}
	for i := range int64(mostFolds) {
		s.creases = append(s.creases, crease{0, 1400 - i})
	}
	// The last fold is the only one that moves the second dot.
	s.creases[mostFolds-1] = crease{1, 0}
	tooMany := append(s.text("\n"), "fold along y=1\n"...)
	trials := []foldTrial{
		s.trial("the most folds"),
		badSheet("one fold too many", tooMany, onLine(tooMany, len(tooMany)-1)),
		s.writtenAs("the most folds, far apart", replace(s.text("\n"), "\n", strings.Repeat(" ", 300)+"\n")),
	}

	s.creases = s.creases[:1]
	text := s.text("\n")
	padded := func(size int) []byte { return insert(text, len("0,0\n3,"), strings.Repeat(" ", size-len("3,1"))) }
	corner := func(x, y int64) sheet { return sheet{[]point{{x, y}}, []crease{{0, largestNumber}}} }
	return append(trials,
		s.writtenAs("the longest line", padded(longestLine)),
		badSheet("a line one byte too long", padded(longestLine+1), ":2:"),
		badSheet("a very long number", insert(text, len("0,0\n"), strings.Repeat("0", 2*chunkSize)), ":2:"),
		badSheet("the other puzzle", []byte("ne,s,sw\n"), "no dots"),
		s.writtenAs("a chunk of empty lines first", afterBlankChunk(text)),
		s.writtenAs("a chunk of empty lines last", insert(text, len(text), strings.Repeat("\n", chunkSize+1))),
		corner(999, 999).trial("the largest picture"),
		corner(100, 9900).trial("a picture one cell too large"),
		corner(65535, 65535).trial("a picture of 2^32 cells"),
		corner(largestNumber, largestNumber).trial("the largest dot"),
	)
}
