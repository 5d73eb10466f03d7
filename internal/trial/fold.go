package trial

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/font"
	"github.com/foldhex/foldhex/paper"
)

type foldTrial = Trial[paper.Answer]

// Fold is the origami puzzle.
var Fold = Puzzle[paper.Answer]{FoldTiers, ParseSheet, func(m Model) paper.Answer {
	return m.(interface{ answer() paper.Answer }).answer()
}}

// FoldGroups returns origami's conformance suite, beginning with the stored cases.
func FoldGroups(cases []Trial[paper.Answer]) []Group[paper.Answer] {
	return []Group[paper.Answer]{
		{"cases", cases},
		{"generated", generatedSheets()},
		{"random folds", randomSheets()},
		{"every crease", everyCrease()},
		{"halved sheets", halvedSheets()},
		{"runs of halvings", halvingRuns()},
		{"letters", letteredSheets()},
		{"number widths", numberWidths()},
		{"vector boundaries", sheetsAroundVectors()},
		{"chunk boundaries", sheetsAroundChunks()},
		{"surprises", surprisingSheets()},
		{"awkward text", awkwardSheets()},
		{"bad bytes", sheetsWithBadBytes()},
		{"bad lines", sheetsWithBadLines()},
		{"errors in later chunks", sheetsWithLateErrors()},
		{"limits", sheetsAtLimits()},
	}
}

func generatedSheets() (trials []foldTrial) {
	for _, shape := range inputs.FoldShapes() {
		for seed, dots := range []int64{100, 900, 900, 5000, 70_000} {
			text, answer := generated(inputs.FoldRecipe{Dots: dots, Shape: shape, Seed: uint64(seed)})
			trials = append(trials, answered(fmt.Sprintf("%s, %d dots, seed %d", shape, dots, seed), text, answer))
		}
	}
	return trials
}

