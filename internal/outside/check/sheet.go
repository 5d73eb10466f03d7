package check

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/puzzle"
	"github.com/foldhex/foldhex/paper"
)

// A sheet is the model of an origami input. Its methods leave it unchanged.
type sheet struct {
	paper.Sheet
	keepFolds bool // the folds are part of what makes the input real
}

func parseSheet(text []byte) (model, error) {
	s, err := puzzle.ParseSheet(text)
	return sheet{Sheet: s}, err
}

func (s sheet) String() string {
	var text strings.Builder
	for _, d := range s.Dots {
		fmt.Fprintf(&text, "%d,%d\n", d.X, d.Y)
	}
	text.WriteString("\n")
	for _, f := range s.Folds {
		fmt.Fprintf(&text, "fold along %v=%d\n", f.Axis, f.Line)
	}
	return text.String()
}

func (s sheet) size() string {
	return render.Plural(len(s.Dots), "dot") + " and " + render.Plural(len(s.Folds), "fold")
}

// smaller drops dots, or makes the first fold beforehand. Neither can put a dot
// on a fold line, repeat one or cause an overhang.
func (s sheet) smaller() iter.Seq[model] {
	return func(yield func(model) bool) {
		if !s.keepFolds && len(s.Folds) > 1 {
			if folded := s.foldedAt(0); folded.Validate() == nil && !yield(folded) {
				return
			}
		}
		for dots := range subsets(s.Dots) {
			if !yield(sheet{paper.Sheet{Dots: dots, Folds: s.Folds}, s.keepFolds}) {
				return
			}
		}
	}
}

// foldedAt returns the sheet with fold i already made. It must be the first on its axis.
func (s sheet) foldedAt(i int) sheet {
	s = s.moved(s.Folds[i].Apply)
	s.Folds = slices.Delete(slices.Clone(s.Folds), i, i+1)
	return s
}

// foldedAlong returns the sheet with its folds along an axis already made, except for the last keep of them.
func (s sheet) foldedAlong(axis paper.Axis, keep int) sheet {
	along := func(f paper.Fold) bool { return f.Axis == axis }
	for len(s.Folds)-len(slices.DeleteFunc(slices.Clone(s.Folds), along)) > keep {
		s = s.foldedAt(slices.IndexFunc(s.Folds, along))
	}
	return s
}

// moved returns the sheet with its dots moved, and those that meet made one.
func (s sheet) moved(move func(paper.Dot) paper.Dot) sheet {
	seen := map[paper.Dot]bool{}
	var dots []paper.Dot
	for _, d := range s.Dots {
		if d = move(d); !seen[d] {
			seen[d] = true
			dots = append(dots, d)
		}
	}
	s.Dots = dots
	return s
}
