package simd

import (
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/paper"
)

// The limits of a [SmallSheet].
const (
	// SmallDots is the most dots that it takes.
	SmallDots = counterCap
	// SmallColumns is the most columns of its canvas, so that a row fits a 64-bit mask.
	SmallColumns = 64
	// SmallRows is the most rows of its canvas.
	SmallRows = 16
	// maxSmallSide is the most cells along the sheet after its first fold.
	maxSmallSide = 1<<14 - 1
)

// A SmallSheet takes the few dots of a small sheet, and counts them without a grid.
type SmallSheet struct {
	Batch         Batch
	_             [56]byte // keeps the counter's vectors within cache lines
	counter       distinctCounter
	plan          HalvedPlan
	waves         [2][maxSmallSide + 1]uint16 // by axis, for the portable kernel
	isHalved      bool
	first, later  Lines // the folds, unless the sheet is halved
	sheet, canvas Box
}

// Reset empties the sheet and plans for folds. It returns the box of the canvas,
// whose rows are a multiple of eight cells long, unless the folds do not suit it.
func (s *SmallSheet) Reset(folds []paper.Fold) (canvas Box, ok bool) {
	s.counter.n = 0
	if s.sheet, s.canvas, s.isHalved = s.plan.Set(folds, 8); !s.isHalved && s.sheet.Area() > 0 {
		s.first.Set(folds[:1])
		s.later.Set(folds[1:])
	}
	width, height := s.sheet.Width, s.sheet.Height
	canCount := width > 0 && max(width, height) <= maxSmallSide && (width+1)*(height+1) <= maxCounted
	return s.canvas, canCount && s.canvas.Width <= SmallColumns && s.canvas.Height <= SmallRows
}

// Place adds the batch, which must not be empty, and returns its cells of the canvas, padded to a multiple of sixteen.
// It returns none if a dot is off the sheet or ends up off the canvas, or if there are too many.
func (s *SmallSheet) Place(k kernel.Kernel) (afterLast []uint32) {
	if c := &s.counter; !s.isHalved {
		cells := s.Batch.Place(k, &s.first, s.sheet)
		if c.n += copy(c.cells[c.n:], cells); cells == nil || c.n > SmallDots {
			return nil
		}
		return s.Batch.Place(k, &s.later, s.canvas)
	}
	dots, c := s.Batch.padded(lanes), &s.counter
	if c.n+len(dots) > SmallDots {
		return nil
	}
	afterFirst, afterLast := c.cells[c.n:], s.Batch.cells[0][:len(dots)]
	c.n += len(dots)
	if s.plan.place(k, dots, afterFirst, afterLast) || s.placePortable(dots, afterFirst, afterLast) {
		return afterLast
	}
	return nil
}

// CountAfterFirst returns the number of distinct dots after the first fold, and empties the sheet.
func (s *SmallSheet) CountAfterFirst(k kernel.Kernel) int { return s.counter.count(k) }

// offCanvas stands in a wave's table for the coordinate -1. It is higher than any cell of the canvas.
const offCanvas = SmallColumns * SmallRows

// placePortable looks the waves up, in tables that end where the sheet does. Its cells after the first fold
// are only counted, so they are numbered by their distances.
func (s *SmallSheet) placePortable(dots []paper.Dot, afterFirst, afterLast []uint32) (inside bool) {
	p := &s.plan
	columns := fillWave(s.waves[paper.X][:p.reach[paper.X]+1], int(p.period[paper.X]), 1)
	rows := fillWave(s.waves[paper.Y][:p.reach[paper.Y]+1], int(p.period[paper.Y]), int(p.lastWeights[paper.Y]))
	centreX, centreY := int32(p.centre[paper.X]), int32(p.centre[paper.Y])
	afterFirst, afterLast = afterFirst[:len(dots)], afterLast[:len(dots)]
	for i, d := range dots {
		x, y := size(d.X-centreX), size(d.Y-centreY)
		if x >= uint(len(columns)) || y >= uint(len(rows)) || columns[x]+rows[y] >= offCanvas {
			return false
		}
		afterFirst[i], afterLast[i] = uint32(x+y*uint(len(columns))), uint32(columns[x]+rows[y])
	}
	return true
}

// fillWave gives each distance its last coordinate, times weight.
func fillWave(wave []uint16, period, weight int) []uint16 {
	for i := range min(period, len(wave)) {
		wave[i] = uint16((min(i, period-i) - 1) * weight)
	}
	wave[0] = offCanvas
	for n := period; n < len(wave); n *= 2 {
		copy(wave[n:], wave[:n])
	}
	return wave
}

// size returns the absolute value of v, without the branch that max would be compiled to here.
func size(v int32) uint { return uint(uint32((v ^ v>>31) - v>>31)) }