// randomSheets have folds in the middle, off centre, at either edge, through a
// dot, past every dot and repeated, and dots that are listed twice or that meet.
func randomSheets() []foldTrial {
	rng := seeded(1)
	var trials []foldTrial
	for i := range 400 {
		size := point{1 + rng.Int64N(pick[int64](rng, 4, 70, 300)), 1 + rng.Int64N(pick[int64](rng, 4, 20, 300))}
		var s sheet
		for range 1 + rng.IntN(pick(rng, 3, 40, 300)) {
			s.dots = append(s.dots, point{rng.Int64N(size[0]), rng.Int64N(size[1])})
		}
		for range 1 + rng.IntN(8) {
			axis := rng.IntN(2)
			side := size[axis]
			anywhere, throughDot := rng.Int64N(side+1), pick(rng, s.dots...)[axis]
			c := crease{axis, pick(rng, side/2, side/2, anywhere, 0, side, side+100, throughDot)}
			s.creases = append(s.creases, slices.Repeat([]crease{c}, pick(rng, 1, 1, 1, 2))...)
			size[axis] = min(side, c.line)
		}
		trials = append(trials, s.withTwins(rng).trial("sheet %d", i))
	}
	return trials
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
func everyCrease() []foldTrial {
	rng := seeded(2)
	var trials []foldTrial
	for axis, longest := range []int64{3*64 + 2, 12} {
		for line := range longest + 2 {
			s := sheet{creases: []crease{{axis, line}, {axis, rng.Int64N(line + 1)}}}
			for range longest {
				p := point{rng.Int64N(2), rng.Int64N(2)}
				p[axis] = rng.Int64N(longest + 1)
				s.dots = append(s.dots, p)
			}
			trials = append(trials, s.trial("%c=%d", "xy"[axis], line))
		}
	}
	return trials
}

// letteredSheets spell each letter, then texts that must be read in part or not at all.
func letteredSheets() []foldTrial {
	return slices.Concat(letteredSheetsOf([]crease{{1, 20}}), letteredSheetsOf(halvings(1, point{62, 7}, [2]int{2, 2})))
}

func letteredSheetsOf(creases []crease) []foldTrial {
	lettered := func(text string, corner point, extra ...point) foldTrial {
		s := sheet{dots: extra, creases: creases}
		for i := range len(text) {
			glyph, _ := font.Lookup(text[i])
			for bit := range font.Width * font.Height {
				if x, y := bit%font.Width, bit/font.Width; glyph.Ink(x, y) {
					p := point{corner[0] + int64(i*font.Width+x), corner[1] + int64(y)}
					s.dots = append(s.dots, s.creases[0].mirror(p))
				}
			}
		}
		return s.trial("%q at %d with the dots %d, %d folds", text, corner, extra, len(creases))
	}
	trials := []foldTrial{
		lettered(font.Letters, point{}),
		lettered(font.Letters[:12], point{}, point{62, 0}),
		lettered(" A  B", point{}),
		lettered("AB", point{1, 0}),
		lettered("AB", point{0, 1}),
		lettered("AB", point{0, -1}),
		lettered("AB", point{}, point{4, 0}),
		lettered("AB", point{}, point{20, 5}),
		lettered("AB", point{}, point{20, 6}),
		lettered("A", point{}, point{4, 5}),
	}
	for _, letter := range font.Letters {
		trials = append(trials, lettered(string(letter), point{}))
	}
	return trials
}

// withDigits returns a number of exactly that many digits, often the least or the greatest.
func withDigits(rng *rand.Rand, digits int) int64 {
	low, high := int64(math.Pow10(digits-1)), min(int64(math.Pow10(digits))-1, largestNumber)
	return pick(rng, low, high, low+rng.Int64N(high-low), low+rng.Int64N(high-low))
}

// numberWidths pair every width of x with every width of y, mix the widths, and
// pad numbers with zeros. Each sheet is halved down to a small picture, in which
// a wrong digit shows.
func numberWidths() []foldTrial {
	rng := seeded(3)
	halved := func(digits func() (x, y int)) sheet {
		var s sheet
		for range 40 {
			x, y := digits()
			s.dots = append(s.dots, point{withDigits(rng, x), withDigits(rng, y)})
		}
		for _, high := bounds(s.dots); len(s.creases) == 0 || max(high[0], high[1]) > 40; {
			axis := slices.Index(high[:], max(high[0], high[1]))
			high[axis] = (high[axis] + 1) / 2
			s.creases = append(s.creases, crease{axis, high[axis]})
		}
		return s.withTwins(rng)
	}
	var trials []foldTrial
	for x := 1; x <= 10; x++ {
		for y := 1; y <= 10; y++ {
			s := halved(func() (int, int) { return x, y })
			trials = append(trials, s.trial("%d and %d digits", x, y))
		}
		for i := range 3 {
			s := halved(func() (int, int) { return 1 + rng.IntN(x), 1 + rng.IntN(x) })
			trials = append(trials, s.trial("up to %d digits, sheet %d", x, i))
		}
	}
	for _, width := range []int{2, 3, 4, 5, 8, 9, 10, 11, 16, 17, 20, 70} {
		s := halved(func() (int, int) { return 1 + rng.IntN(3), 1 + rng.IntN(3) })
		var text []byte
		for _, p := range s.dots {
			text = fmt.Appendf(text, "%0*d,%0*d\n", width, p[0], pick(rng, 1, width), p[1])
		}
		text = append(text, replace(s.foldLines("\n"), "=", "=00")...)
		trials = append(trials, s.writtenAs(fmt.Sprintf("padded with zeros to %d digits", width), text))
	}
	return trials
}

// surprisingSheets defeat a guess at the sheet from its first dots, its first
// folds or its size.
func surprisingSheets() []foldTrial {
	rng := seeded(4)
	var trials []foldTrial
	for _, size := range []int{5000, chunkSize + 5000} {
		usual, _ := sizedSheet(rng, size, "\n")
		add := func(name string, dots []point, creases ...crease) {
			trials = append(trials, sheet{dots, creases}.trial("%s, %d dots", name, len(dots)))
		}
		far := []point{{1311, 0}, {0, 895}, {2000, 1000}, {2000, 1000}}
		add("dots past twice the first folds", slices.Concat(far, usual.dots, far), crease{0, 655}, crease{1, 447})
		add("one long number late", slices.Concat(usual.dots, []point{{largestNumber, 12345}}), usual.creases...)
		add("most dots overhang", usual.dots, crease{1, 100}, crease{0, 3}, crease{1, 0})
		add("one axis is never folded", usual.dots, crease{0, 655}, crease{0, 327})
		add("idle folds first", usual.dots, crease{0, largestNumber}, crease{1, largestNumber}, crease{0, 655})
		add("every dot is the same", slices.Repeat([]point{{1000, 500}}, len(usual.dots)), usual.creases...)
		add("every dot twice", slices.Concat(usual.dots, usual.dots), usual.creases...)
		var lattice []point
		for _, p := range usual.dots {
			lattice = append(lattice, point{p[0] << 20, p[1] << 21})
		}
		add("dots that differ only in high bits", lattice, crease{0, 655 << 20}, crease{1, 447 << 21})
		add("small numbers after large ones", slices.Concat(lattice[:len(lattice)/3], usual.dots), usual.creases...)
		byRow := func(a, b point) int { return slices.Compare([]int64{a[1], a[0]}, []int64{b[1], b[0]}) }
		add("sorted", slices.SortedFunc(slices.Values(usual.dots), byRow), usual.creases...)
	}
	return trials
}
