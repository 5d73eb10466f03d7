package trial

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/font"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/paper"
)

type foldGroup = builder[paper.Answer]

// Fold is the origami puzzle.
var Fold = Puzzle[paper.Answer]{
	tiers: FoldTiers, parse: ParseSheet, sized: sheetText, alphabet: "0123456789", separator: "\n",
	blame: func(_ []byte, offset int) int { return offset }, // the very byte that does not belong
}

// FoldGroups returns origami's conformance suite, beginning with the stored cases.
func FoldGroups(cases []Trial[paper.Answer]) []Group[paper.Answer] {
	return []Group[paper.Answer]{
		{"cases", cases},
		Fold.group("generated", generatedSheets),
		Fold.group("random folds", randomSheets),
		Fold.group("every crease", everyCrease),
		Fold.group("halved sheets", halvedSheets),
		Fold.group("runs of halvings", halvingRuns),
		Fold.group("letters", letteredSheets),
		Fold.group("number widths", numberWidths),
		Fold.group("vector boundaries", sheetsAroundVectors),
		Fold.group("chunk boundaries", sheetsAroundChunks),
		Fold.group("surprises", surprisingSheets),
		Fold.group("awkward text", awkwardSheets),
		Fold.group("bad bytes", sheetsWithBadBytes),
		Fold.group("bad lines", sheetsWithBadLines),
		Fold.group("errors in later chunks", sheetsWithLateErrors),
		Fold.group("limits", sheetsAtLimits),
	}
}

func generatedSheets(g *foldGroup) {
	for _, shape := range inputs.FoldShapes() {
		for seed, dots := range []int64{100, 900, 900, 5000, 70_000} {
			text, answer := generated(inputs.FoldRecipe{Dots: dots, Shape: shape, Seed: uint64(seed)})
			g.accept(text, answer, "%s, %d dots, seed %d", shape, dots, seed)
		}
	}
}

// randomSheets have folds in the middle, off centre, at either edge, through a
// dot, past every dot and repeated, and dots that are listed twice or that meet.
func randomSheets(g *foldGroup) {
	upTo := func(limits ...int64) int64 { return 1 + g.rng.Int64N(pick(g.rng, limits...)) }
	for i := range 400 {
		size := point{upTo(4, 70, 300), upTo(4, 20, 300)}
		s := sheet{dots: randomDots(g.rng, int(upTo(3, 40, 300)), size)}
		for range 1 + g.rng.IntN(8) {
			axis := g.rng.IntN(2)
			side := size[axis]
			anywhere, throughDot := g.rng.Int64N(side+1), pick(g.rng, s.dots...)[axis]
			c := crease{axis, pick(g.rng, side/2, side/2, anywhere, 0, side, side+100, throughDot)}
			s.creases = append(s.creases, slices.Repeat([]crease{c}, pick(g.rng, 1, 1, 1, 2))...)
			size[axis] = min(side, c.line)
		}
		g.add(s.withTwins(g.rng), "sheet %d", i)
	}
}

// withTwins adds, for some dots, the dot that meets it at the first fold.
func (s sheet) withTwins(rng *rand.Rand) sheet {
	first := s.creases[0]
	for _, p := range s.dots {
		if twin := first.mirror(p); rng.IntN(3) == 0 && twin[first.axis] >= 0 && twin[first.axis] <= largestNumber {
			s.dots = append(s.dots, twin)
		}
	}
	return s
}

// everyCrease folds a half-inked strip at each position, since a grid that is
// folded by words shifts them by an amount that depends on it.
func everyCrease(g *foldGroup) {
	for axis, strip := range []point{{3*64 + 3, 2}, {2, 13}} {
		for line := range strip[axis] + 1 {
			dots := randomDots(g.rng, int(strip[axis]), strip)
			g.add(sheet{dots, []crease{{axis, line}, {axis, g.rng.Int64N(line + 1)}}}, "%c=%d", "xy"[axis], line)
		}
	}
}

// letteredSheets spell each letter, then texts that must be read in part or not at all.
func letteredSheets(g *foldGroup) {
	add := func(text string, corner point, extra ...point) {
		for _, creases := range [][]crease{{{1, 20}}, halvings(1, point{62, 7}, [2]int{2, 2})} {
			dots := lists.Each(font.Pixels(text), func(pixel [2]int) point {
				return creases[0].mirror(point{corner[0] + int64(pixel[0]), corner[1] + int64(pixel[1])})
			})
			s := sheet{slices.Concat(extra, dots), creases}
			g.add(s, "%q at %d with the dots %d, %d folds", text, corner, extra, len(creases))
		}
	}
	for _, text := range append(strings.Split(font.Letters, ""), font.Letters, " A  B") {
		add(text, point{})
	}
	for _, corner := range []point{{1, 0}, {0, 1}, {0, -1}} {
		add("AB", corner)
	}
	for _, stray := range []point{{4, 0}, {20, 5}, {20, 6}} {
		add("AB", point{}, stray)
	}
	add("A", point{}, point{4, 5})
	add(font.Letters[:12], point{}, point{62, 0})
}

