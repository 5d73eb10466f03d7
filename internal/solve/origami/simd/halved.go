package simd

import (
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/paper"
)

// The limits of a [HalvedSheet].
const (
	// HalvedDots is the most dots that it takes.
	HalvedDots = counterCap
	// HalvedColumns is the most columns of its canvas, so that a row fits a 64-bit mask.
	HalvedColumns = 64
	// HalvedRows is the most rows of its canvas.
	HalvedRows = 16
	// maxHalvedLine keeps every coordinate on the sheet within 15 bits.
	maxHalvedLine = 1<<13 - 1
)

// A HalvedSheet takes the dots of a small sheet on which every fold halves exactly what is left, as in the puzzle.
//
// All folds of an axis are then one triangle wave (see [step]). It is symmetric about the first fold and about -1,
// so one distance serves both parts: from the first fold on its axis, and from -1 on the other.
// Two dots meet at the first fold if their distances are equal. The wave of a distance is the last coordinate plus 1.
type HalvedSheet struct {
	Batch   Batch
	_       [56]byte // keeps the counter's vectors within cache lines
	counter DistinctCounter
	plan    halvedPlan
	waves   [2][2*maxHalvedLine + 2]uint16 // by axis, for the portable kernel
}

// A halvedPlan has a value for each axis in every field. The assembly knows their order.
type halvedPlan struct {
	centre, reach pair // A dot on the sheet is at most reach from centre.
	// The folds of an axis are a wave (see [step]). Each reciprocal is 2^15 / period, rounded.
	period, reciprocal pair
	// The weights turn the distances into a cell after the first fold, and their waves into a cell of the canvas.
	firstWeights, lastWeights pair
}

// A pair is a value for x and one for y.
type pair [2]int16

// Reset empties the sheet and plans for folds. It returns the size of the canvas, whose rows are a multiple of
// eight cells long and whose first cell is -1,-1. It fails unless all folds halve, and each axis has two or more.
func (h *HalvedSheet) Reset(folds []paper.Fold) (stride, rows int, ok bool) {
	first, last := [2]int32{-1, -1}, [2]int32{-1, -1}
	for _, f := range folds {
		if axis := f.Axis & 1; first[axis] < 0 {
			first[axis], last[axis] = f.Line, f.Line
		} else if halves(last[axis], f.Line) {
			last[axis] = f.Line
		} else {
			return 0, 0, false
		}
	}
	p := &h.plan
	for axis, line := range first {
		if line == last[axis] || line > maxHalvedLine {
			return 0, 0, false
		}
		period := 2 * (last[axis] + 1)
		p.period[axis], p.reciprocal[axis] = int16(period), int16((1<<15+period/2)/period)
		p.centre[axis], p.reach[axis] = -1, int16(2*line+1)
		if paper.Axis(axis) == folds[0].Axis {
			p.centre[axis], p.reach[axis] = int16(line), int16(line)
		}
	}
	stride, rows = int(last[paper.X]+2+7)&^7, int(last[paper.Y]+2)
	p.firstWeights, p.lastWeights = pair{1, p.reach[paper.X] + 1}, pair{1, int16(stride)}
	h.counter.n = 0
	area := int(p.reach[paper.X]+1) * int(p.reach[paper.Y]+1)
	return stride, rows, stride <= HalvedColumns && rows <= HalvedRows && area <= maxCounted
}

// Place adds the batch, which must not be empty, and returns its cells of the canvas, padded to a multiple of sixteen.
// It returns none if a dot is off the sheet, or if there are too many.
func (h *HalvedSheet) Place(k kernel.Kernel) (afterLast []uint32) {
	dots, c := h.Batch.padded(lanes), &h.counter
	afterLast = h.Batch.cells[:len(dots)]
	if c.n+len(dots) > counterCap || !h.place(k, dots, c.cells[c.n:], afterLast) {
		return nil
	}
	c.n += len(dots)
	return afterLast
}

// CountAfterFirst returns the number of distinct dots after the first fold, and empties the sheet.
func (h *HalvedSheet) CountAfterFirst(k kernel.Kernel) int { return h.counter.Count(k) }

// placePortable numbers the cells of dots after the first fold and after the last, unless a dot is off the sheet.
// It looks the waves up, in tables that end where the sheet does.
func (h *HalvedSheet) placePortable(dots []paper.Dot, afterFirst, afterLast []uint32) (inside bool) {
	p := &h.plan
	columns := fillWave(h.waves[paper.X][:p.reach[paper.X]+1], int(p.period[paper.X]), 1)
	rows := fillWave(h.waves[paper.Y][:p.reach[paper.Y]+1], int(p.period[paper.Y]), int(p.lastWeights[paper.Y]))
	centreX, centreY := int32(p.centre[paper.X]), int32(p.centre[paper.Y])
	afterFirst, afterLast = afterFirst[:len(dots)], afterLast[:len(dots)]
	for i, d := range dots {
		x, y := size(d.X-centreX), size(d.Y-centreY)
		if x >= uint(len(columns)) || y >= uint(len(rows)) {
			return false
		}
		afterFirst[i] = uint32(x + y*uint(len(columns)))
		afterLast[i] = uint32(columns[x] + rows[y])
	}
	return true
}

// fillWave gives each index its distance from the nearest multiple of period, times weight.
func fillWave(wave []uint16, period, weight int) []uint16 {
	for i := range min(period, len(wave)) {
		wave[i] = uint16(min(i, period-i) * weight)
	}
	for n := period; n < len(wave); n *= 2 {
		copy(wave[n:], wave[:n])
	}
	return wave
}

// size returns the absolute value of v, without the branch that max would be compiled to here.
func size(v int32) uint { return uint(uint32((v ^ v>>31) - v>>31)) }
