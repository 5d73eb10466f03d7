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

// fold updates the axis for a fold, and returns what the grid has to do:
// move each index i of flap to 2*crease - i.
func (a *axis) fold(line int32) (flap span, crease int64) {
	crease = (int64(line) - a.origin) * a.direction
	below := span{a.first, min(crease-1, a.last)}
	above := span{max(crease+1, a.first), a.last}

	// The longer side stays in place. Folded dots all lie at or below the line, so if that
	// is the side above the crease, its coordinates now fall as its indices rise.
	if above.length() <= below.length() {
		flap, a.last, a.direction = above, min(crease, a.last), 1
	} else {
		flap, a.first, a.direction = below, max(crease, a.first), -1
	}
	a.origin = int64(line) - a.direction*crease
	return flap, crease
}
