package trial

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/perf/lists"
)

// realMessages use the letters that real inputs spell, since a solver that
// reads letters may know no others.
var realMessages = [realInputs]string{"HZKEFJAC", "BLURGPEZ", "CJHAKLFU", "PGRZBEAJ", "UFKCRHLB"}

// FoldTiers returns the inputs of origami's tiers.
func FoldTiers() (all []Input) {
	const realDots = 850
	add := func(tier, name, about string, m Model) { all = append(all, Input{tier, name, about, m, nil}) }
	for i, message := range realMessages {
		s := spelling(message, "puzzle", realDots+20*int64(i), uint64(i+1))
		add(Real, fmt.Sprint("puzzle-", i+1), "", realSheet{s})
	}
	usual := all[0].Model.(realSheet).sheet
	dots, folds := usual.dots, usual.creases // The folds are x and y by turns, each through the middle.
	withFolds := func(parts ...[]crease) sheet { return sheet{dots, slices.Concat(parts...)} }
	withDots := func(first ...point) sheet { return sheet{slices.Concat(first, dots), folds} }
	// The corners rely on the message's first letter having a dot at 0,0.
	corners := folded(withDots(point{}, point{2 * folds[0].line, 2 * folds[1].line}).dots)
	// Each of these lacks something that the real inputs all have, and that the rules do not require.
	add(Rules, "short-of-edge", "no dot near the far edges", shortOfEdge(usual))
	add(Rules, "corners", "dots at 0,0 and in the far corner", sheet{corners, folds})
	add(Rules, "y-first", "the first fold is along y", withFolds(folds[1:2], folds[:1], folds[2:]))
	add(Rules, "x-only", "every fold is along x", usual.foldedAlong(1, 0))
	add(Rules, "one-fold", "a single fold, along y", usual.lastFolds(1))
	add(Rules, "few-folds", "a small sheet with four folds", usual.lastFolds(4))
	add(Rules, "many-folds", "82 folds", manyFolds(usual))
	add(Rules, "idle-fold", "the first fold is past every dot", withFolds([]crease{folds[0].doubled()}, folds))
	add(Rules, "repeated-fold", "a fold is listed twice", withFolds(folds[:3], folds[2:]))
	add(Rules, "off-centre", "folds away from the middle", spelling(realMessages[0], "lopsided", realDots, 1))
	add(Rules, "wide", "x past 16 bits", stretched(usual, 0, 1<<16))
	add(Rules, "tall", "y past 16 bits", stretched(usual, 1, 1<<15))
	add(Rules, "large", "100,000 dots", spelling(realMessages[0], "puzzle", 100_000, 1))
	add(Rules, "fewer-letters", "a picture of three letters", spelling("LEG", "puzzle", 300, 1))
	add(Rules, "wider-picture", "a picture of 32 letters",
		spelling(strings.Join(realMessages[1:], ""), "puzzle", 3200, 1))
	add(Rules, "taller-picture", "a picture of 70 rows", scribble(point{}, 24, 70, -1))
	add(Rules, "no-letters", "a picture of 40 by 6 that spells nothing", scribble(point{}, 40, 6, -1))
	add(Rules, "empty-row", "a picture with a row that has no dot", scribble(point{}, 24, 6, 2))
	add(Rules, "margins", "a picture away from the top and the left edge", scribble(point{7, 2}, 24, 4, -1))

	all = append(all, awkwardSaves(all[0].Model)...)
	add(Awkward, "repeated-dot", "a dot is listed twice", withDots(dots[0]))
	add(Awkward, "on-the-line", "a dot lies on a fold line, and stays", withDots(point{folds[0].line, 0}))
	add(Awkward, "rare-letters", "I, O, S and Y, which not every reader of letters knows",
		spelling("YOSISOYI", "puzzle", 800, 1))
	add(Awkward, "overhang", "a fold reaches past the edge", spelling(realMessages[0], "overhang", realDots, 1))
	return all
}

