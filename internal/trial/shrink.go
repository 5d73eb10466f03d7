package trial

import (
	"iter"
	"slices"
)

// A Model is an input in a form that can be made smaller.
type Model interface {
	// Text writes the input as the puzzle does.
	Text() []byte
	// smaller yields smaller inputs, with the largest cuts first. They follow every
	// rule that this one follows, so a failure stays within its tier.
	smaller() iter.Seq[Model]
}

// Shrinking stops at the first of these limits. A fault that needs a large
// input, such as an overflow, would otherwise be shrunk one move at a time.
const (
	shrinkRuns  = 200
	shrinkBytes = 4 << 20 // of input
)

// Shrink returns the last and smallest input for which stillFails was true, or else m.
func Shrink(m Model, stillFails func(Model) bool) Model {
	tried, size := map[string]bool{}, 0
	for progress := true; progress; {
		progress = false
		for candidate := range m.smaller() {
			if len(tried) == shrinkRuns || size > shrinkBytes {
				return m
			}
			text := string(candidate.Text())
			if tried[text] {
				continue
			}
			tried[text], size = true, size+len(text)
			if stillFails(candidate) {
				m, progress = candidate, true
				break
			}
		}
	}
	return m
}

// subsets yields the models of items without one half, then without one quarter,
// and so on down to single items. None is empty.
func subsets[T any](items []T, model func([]T) Model) iter.Seq[Model] {
	return func(yield func(Model) bool) {
		for cut := len(items); cut > 1; {
			cut = (cut + 1) / 2
			for start := 0; start < len(items); start += cut {
				if !yield(model(slices.Concat(items[:start], items[min(start+cut, len(items)):]))) {
					return
				}
			}
		}
	}
}

func (w walk) smaller() iter.Seq[Model] {
	return subsets(w, func(moves []heading) Model { return walk(moves) })
}

// smaller makes the first fold beforehand, or drops dots. Neither can put a dot
// on a fold line, repeat one or cause an overhang.
func (s sheet) smaller() iter.Seq[Model] {
	return func(yield func(Model) bool) {
		if next := s.foldedAt(0); len(next.creases) > 0 && !next.overhangs() && !yield(next) {
			return
		}
		subsets(s.dots, func(dots []point) Model { return sheet{dots, s.creases} })(yield)
	}
}

// A realSheet keeps its folds as it shrinks, since they are part of what makes it real.
type realSheet struct{ sheet }

func (s realSheet) smaller() iter.Seq[Model] {
	return subsets(s.dots, func(dots []point) Model { return realSheet{sheet{dots, s.creases}} })
}
