package onepass

import (
	"math"
	"slices"

	"github.com/foldhex/foldhex/internal/solve/batch"
	"github.com/foldhex/foldhex/paper"
)

// A grid beats hashing while it has at most so many bytes a dot. One that stays
// in the cache is cheap to clear; a larger one is held to what the keys would take.
const (
	cachedGrid            = 1 << 20
	cachedGridBytesPerDot = 128
	largeGridBytesPerDot  = 12
)

// plan lays out the set and the canvas for about so many dots, of which sample is some.
func (s *solver) plan(sample []paper.Dot, dots int64) {
	s.planned = true
	s.first.Set(s.folds[:1])
	s.later.Set(s.folds[1:])

	// Most sheets are folded in half: the first fold on an axis tells their
	// size, and the lowest the picture's.
	sheet, picture := everywhere, everywhere
	for _, f := range slices.Backward(s.folds) {
		sheet[f.Axis] = span{0, 2 * int64(f.Line)}
		picture[f.Axis] = span{0, min(picture[f.Axis].high, int64(f.Line))}
	}
	s.canvas, s.sheet = picture.box(maxCanvas), sheet

	guess := sheet.after(&s.first)
	box := s.gridFor(guess, dots)
	if box.Area() == 0 || dots > 4*batch.Cap {
		// It is worth looking where the dots really are.
		seen := extentOf(sample, s.folds[0])
		if box = s.gridFor(guess.covering(seen), dots); box.Area() == 0 {
			box = s.gridFor(seen.widened(), dots)
		}
	}
	s.set.plan(box, dots, s.usefulThreads(dots), s.maxGrid)
}

// gridFor returns the box of a grid over e, or an empty one if the dots are better hashed.
func (s *solver) gridFor(e extent, dots int64) batch.Box {
	bytes := max(min(cachedGrid, dots*cachedGridBytesPerDot), dots*largeGridBytesPerDot)
	return e.box(8 * (min(bytes, s.maxGrid, math.MaxUint32/8) &^ 7))
}

// A span is the coordinates from low to high, both included.
type span struct{ low, high int64 }

// An extent is a span for each axis.
type extent [2]span

var everywhere = extent{{0, math.MaxInt32}, {0, math.MaxInt32}}

// extentOf returns the smallest extent around dots once they are folded.
func extentOf(dots []paper.Dot, fold paper.Fold) extent {
	low := fold.Apply(dots[0])
	high := low
	for _, d := range dots {
		d = fold.Apply(d)
		low = paper.Dot{X: min(low.X, d.X), Y: min(low.Y, d.Y)}
		high = paper.Dot{X: max(high.X, d.X), Y: max(high.Y, d.Y)}
	}
	return extent{{int64(low.X), int64(high.X)}, {int64(low.Y), int64(high.Y)}}
}

func extentOfBox(b batch.Box) extent {
	x, y := int64(b.Corner.X), int64(b.Corner.Y)
	return extent{{x, x + int64(b.Width) - 1}, {y, y + int64(b.Height) - 1}}
}

// after returns where e lies once it is folded along lines.
func (e extent) after(lines *batch.Lines) extent {
	for axis := range e {
		s := &e[axis]
		for _, line := range lines[axis] {
			if k := int64(line); k < s.high {
				*s = span{min(s.low, 2*k-s.high), min(k, 2*k-s.low)}
			}
		}
	}
	return e
}

// widened adds a margin for the dots that a sample does not show.
func (e extent) widened() extent {
	for axis, s := range e {
		margin := (s.high - s.low) / 32
		e[axis] = span{s.low - margin, s.high + margin}
	}
	return e
}

// covering returns e, grown on the sides where it misses seen.
func (e extent) covering(seen extent) extent {
	wide := seen.widened()
	for axis := range e {
		if seen[axis].low < e[axis].low {
			e[axis].low = wide[axis].low
		}
		if seen[axis].high > e[axis].high || e[axis] == everywhere[axis] {
			e[axis].high = wide[axis].high
		}
	}
	return e
}

// box returns e as a box, or an empty one if that would have more than maxArea cells.
func (e extent) box(maxArea int64) batch.Box {
	for axis, s := range e {
		e[axis] = span{max(s.low, -math.MaxInt32), min(s.high, math.MaxInt32)}
	}
	x, y := e[paper.X], e[paper.Y]
	width, height := x.high-x.low+1, y.high-y.low+1
	if width <= 0 || height <= 0 || width > maxArea/height {
		return batch.Box{}
	}
	return batch.Box{Corner: paper.Dot{X: int32(x.low), Y: int32(y.low)}, Width: uint32(width), Height: uint32(height)}
}
