package auto

import (
	"unsafe"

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
	open    [][]T    // the whole block of each bucket; empty until there is an item
	cursors []cursor // one for each open block
	free    [][]T
	rest    []T // of the last slab
}

// A cursor has the room left in a block in its low 16 bits, and above them, for the assembly, the address of that room.
// It is a third of the size of a slice, so those of a thousand buckets stay in the first-level cache.
type cursor uint64

func cursorAt[T item](room []T) cursor {
	return cursor(uintptr(unsafe.Pointer(unsafe.SliceData(room))))<<16 | cursor(len(room))
}

func (c cursor) room() int { return int(uint16(c)) }

// start makes n buckets, which have no block yet.
func (b *buckets[T]) start(n int) { b.open, b.cursors = zeroed(b.open, n), zeroed(b.cursors, n) }

// take returns the items in a bucket's open block, if it has one, and leaves it without.
func (b *buckets[T]) take(bucket int) (items []T) {
	if len(b.open) > 0 {
		block := b.open[bucket]
		items = block[:len(block)-b.cursors[bucket].room()]
		b.open[bucket], b.cursors[bucket] = nil, 0
	}
	return items
}

// blockBytes returns the largest size of a block that is at most limit, within reason. It is an odd number of
// cache lines, so that the buckets, which fill at about the same rate, do not all write to the same cache sets.
func blockBytes(limit int64) int {
	const line = 64
	return int(min(max(limit/line, 8), 64)-1|1) * line
}

// add sorts items into the buckets. It asks replace for a new block in place of a full one, or of none.
func (b *buckets[T]) add(k kernel.Kernel, h bucketHash, items []T, replace func(bucket int, full []T) []T) {
	for {
		if items = items[len(items)-scatter(k, b.open, b.cursors, items, h):]; len(items) == 0 {
			return
		}
		bucket := int(uint64(items[0]) * h.factor >> h.shift)
		block := replace(bucket, b.open[bucket])
		b.open[bucket], b.cursors[bucket] = block, cursorAt(block)
	}
}

// newBlock returns a block with room for so many items.
func (b *buckets[T]) newBlock(slabs *slabList, items int) (block []T) {
	if last := len(b.free) - 1; last >= 0 {
		block, b.free = b.free[last], b.free[:last]
		return block[:items]
	}
	if len(b.rest) < items {
		b.rest = viewAs[T](slabs.take()[:])
	}
	block, b.rest = b.rest[:items:items], b.rest[items:]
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
