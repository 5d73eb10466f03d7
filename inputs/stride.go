package inputs

import (
	"slices"

	"github.com/foldhex/foldhex/paper"
)

// withLargestStride gives s the largest stride at which it still holds the dots,
// within the coordinate limit and, unless it is zero, within the area.
func (s sheet) withLargestStride(holds func(sheet) bool, area int64) sheet {
	drawing := s.tile
	s.tile = drawing.onStride(2)
	for stride := int32(4); ; stride *= 2 {
		next := s
		next.tile = drawing.onStride(stride)
		grown := next.growUntil(holds)
		if !holds(grown) || !grown.withinLimit() || area > 0 && grown.area() > area {
			return s
		}
		s = next
	}
}

// onStride returns a tile that folds into t, and whose pixels lie on multiples
// of stride, a power of two. A fold keeps an odd coordinate odd, so those lie
// next to a multiple.
//
// It undoes folds, the last first. Each reflects the pixels whose remainder is
// over half of the largest possible, and so halves that. With a stride of 8:
//
//	before          0  2   4   6
//	undo fold at 12 0  2   4  18     remainders up to 4
//	undo fold at 22 0  2  40  18     remainders up to 2
//	undo fold at 45 0 88  40  72
func (t tile) onStride(stride int32) tile {
	t.pixels = slices.Clone(t.pixels)
	t.gap = int64(stride / 2)
	for _, axis := range []paper.Axis{paper.X, paper.Y} {
		for half := stride / 2; half >= 1; half /= 2 {
			line := nextMultiple(t.extent(axis), stride/2) + half
			moved := false
			for i := range t.pixels {
				if v := coordinate(&t.pixels[i], axis); *v%stride > half {
					*v, moved = 2*line-*v, true
				}
			}
			if moved {
				t.folds = slices.Insert(t.folds, 0, paper.Fold{Axis: axis, Line: line})
			}
		}
		// The last cell is a multiple too, so mirroring the tile keeps the stride.
		t.size[axis] = int64(nextMultiple(t.extent(axis), stride)) + 1
	}
	return t
}

// nextMultiple returns the least multiple of step that is greater than v.
func nextMultiple(v, step int32) int32 { return (v/step + 1) * step }
