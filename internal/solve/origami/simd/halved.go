package simd

import (
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/paper"
)

// maxHalvedLine keeps every coordinate on the sheet within 15 bits.
const maxHalvedLine = 1<<14 - 2

// A HalvedPlan folds a sheet on which every fold halves exactly what is left, as in the puzzle. It does the work
// of two calls to [Batch.Place] in 16-bit elements, of which a vector has twice as many.
//
// All folds of an axis are then one triangle wave (see [step]). It is symmetric about the first fold and about -1,
// so one distance serves both parts: from the first fold on its axis, and from -1 on the other.
// Two dots meet at the first fold if their distances are equal. The wave of a distance is the last coordinate plus 1.
//
// The assembly knows the order of the fields.
type HalvedPlan struct {
	centre, reach      pair // A dot on the sheet is at most reach from centre.
	period, reciprocal pair // Each reciprocal is 2^15 / period, rounded.
	// The cell after the first fold is a weighted sum of the distances, and the one after the last of their waves.
	firstWeights, lastWeights pair
	firstOffset, lastOffset   int32
}

// A pair is a value for x and one for y.
type pair [2]int16

// Set plans for folds, and returns the boxes whose cells it numbers. The second is widened to a multiple of align,
// a power of two. Set fails unless all folds halve and each axis has two or more. The boxes are then a guess, or empty.
func (p *HalvedPlan) Set(folds []paper.Fold, align int32) (afterFirst, afterLast Box, ok bool) {
	first, last, ok := [2]int32{-1, -1}, [2]int32{-1, -1}, true
	for _, f := range folds {
		axis := f.Axis & 1
		if first[axis] < 0 {
			first[axis] = f.Line
		} else if f.Line < last[axis]/2 { // The flap would reach past the edge, and so out of the boxes.
			return Box{}, Box{}, false
		}
		ok = ok && (last[axis] < 0 || halves(last[axis], f.Line))
		last[axis] = f.Line
	}
	var sides [2]uint32
	p.firstOffset = 0
	for axis, line := range first {
		if line < 0 || max(line, last[axis]) > maxHalvedLine {
			return Box{}, Box{}, false
		}
		ok = ok && line != last[axis]
		centre, reach, side, direction := int32(-1), 2*line+1, 2*line+1, int32(1)
		if paper.Axis(axis) == folds[0].Axis {
			centre, reach, side, direction = line, line, line+1, -1
		}
		period, weight := 2*(last[axis]+1), max(1, int32(sides[paper.X]))
		p.centre[axis], p.reach[axis], sides[axis] = int16(centre), int16(reach), uint32(side)
		p.period[axis], p.reciprocal[axis] = int16(period), int16((1<<15+period/2)/period)
		p.firstWeights[axis], p.firstOffset = int16(direction*weight), p.firstOffset+centre*weight
	}
	width, height := (last[paper.X]+align)&-align, last[paper.Y]+1
	p.lastWeights, p.lastOffset = pair{1, int16(width)}, -1-width
	return Box{Width: sides[paper.X], Height: sides[paper.Y]}, Box{Width: uint32(width), Height: uint32(height)}, ok
}

// PlaceHalved returns the cells of the batch in both boxes, as [Batch.Place] does, and leaves the dots as they are.
// It returns none if a dot is off the sheet or ends up at -1, or if the kernel has no vectors for it.
func (b *Batch) PlaceHalved(k kernel.Kernel, p *HalvedPlan) (afterFirst, afterLast []uint32) {
	dots := b.padded(lanes)
	afterFirst, afterLast = b.cells[0][:len(dots)], b.cells[1][:len(dots)]
	if !p.place(k, dots, afterFirst, afterLast) {
		return nil, nil
	}
	return afterFirst, afterLast
}
