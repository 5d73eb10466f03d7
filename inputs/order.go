package inputs

import (
	"math/bits"

	"github.com/foldhex/foldhex/paper"
)

const (
	orderRandom  = "random"
	orderRows    = "rows"
	orderColumns = "columns"
)

// Recipes are pinned to the first two, which decide where sorted dots lie.
const (
	maxUnbanded = 1 << 20 // more dots than this are sorted in bands
	dotsPerBand = 1 << 15 // few enough to be sorted in the cache

	maxSortKeys  = 1 << 20
	dotsPerBatch = 1 << 13
)

// A dotBatch is the space in which dots are computed from their numbers.
type dotBatch struct {
	numbers []uint64
	dots    []paper.Dot
}

func newDotBatch(total uint64) dotBatch {
	n := min(total, dotsPerBatch)
	return dotBatch{make([]uint64, n), make([]paper.Dot, n)}
}

// numberRange returns the numbers from first on: a batch, or all below end.
func (b dotBatch) numberRange(first, end uint64) []uint64 {
	numbers := b.numbers[:min(end-first, dotsPerBatch)]
	for i := range numbers {
		numbers[i] = first + uint64(i)
	}
	return numbers
}

func (b dotBatch) place(pl *placement, numbers []uint64) []paper.Dot {
	pl.place(b.dots, numbers)
	return b.dots[:len(numbers)]
}

// emitShuffled passes the lines to emit in random order. Line n holds dot n
// modulo the number of dots, so any further lines repeat the dots in turn.
func (p foldPlan) emitShuffled(emit func([]paper.Dot) error) error {
	lines, order := uint64(p.lines), p.shuffle
	b := newDotBatch(lines)
	var counter uint64
	for left := lines; left > 0; left -= min(left, dotsPerBatch) {
		numbers := b.numbers[:min(left, dotsPerBatch)]
		// The permutation covers a power of two. Up to half of it is past the last line, and is skipped.
		for n := 0; n < len(numbers); counter++ {
			line := order.at(counter)
			numbers[n] = line
			n += int(isBelow(line, lines) & 1)
		}
		if dots := p.placement.dots; lines > dots {
			for i := range numbers {
				numbers[i] %= dots
			}
		}
		if err := emit(b.place(p.placement, numbers)); err != nil {
			return err
		}
	}
	return nil
}

// majorAxis returns the axis by which an order sorts first.
func majorAxis(order string) paper.Axis {
	if order == orderColumns {
		return paper.X
	}
	return paper.Y
}

// chooseBands returns, by axis, the logarithm of the number of bands. A band is a range of
// tiles whose dots can be listed without the others, so that sorting needs little memory.
// With one band, the dots are those of the random order.
func chooseBands(s sheet, dots int64, order string) (bandBits [2]int) {
	if order != orderRandom && dots > maxUnbanded {
		axis := majorAxis(order)
		bandBits[axis] = min(bits.Len64(uint64(dots/dotsPerBand)), s.originalBits(axis)-s.groupBits()[axis])
	}
	return bandBits
}