// withDigits returns a number of fewest to most digits, often the least or the greatest of its width.
func withDigits(rng *rand.Rand, fewest, most int64) int64 {
	digits := int(fewest + rng.Int64N(most-fewest+1))
	low, high := int64(math.Pow10(digits-1)), min(int64(math.Pow10(digits))-1, largestNumber)
	return pick(rng, low, high, low+rng.Int64N(high-low), low+rng.Int64N(high-low))
}

// numberWidths pair every width of x with every width of y, mix the widths, and
// pad numbers with zeros. Each sheet is halved down to a small picture, in which
// a wrong digit shows.
func numberWidths(g *foldGroup) {
	halved := func(fewest, most point) sheet {
		var s sheet
		for range 40 {
			x, y := withDigits(g.rng, fewest[0], most[0]), withDigits(g.rng, fewest[1], most[1])
			s.dots = append(s.dots, point{x, y})
		}
		for _, high := bounds(s.dots); len(s.creases) == 0 || max(high[0], high[1]) > 40; {
			axis := slices.Index(high[:], max(high[0], high[1]))
			high[axis] = (high[axis] + 1) / 2
			s.creases = append(s.creases, crease{axis, high[axis]})
		}
		return s.withTwins(g.rng)
	}
	for x := int64(1); x <= 10; x++ {
		for y := int64(1); y <= 10; y++ {
			g.add(halved(point{x, y}, point{x, y}), "%d and %d digits", x, y)
		}
		for i := range 3 {
			g.add(halved(point{1, 1}, point{x, x}), "up to %d digits, sheet %d", x, i)
		}
	}
	for _, width := range []int{2, 3, 4, 5, 8, 9, 10, 11, 16, 17, 20, 70} {
		s := halved(point{1, 1}, point{3, 3})
		var text []byte
		for _, p := range s.dots {
			text = fmt.Appendf(text, "%0*d,%0*d\n", width, p[0], pick(g.rng, 1, width), p[1])
		}
		folds := replace(sheet{creases: s.creases}.Text(), "=", "=00")
		g.accept(append(text, folds...), s.answer(), "padded with zeros to %d digits", width)
	}
}

// surprisingSheets defeat a guess at the sheet from its first dots, its first
// folds or its size.
func surprisingSheets(g *foldGroup) {
	for _, size := range []int{5000, chunkSize + 5000} {
		usual := sizedSheet(g.rng, size, "\n")
		add := func(name string, dots []point, creases ...crease) {
			g.add(sheet{dots, creases}, "%s, %d dots", name, len(dots))
		}
		far := []point{{1311, 0}, {0, 895}, {2000, 1000}, {2000, 1000}}
		add("dots past twice the first folds", slices.Concat(far, usual.dots, far), crease{0, 655}, crease{1, 447})
		add("one long number late", slices.Concat(usual.dots, []point{{largestNumber, 12345}}), usual.creases...)
		add("most dots overhang", usual.dots, crease{1, 100}, crease{0, 3}, crease{1, 0})
		add("one axis is never folded", usual.dots, crease{0, 655}, crease{0, 327})
		add("idle folds first", usual.dots, crease{0, largestNumber}, crease{1, largestNumber}, crease{0, 655})
		add("every dot is the same", slices.Repeat([]point{{1000, 500}}, len(usual.dots)), usual.creases...)
		add("every dot twice", slices.Concat(usual.dots, usual.dots), usual.creases...)
		lattice := lists.Each(usual.dots, func(p point) point { return point{p[0] << 20, p[1] << 21} })
		add("dots that differ only in high bits", lattice, crease{0, 655 << 20}, crease{1, 447 << 21})
		add("small numbers after large ones", slices.Concat(lattice[:len(lattice)/3], usual.dots), usual.creases...)
		byRow := func(a, b point) int { return slices.Compare([]int64{a[1], a[0]}, []int64{b[1], b[0]}) }
		add("sorted", slices.SortedFunc(slices.Values(usual.dots), byRow), usual.creases...)
	}
}
