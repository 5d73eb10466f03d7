package sparse

import (
	"context"
	"math/bits"
	"slices"

	"github.com/foldhex/foldhex/paper"
)

// Sorted solves a sheet with a slice that is sorted and compacted after each fold.
//
// A dot becomes one integer, its row above its column, counted from the corner of the
// box around all dots. Dots that meet then have equal keys, and sorting makes them neighbours:
//
//	dots      1,0  3,1  3,0      fold along x=2
//	folded    1,0  1,1  1,0      the box is 1 wide and 2 high
//	keys        0    1    0
//	compact     0    1
//
// The keys use only the bits that the box needs, so each fold leaves the radix sort less to do.
func Sorted(ctx context.Context, sheet paper.Sheet) (paper.Answer, error) {
	if err := sheet.Validate(); err != nil {
		return paper.Answer{}, err
	}
	layout := newLayout(sheet.Dots)
	keys, spare := make([]uint64, len(sheet.Dots)), make([]uint64, len(sheet.Dots))
	for i, d := range sheet.Dots {
		keys[i] = layout.pack(d)
	}

	var part1 int
	for i, fold := range sheet.Folds {
		if err := ctx.Err(); err != nil {
			return paper.Answer{}, err
		}
		folded := layout.after(fold)
		if i > 0 && folded == layout {
			continue // The fold lies past every dot.
		}
		for j, key := range keys {
			keys[j] = folded.pack(fold.Apply(layout.unpack(key)))
		}
		layout = folded
		keys, spare = radixSort(keys, spare[:len(keys)], layout.keyBits())
		keys = slices.Compact(keys)
		if i == 0 {
			part1 = len(keys)
		}
	}
	return paper.NewAnswer(int64(part1), func(yield func(paper.Dot) bool) {
		for _, key := range keys {
			if !yield(layout.unpack(key)) {
				return
			}
		}
	}), nil
}

// A layout packs the dots of a box into keys.
type layout struct {
	low, high paper.Dot
	xBits     uint8
}

func newLayout(dots []paper.Dot) layout {
	low, high := dots[0], dots[0]
	for _, d := range dots {
		low = paper.Dot{X: min(low.X, d.X), Y: min(low.Y, d.Y)}
		high = paper.Dot{X: max(high.X, d.X), Y: max(high.Y, d.Y)}
	}
	return boxLayout(low, high)
}

func boxLayout(low, high paper.Dot) layout {
	return layout{low, high, uint8(bits.Len32(uint32(high.X - low.X)))}
}

// after returns a layout for the box once it is folded.
func (l layout) after(fold paper.Fold) layout {
	// The new minimum is a folded corner; the new maximum is the crease, clamped to the box.
	a, b := fold.Apply(l.low), fold.Apply(l.high)
	low, high := paper.Dot{X: min(a.X, b.X), Y: min(a.Y, b.Y)}, l.high
	if fold.Axis == paper.X {
		high.X = min(max(fold.Line, l.low.X), high.X)
	} else {
		high.Y = min(max(fold.Line, l.low.Y), high.Y)
	}
	return boxLayout(low, fold.Apply(high))
}

func (l layout) keyBits() int { return int(l.xBits) + bits.Len32(uint32(l.high.Y-l.low.Y)) }

func (l layout) pack(d paper.Dot) uint64 {
	return uint64(uint32(d.Y-l.low.Y))<<(l.xBits&63) | uint64(uint32(d.X-l.low.X))
}

func (l layout) unpack(key uint64) paper.Dot {
	shift := l.xBits & 63
	return paper.Dot{X: l.low.X + int32(key&(1<<shift-1)), Y: l.low.Y + int32(key>>shift)}
}
