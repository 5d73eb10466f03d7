package auto

import (
	"github.com/foldhex/foldhex/internal/solve/kernel"
)

// An item is a cell of a grid, or a key.
type item interface{ uint32 | uint64 }

// A bucketHash sends an item to the bucket that the top bits of its product with factor name.
type bucketHash struct {
	factor uint64 // always 1 for cells
	shift  uint   // 1 to 63
}

// buckets is where one thread sorts items into buckets, each of which fills a block at a time.
type buckets[T item] struct {
	open [][]T // the block of each bucket; empty until there is an item
	free [][]T
	rest []T // of the last slab
}

// blockBytes returns the largest size of a block that is at most limit, within reason. It is an odd number of
// cache lines, so that the buckets, which fill at about the same rate, do not all write to the same cache sets.
func blockBytes(limit int64) int {
	const line = 64
	return int(min(max(limit/line, 8), 64)-1|1) * line
}

// add sorts items into the buckets. It asks replace for an empty block in place of a full one, or of none.
func (b *buckets[T]) add(k kernel.Kernel, h bucketHash, items []T, replace func(bucket int, full []T) []T) {
	for {
		if items = items[len(items)-scatter(k, b.open, items, h):]; len(items) == 0 {
			return
		}
		bucket := int(uint64(items[0]) * h.factor >> h.shift)
		b.open[bucket] = replace(bucket, b.open[bucket])
	}
}

// newBlock returns an empty block of so many items.
func (b *buckets[T]) newBlock(slabs *slabList, items int) (block []T) {
	if last := len(b.free) - 1; last >= 0 {
		block, b.free = b.free[last], b.free[:last]
		return block[:0]
	}
	if len(b.rest) < items {
		b.rest = viewAs[T](slabs.take()[:])
	}
	block, b.rest = b.rest[:0:items], b.rest[items:]
	return block
}

func (b *buckets[T]) reset() {
	clear(b.open)
	clear(b.free)
	b.open, b.free, b.rest = b.open[:0], b.free[:0], nil
}

// zeroed returns n zeros, in the memory of old if they fit.
func zeroed[T any](old []T, n int) []T {
	if n > cap(old) {
		return make([]T, n)
	}
	clear(old[:n])
	return old[:n]
}
