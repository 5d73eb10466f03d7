package trial

import "slices"

// A Model is an input in a form that can be made smaller.
type Model interface {
	// Text writes the input as the puzzle does.
	Text() []byte
	// anySmaller tries smaller inputs, with the largest cuts first, until try returns true.
	// They follow every rule that this one follows, so a failure stays within its tier.
	anySmaller(try func(Model) bool) bool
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
	withinLimits := func() bool { return len(tried) < shrinkRuns && size <= shrinkBytes }
	try := func(candidate Model) (stop bool) {
		if text := string(candidate.Text()); !tried[text] {
			tried[text], size = true, size+len(text)
			if stillFails(candidate) {
				m = candidate
				return true
			}
		}
		return !withinLimits()
	}
	for progress := true; progress && withinLimits(); {
		progress = m.anySmaller(try)
	}
	return m
}

// anySubset tries the items without one half, then without one quarter,
// and so on down to single items. No subset is empty.
func anySubset[S ~[]T, T any](items S, try func(S) bool) bool {
	for cut := len(items); cut > 1; {
		cut = (cut + 1) / 2
		for start := 0; start < len(items); start += cut {
			if try(slices.Concat(items[:start], items[min(start+cut, len(items)):])) {
				return true
			}
		}
	}
	return false
}

func (w walk) anySmaller(try func(Model) bool) bool {
	return anySubset(w, func(moves walk) bool { return try(moves) })
}

// anySmaller makes the first fold beforehand, or drops dots. Neither can put a dot
// on a fold line, repeat one or cause an overhang.
func (s sheet) anySmaller(try func(Model) bool) bool {
	if next := s.lastFolds(len(s.creases) - 1); len(next.creases) > 0 && !next.overhangs() && try(next) {
		return true
	}
	return anySubset(s.dots, func(dots []point) bool { return try(sheet{dots, s.creases}) })
}

// A realSheet keeps its folds as it shrinks, since they are part of what makes it real.
type realSheet struct{ sheet }

func (s realSheet) anySmaller(try func(Model) bool) bool {
	return anySubset(s.dots, func(dots []point) bool { return try(realSheet{sheet{dots, s.creases}}) })
}
