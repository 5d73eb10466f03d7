// Package bounds finds the box around a sheet's dots, and follows it through folds.
package bounds

import "github.com/foldhex/foldhex/paper"

// A Span is the coordinates from Low to High, both included.
type Span struct{ Low, High int32 }

// Length returns the number of coordinates in the span.
func (s Span) Length() int64 { return int64(s.High) - int64(s.Low) + 1 }

// After returns the span once it is folded along line. It is never wider than before.
func (s Span) After(line int32) Span {
	if line >= s.High {
		return s
	}
	// The doubling may wrap, but a mirror image always fits, so it is exact.
	if line < s.Low {
		return Span{2*line - s.High, 2*line - s.Low}
	}
	return Span{min(s.Low, 2*line-s.High), line}
}

// Lines returns the lines of the folds on one axis.
func Lines(folds []paper.Fold, axis paper.Axis) []int32 {
	lines := make([]int32, 0, 32) // These are enough to halve the largest sheet, and stay on the caller's stack.
	for _, f := range folds {
		if f.Axis == axis {
			lines = append(lines, f.Line)
		}
	}
	return lines
}

// FirstPeriod returns a start of s that can stand for all of it: the folds along lines leave
// each later coordinate where they leave the one that is the result's length lower.
//
// It is all of s, unless the folds start with a run in which each halves the sheet, as the puzzle's do.
// Such a run pleats the sheet into a pattern that repeats:
//
//	before             0 1 2 3 4  5 6 7 8 9 10
//	after x=5, x=2     0 1 2 1 0 -1 0 1 2 1  0      the first period is 0 to 5
func (s Span) FirstPeriod(lines []int32) Span {
	// The pattern holds from -1 to the mirror image of -1 in the first line.
	if len(lines) == 0 || s.Low < -1 || int64(s.High) > 2*int64(lines[0])+1 {
		return s
	}
	for i := 1; i < len(lines) && int64(lines[i-1]) == 2*int64(lines[i])+1; i++ {
		s.High = int32(min(int64(s.High), int64(s.Low)+int64(lines[i-1])))
	}
	return s
}

// A Box is a span on each axis.
type Box struct{ X, Y Span }

// Of returns the smallest box around a sheet's dots, or the error of [paper.Sheet.Validate].
func Of(sheet paper.Sheet) (Box, error) {
	if len(sheet.Dots) == 0 {
		return Box{}, sheet.Validate()
	}
	box := Around(sheet.Dots)
	if box.X.Low >= 0 && box.Y.Low >= 0 {
		sheet.Dots = sheet.Dots[:1] // All dots are valid, which spares Validate a second pass.
	}
	return box, sheet.Validate()
}

// Around returns the smallest box around one or more dots.
func Around(dots []paper.Dot) Box {
	low, high := dots[0], dots[0]
	for _, d := range dots {
		low = paper.Dot{X: min(low.X, d.X), Y: min(low.Y, d.Y)}
		high = paper.Dot{X: max(high.X, d.X), Y: max(high.Y, d.Y)}
	}
	return Box{Span{low.X, high.X}, Span{low.Y, high.Y}}
}

// Joined returns the smallest box around both.
func (b Box) Joined(other Box) Box {
	join := func(s, t Span) Span { return Span{min(s.Low, t.Low), max(s.High, t.High)} }
	return Box{join(b.X, other.X), join(b.Y, other.Y)}
}

// After returns the box once it is folded.
func (b Box) After(folds ...paper.Fold) Box {
	for _, f := range folds {
		if f.Axis == paper.X {
			b.X = b.X.After(f.Line)
		} else {
			b.Y = b.Y.After(f.Line)
		}
	}
	return b
}