func spelling(message, shape string, dots int64, seed uint64) sheet {
	text, _ := generated(inputs.FoldRecipe{Dots: dots, Shape: shape, Message: message, Seed: seed})
	m, _ := ParseSheet(text) // The generator writes valid text.
	return m.(sheet)
}

// scribble returns a sheet that folds into random dots, which spell nothing. They lie in
// a box, whose row emptyRow has none. Every other row has a dot at both ends, since output
// with a short row such as "1" or "o" need not look like a picture.
func scribble(origin point, width, height, emptyRow int64) sheet {
	rng := seeded(uint64(width))
	var s sheet
	for y := range height {
		for x := range width {
			if inked := x == 0 || x == width-1 || rng.IntN(5) < 2; inked && y != emptyRow {
				s.dots = append(s.dots, point{origin[0] + x, origin[1] + y})
			}
		}
	}
	const room = 10 // between the picture and the last folds
	_, corner := bounds(s.dots)
	return s.unfolded(halvings(0, point{corner[0] + room, corner[1] + room}, [2]int{3, 3}))
}

// unfold moves dots to places from which the creases fold them back. On each
// axis the creases' lines must decrease, and no dot may lie past them.
func unfold(rng *rand.Rand, dots []point, creases []crease) []point {
	for i, c := range slices.Backward(creases) {
		edge := int64(largestNumber) // of the paper at this fold
		for _, earlier := range creases[:i] {
			if earlier.axis == c.axis {
				edge = earlier.line
			}
		}
		for j, p := range dots {
			if twin := c.mirror(p); twin[c.axis] < edge && rng.IntN(2) == 0 {
				dots[j] = twin
			}
		}
	}
	return dots
}

// unfolded returns a sheet that the creases fold into s.
func (s sheet) unfolded(creases []crease) sheet {
	rng := seeded(1)
	dots := unfold(rng, slices.Concat(s.dots, s.dots), creases) // Each dot comes twice, so that dots meet.
	rng.Shuffle(len(dots), func(i, j int) { dots[i], dots[j] = dots[j], dots[i] })
	return sheet{folded(dots), slices.Concat(creases, s.creases)}
}

// doubled returns the fold through the middle that comes before c.
func (c crease) doubled() crease { return crease{c.axis, 2*c.line + 1} }

// lastFolds returns the sheet with all but its last n folds already made.
func (s sheet) lastFolds(n int) sheet {
	made := len(s.creases) - n
	return sheet{folded(s.dots, s.creases[:made]...), s.creases[made:]}
}

// foldedAlong returns the sheet with its folds along an axis already made, except for the last keep of them.
func (s sheet) foldedAlong(axis, keep int) sheet {
	along := lists.Where(s.creases, func(c crease) bool { return c.axis == axis })
	made := along[:len(along)-keep]
	left := lists.Where(s.creases, func(c crease) bool { return !slices.Contains(made, c) })
	return sheet{folded(s.dots, made...), left}
}

// The changes below take a sheet with the real folds, and keep its message.

// shortOfEdge moves the dots near the far edges to where the folds will take them.
func shortOfEdge(s sheet) sheet {
	const margin = 25
	s.dots = slices.Clone(s.dots)
	for _, c := range s.creases[:2] {
		for i, p := range s.dots {
			if p[c.axis] > 2*c.line-margin {
				s.dots[i] = c.mirror(p)
			}
		}
	}
	return sheet{folded(s.dots), s.creases}
}

// manyFolds adds folds that each take a narrow strip off the right edge.
func manyFolds(s sheet) sheet {
	creases := slices.Repeat([]crease{s.creases[0].doubled()}, 70)
	for i := range creases {
		creases[i].line += 10 * int64(len(creases)-1-i)
	}
	return s.unfolded(creases)
}

// stretched unfolds the sheet along an axis until its first line reaches the given one.
// It first makes the other axis's folds but the last, so that a solver with a grid of cells still has room.
func stretched(s sheet, axis int, line int64) sheet {
	first := s.creases[axis]
	var creases []crease
	for first.line < line {
		first = first.doubled()
		creases = slices.Insert(creases, 0, first)
	}
	return s.foldedAlong(1-axis, 1).unfolded(creases)
}
