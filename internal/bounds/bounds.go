// Package bounds finds the box around a sheet's dots, and follows it through folds.
package bounds

import "github.com/foldhex/foldhex/paper"

// A Span is the coordinates from Low to High, both included.
type Span struct{ Low, High int32 }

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
	lines := make([]int32, 0, 16) // So few stay on the caller's stack.
	for _, f := range folds {
		if f.Axis == axis {
			lines = append(lines, f.Line)
		}
	}
	return lines
}

// Period looks for a run of folds at the start of lines that each halve the sheet, as the puzzle's do.
// Such a run pleats the span into a pattern that repeats:
//
//	before             0 1 2 3 4  5 6 7 8 9 10
//	after x=5, x=2     0 1 2 1 0 -1 0 1 2 1  0      the period is 6
//
// It returns the distance at which coordinates of s land together, and the lines from the last of the run on.
// If there is no run of two or more, it returns 0 and all lines.
func (s Span) Period(lines []int32) (period int64, rest []int32) {
	// The pattern holds from -1 to the mirror image of -1 in the first line.
	if len(lines) == 0 || s.Low < -1 || int64(s.High) > 2*int64(lines[0])+1 {
		return 0, lines
	}
	for len(lines) > 1 && int64(lines[0]) == 2*int64(lines[1])+1 {
		period, lines = int64(lines[0])+1, lines[1:]
	}
	return period, lines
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
	return Box{Span{min(b.X.Low, other.X.Low), max(b.X.High, other.X.High)}, Span{min(b.Y.Low, other.Y.Low), max(b.Y.High, other.Y.High)}}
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
