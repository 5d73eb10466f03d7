package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/paper"
)

const (
	realInputs = 5
	realDots   = 850
)

// realMessages use the letters that real inputs spell, since a solver that
// reads letters may know no others.
var realMessages = [realInputs]string{"HZKEFJAC", "BLURGPEZ", "CJHAKLFU", "PGRZBEAJ", "UFKCRHLB"}

func foldPlans() []plan {
	var plans []plan
	for i, message := range realMessages {
		recipe := inputs.FoldRecipe{Dots: realDots + 20*int64(i), Message: message, Seed: uint64(i + 1)}
		plans = append(plans, plan{Real, fmt.Sprint("puzzle-", i+1), "", generatedSheet(recipe, withRealFolds), plainly})
	}
	shaped := func(shape string, dots int64, change func(sheet) sheet) func() model {
		return generatedSheet(inputs.FoldRecipe{Dots: dots, Shape: shape, Message: realMessages[0], Seed: 1}, change)
	}
	changed := func(change func(sheet) sheet) func() model { return shaped("puzzle", realDots, change) }
	spelling := func(message string) func() model {
		return generatedSheet(inputs.FoldRecipe{Dots: 100 * int64(len(message)), Message: message, Seed: 1}, unchanged)
	}
	// Each of these lacks something that the real inputs all have, and that the rules do not require.
	for _, p := range []struct {
		name, about string
		make        func() model
	}{
		{"short-of-edge", "no dot near the far edges", changed(shortOfEdge)},
		{"corners", "dots at 0,0 and in the far corner", changed(corners)},
		{"y-first", "the first fold is along y", changed(yFirst)},
		{"x-only", "every fold is along x", changed(xOnly)},
		{"one-fold", "a single fold, along y", changed(lastFolds(1))},
		{"few-folds", "a small sheet with four folds", changed(lastFolds(4))},
		{"many-folds", "82 folds", changed(manyFolds)},
		{"idle-fold", "the first fold is past every dot", changed(idleFold)},
		{"repeated-fold", "a fold is listed twice", changed(repeatedFold)},
		{"off-centre", "folds away from the middle", shaped("lopsided", realDots, unchanged)},
		{"wide", "x past 16 bits", changed(stretched(paper.X, 1<<16))},
		{"tall", "y past 16 bits", changed(stretched(paper.Y, 1<<15))},
		{"large", "100,000 dots", shaped("puzzle", 100_000, unchanged)},
		{"fewer-letters", "a picture of three letters", spelling("LEG")},
		{"wider-picture", "a picture of 32 letters", spelling(strings.Join(realMessages[1:], ""))},
		{"taller-picture", "a picture of 70 rows", scribble(24, 70, unchanged)},
		{"no-letters", "a picture of 40 by 6 that spells nothing", scribble(40, 6, unchanged)},
		{"empty-row", "a picture with a row that has no dot", scribble(24, 6, withEmptyRow)},
		{"margins", "a picture away from the top and the left edge", scribble(24, 4, withMargins)},
	} {
		plans = append(plans, plan{Rules, p.name, p.about, p.make, plainly})
	}
	plans = append(plans, awkwardSaves(changed(withRealFolds))...)
	return append(plans,
		plan{Awkward, "repeated-dot", "a dot is listed twice", changed(repeatedDot), plainly},
		plan{Awkward, "on-the-line", "a dot lies on a fold line, and stays", changed(onTheLine), plainly},
		plan{Awkward, "rare-letters", "I, O, S and Y, which not every reader of letters knows", spelling("YOSISOYI"), plainly},
		plan{Awkward, "overhang", "a fold reaches past the edge", shaped("overhang", realDots, unchanged), plainly},
	)
}

func generatedSheet(recipe inputs.FoldRecipe, change func(sheet) sheet) func() model {
	return func() model {
		text, _, err := recipe.Bytes()
		return change(generated(parseSheet, text, err).(sheet))
	}
}

// The changes below take a sheet with the real folds: x and y by turns, each
// through the middle. All but onTheLine keep its message.

func unchanged(s sheet) sheet { return s }

func withRealFolds(s sheet) sheet {
	s.keepFolds = true
	return s
}

// shortOfEdge moves the dots near the far edges to where the folds will take them.
func shortOfEdge(s sheet) sheet {
	const margin = 25
	x, y := s.Folds[0], s.Folds[1]
	return s.moved(func(d paper.Dot) paper.Dot {
		if d.X > 2*x.Line-margin {
			d = x.Apply(d)
		}
		if d.Y > 2*y.Line-margin {
			d = y.Apply(d)
		}
		return d
	})
}

func yFirst(s sheet) sheet {
	s.Folds = slices.Concat([]paper.Fold{s.Folds[1], s.Folds[0]}, s.Folds[2:])
	return s
}

// corners relies on the message's first letter having a dot at 0,0.
func corners(s sheet) sheet {
	s.Dots = slices.Concat([]paper.Dot{{}, {X: 2 * s.Folds[0].Line, Y: 2 * s.Folds[1].Line}}, s.Dots)
	return s.moved(func(d paper.Dot) paper.Dot { return d })
}

func xOnly(s sheet) sheet { return s.foldedAlong(paper.Y, 0) }

func lastFolds(n int) func(sheet) sheet {
	return func(s sheet) sheet {
		for len(s.Folds) > n {
			s = s.foldedAt(0)
		}
		return s
	}
}

// manyFolds adds folds that each take a narrow strip off the right edge.
func manyFolds(s sheet) sheet {
	folds := make([]paper.Fold, 70)
	for i := range folds {
		folds[i] = doubled(s.Folds[0])
		folds[i].Line += 10 * int32(len(folds)-1-i)
	}
	return s.unfolded(folds...)
}

func idleFold(s sheet) sheet {
	s.Folds = slices.Concat([]paper.Fold{doubled(s.Folds[0])}, s.Folds)
	return s
}

func repeatedFold(s sheet) sheet {
	s.Folds = slices.Concat(s.Folds[:3], s.Folds[2:])
	return s
}

// stretched unfolds the sheet along an axis until its first line reaches the given one.
// It first makes the other axis's folds but the last, so that a solver with a grid of cells still has room.
func stretched(axis paper.Axis, line int32) func(sheet) sheet {
	return func(s sheet) sheet {
		s = s.foldedAlong(1-axis, 1)
		first := s.Folds[slices.IndexFunc(s.Folds, func(f paper.Fold) bool { return f.Axis == axis })]
		var folds []paper.Fold
		for first.Line < line {
			first = doubled(first)
			folds = slices.Insert(folds, 0, first)
		}
		return s.unfolded(folds...)
	}
}

func repeatedDot(s sheet) sheet {
	s.Dots = slices.Concat(s.Dots[:1], s.Dots)
	return s
}

func onTheLine(s sheet) sheet {
	s.Dots = slices.Concat([]paper.Dot{{X: s.Folds[0].Line}}, s.Dots)
	return s
}
