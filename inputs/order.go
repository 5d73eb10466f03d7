package inputs

import (
	"iter"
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

// A dotBatch is the space in which dots are computed from their numbers, and formatted.
type dotBatch struct {
	first   uint64 // of a shuffled batch: the first counter
	numbers []uint64
	dots    []paper.Dot
	space   []byte
	text    []byte // the end of space
}

// numberRange returns the numbers from first on: a batch, or all below end.
func (b *dotBatch) numberRange(first, end uint64) []uint64 {
	b.numbers = resized(b.numbers, int(min(end-first, dotsPerBatch)))
	for i := range b.numbers {
		b.numbers[i] = first + uint64(i)
	}
	return b.numbers
}

func (b *dotBatch) place(pl *placement, numbers []uint64) []paper.Dot {
	b.dots = resized(b.dots, cap(numbers))[:len(numbers)]
	pl.place(b.dots, numbers)
	return b.dots
}

func (b *dotBatch) format(dots []paper.Dot) []byte {
	b.space = resized(b.space, cap(dots)*maxDotBytes+numberSpace)
	b.text = formatDots(b.space, dots)
	return b.text
}

// shuffled yields the lines in random order, as batches with their dots and their text.
// Line n holds dot n modulo the number of dots, so any further lines repeat the dots in turn.
func (p foldPlan) shuffled() iter.Seq[*dotBatch] {
	var counter uint64
	counters := p.shuffle.mask + 1
	fill := func(b *dotBatch) bool {
		b.first, counter = counter, counter+dotsPerBatch
		return b.first < counters
	}
	return inParallel(fill, func(b *dotBatch) {
		b.numbers = resized(b.numbers, int(min(counters, dotsPerBatch)))
		// The permutation covers a power of two. Up to half of it is past the last line, and is skipped.
		numbers := p.shuffle.imagesBelow(uint64(p.lines), b.first, b.numbers)
		if dots := p.placement.dots; uint64(p.lines) > dots {
			for i := range numbers {
				numbers[i] %= dots
			}
		}
		b.format(b.place(p.placement, numbers))
	})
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
