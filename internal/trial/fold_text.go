package trial

import (
	"slices"
	"strings"
)

// addSheetOfLength adds a sheet whose dots take size bytes. If that is odd, its last line has no end.
func addSheetOfLength(g *foldGroup, size int, end string) {
	s := sizedSheet(g.rng, size, end)
	if size < chunkSize/2 {
		// A small picture keeps hundreds of these quick.
		s.creases = []crease{{0, 655}, {1, 447}, {0, 327}, {1, 223}, {0, 163}, {1, 111}, {0, 81}}
	}
	text := s.text(end)
	g.accept(text[:len(text)-size%2*len(end)], s.answer(), "%d bytes of dots, lines ending in %q", size, end)
}

func sheetsAroundVectors(g *foldGroup) {
	for _, size := range vectorLengths(len("0,0\r\n")) {
		addSheetOfLength(g, size, "\n")
		addSheetOfLength(g, size, "\r\n")
	}
}

// sheetsAroundChunks end a chunk in the last dot, in the empty line, in the
// folds and at the end of the text.
func sheetsAroundChunks(g *foldGroup) {
	for _, past := range []int{-52, -51, -50, -49, -18, -17, -16, -13, -3, -2, -1, 0, 1, 2, 4, 5, 9, chunkSize} {
		addSheetOfLength(g, chunkSize+past, "\n")
	}
	for _, past := range []int{-19, -2, -1, 0, 1, 2, chunkSize + 1} {
		addSheetOfLength(g, chunkSize+past, "\r\n")
	}
	addSheetOfLength(g, manyChunks, "\n")
}

// awkwardSheets are all valid, but not in the form that kernels expect.
func awkwardSheets(g *foldGroup) {
	g.addRespellings()
	text, answer := sheetText(g.rng, 5*vectorSize, "\n")
	g.accept(replace(text, "=", " = "), answer, "spaces around =")
	inPlaceOf := map[byte][]string{
		',':  {" ", ";", "\t", ",,", `","`},
		'\n': {"\r", "\r\n", "\n\n", ",\n", "\n,", " \n", "\n,\n", "\r\r\n"},
	}
	for offset, b := range text {
		for _, odd := range inPlaceOf[b] {
			g.accept(slices.Concat(text[:offset], []byte(odd), text[offset+1:]), answer, "%q at offset %d", odd, offset)
		}
	}
}

func sheetsWithBadBytes(g *foldGroup) {
	const dotBytes = 5 * vectorSize
	for _, end := range []string{"\n", "\r\n"} {
		text, _ := sheetText(g.rng, dotBytes, end)
		g.plant(text, '?', 0) // Other bytes would make a title of the first line.
		g.plantThroughout(text, 1, dotBytes)
		for offset := dotBytes; offset < len(text); offset++ {
			// The rules leave open where in a fold the fault begins.
			bad := overwrite(text, '?', offset)
			g.refuse(bad, onLine(bad, offset), "a bad byte among the folds, at offset %d", offset)
		}
	}
	// Each bad byte stands in for a digit, a comma and a line end.
	g.plantStrangers(sheet{slices.Repeat([]point{{12, 34}}, 40), []crease{{0, 7}}}.Text(), 61, 62, 63, 65)
}

// sheetsWithBadLines hold bytes that are good elsewhere. Some have the right
// number of commas and line ends in all, and some numbers wrap round to small ones.
func sheetsWithBadLines(g *foldGroup) {
	lines := []string{
		"5", "5,", ",5", "1,2,3", "1,2,3,4", "1\n2,3,4", "1,2,3\n4", "1\r,2", "-1,2", "1,-2", "+1,2", "1.5,2", "x,y",
		"2147483648,1", "1,2147483648", "4294967297,1", "1,9999999999", "1,10000000001", "18446744073709551617,1",
		"fold along x=", "fold along z=3", "fold along x=-1", "fold along x=2147483648", "fold along x=1 2",
	}
	g.placeAroundVectors(lines, len("0,0\n"), func(line string, text []byte, offset int) ([]byte, string) {
		bad := slices.Concat(text[:offset], []byte(line+"\n"), pick(g.rng, text, text[offset:]))
		return bad, onLine(bad, offset)
	})
}

func sheetsWithLateErrors(g *foldGroup) {
	g.addLateErrors()
	// A solver that reads the folds first must still find these, and in order.
	const fold, dotBytes = "fold along x=655\n", 5 * chunkSize / 2
	long, _ := sheetText(g.rng, dotBytes, "\n")
	text, _ := sheetText(g.rng, chunkSize-len(fold), "\n")
	bad := slices.Concat(text[:chunkSize-len(fold)], []byte(fold), long)
	g.refuse(bad, at(bad, chunkSize), "a chunk of dots after a fold")
	g.refuse(insert(long, len(long), "1,2\n"), onLine(long, len(long)), "a dot after the last fold")
	g.refuse(long[:dotBytes], "no folds", "chunks of dots and no fold")
	g.plant(long, '?', 3*chunkSize/2, len(long)-2)
}

func sheetsAtLimits(g *foldGroup) {
	s := sheet{dots: []point{{0, 0}, {3, 1}, {1500, 2}}}
	for i := range int64(mostFolds) {
		s.creases = append(s.creases, crease{0, 1400 - i})
	}
	// The last fold is the only one that moves the second dot.
	s.creases[mostFolds-1] = crease{1, 0}
	tooMany := append(s.Text(), "fold along y=1\n"...)
	g.add(s, "the most folds")
	g.refuse(tooMany, onLine(tooMany, len(tooMany)-1), "one fold too many")
	g.accept(s.text(strings.Repeat(" ", 300)+"\n"), s.answer(), "the most folds, far apart")

	s.creases = s.creases[:1]
	text := s.Text()
	padded := func(size int) []byte { return insert(text, len("0,0\n3,"), strings.Repeat(" ", size-len("3,1"))) }
	corner := func(x, y int64) sheet { return sheet{[]point{{x, y}}, []crease{{0, largestNumber}}} }
	g.accept(padded(longestLine), s.answer(), "the longest line")
	g.refuse(padded(longestLine+1), ":2:", "a line one byte too long")
	g.refuse(insert(text, len("0,0\n"), strings.Repeat("0", 2*chunkSize)), ":2:", "a very long number")
	g.refuse([]byte("ne,s,sw\n"), "no dots", "the other puzzle")
	g.accept(afterBlankChunk(text), s.answer(), "a chunk of empty lines first")
	g.accept(insert(text, len(text), strings.Repeat("\n", chunkSize+1)), s.answer(), "a chunk of empty lines last")
	g.add(corner(999, 999), "the largest picture")
	g.add(corner(100, 9900), "a picture one cell too large")
	g.add(corner(65535, 65535), "a picture of 2^32 cells")
	g.add(corner(largestNumber, largestNumber), "the largest dot")
}
