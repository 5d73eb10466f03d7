package dense

import "github.com/foldhex/foldhex/internal/bounds"

// A span is the indices first to last, both included. It is empty if last is the smaller.
type span struct{ first, last int64 }

func (s span) length() int64 { return s.last - s.first + 1 }

// An axis maps the grid's rows or columns to coordinates: origin + direction*index.
type axis struct {
	span      // the part still in use
	origin    int64
	direction int64 // 1, or -1 for a mirror image
}

func newAxis(s bounds.Span) axis {
	return axis{span{0, int64(s.High) - int64(s.Low)}, int64(s.Low), 1}
}

func (a *axis) coordinate(index int64) int32 { return int32(a.origin + a.direction*index) }

// A flap is the work that a fold leaves to the grid: each index i of the span moves to 2*crease - i.
type flap struct {
	span
	crease int64
}

// noFlap is a flap that moves nothing.
var noFlap = flap{span: span{0, -1}}

// source returns the index that the flap lays on i, or i itself if there is none.
func (f flap) source(i int64) int64 {
	if mirror := 2*f.crease - i; f.first <= mirror && mirror <= f.last {
		return mirror
	}
	return i
}

// fold updates the axis for a fold, and returns what the grid has to do.
func (a *axis) fold(line int32) flap {
	crease := (int64(line) - a.origin) * a.direction
	below := span{a.first, min(crease-1, a.last)}
	above := span{max(crease+1, a.first), a.last}

	var moved span
	// The longer side stays in place. Folded dots all lie at or below the line, so if that
	// is the side above the crease, its coordinates now fall as its indices rise.
	if above.length() <= below.length() {
		moved, a.last, a.direction = above, min(crease, a.last), 1
	} else {
		moved, a.first, a.direction = below, max(crease, a.first), -1
	}
	a.origin = int64(line) - a.direction*crease
	return flap{moved, crease}
}
