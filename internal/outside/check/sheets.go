package check

import (
	"fmt"
	"slices"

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
	plans = append(plans,
		plan{Rules, "short-of-edge", "no dot near the far edges", changed(shortOfEdge), plainly},
		plan{Rules, "y-first", "the first fold is along y", changed(yFirst), plainly},
		plan{Rules, "few-folds", "a small sheet with four folds", changed(fewFolds), plainly},
		plan{Rules, "off-centre", "folds away from the middle", shaped("lopsided", realDots, unchanged), plainly},
		plan{Rules, "wide", "coordinates past 16 bits", changed(wide), plainly},
		plan{Rules, "large", "100,000 dots", shaped("puzzle", 100_000, unchanged), plainly},
	)
	plans = append(plans, awkwardSaves(changed(withRealFolds))...)
	return append(plans,
		plan{Awkward, "repeated-dot", "a dot is listed twice", changed(repeatedDot), plainly},
		plan{Awkward, "on-the-line", "a dot lies on a fold line, and stays", changed(onTheLine), plainly},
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

func fewFolds(s sheet) sheet {
	for len(s.Folds) > 4 {
		s = s.foldedAt(0)
	}
	return s
}

// wide unfolds the sheet along x until it passes 16 bits. It first makes the y
// folds but the last, so that a solver with a grid of cells still has room.
func wide(s sheet) sheet {
	alongY := func(f paper.Fold) bool { return f.Axis == paper.Y }
	for i := slices.IndexFunc(s.Folds, alongY); i < len(s.Folds)-1; i = slices.IndexFunc(s.Folds, alongY) {
		s = s.foldedAt(i)
	}
	for bit := 0; s.Folds[0].Line < 1<<16; bit++ {
		line := 2*s.Folds[0].Line + 1
		s.Folds = slices.Insert(s.Folds, 0, paper.Fold{Axis: paper.X, Line: line})
		for i, d := range s.Dots {
			if i>>bit&1 == 1 {
				s.Dots[i].X = 2*line - d.X
			}
		}
	}
	return s
}

func repeatedDot(s sheet) sheet {
	s.Dots = slices.Concat(s.Dots[:1], s.Dots)
	return s
}

func onTheLine(s sheet) sheet {
	s.Dots = slices.Concat([]paper.Dot{{X: s.Folds[0].Line}}, s.Dots)
	return s
}
