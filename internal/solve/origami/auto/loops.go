package auto

// The three loops that take most of a large run's time. On x86 each has a twin in assembly.
// A twin that gets the next block prefetches it: blocks lie anywhere, so the CPU cannot guess it.

// scatterPortable appends items to their buckets' blocks, and returns how many are left at the first full one.
func scatterPortable[T item](open [][]T, cursors []cursor, items []T, h bucketHash) (left int) {
	open = open[:len(cursors)]
	for i, item := range items {
		bucket := uint64(item) * h.factor >> (h.shift % 64)
		c := cursors[bucket]
		if c.room() == 0 {
			return len(items) - i
		}
		cursors[bucket] = c - 1
		block := open[bucket]
		block[len(block)-c.room()] = item
	}
	return 0
}

// markPortable sets the bits of cells in their piece of a grid.
func markPortable(piece *slab, cells []uint32) {
	for _, cell := range cells {
		piece[cell/64%slabWords] |= 1 << (cell % 64)
	}
}

// claimPortable puts keys into the slots that are free, and moves to the front those whose slot holds another key.
// Inlined, it would run out of registers.
//
//go:noinline
func claimPortable(slots, keys []uint64, h bucketHash) (placed, left int) {
	for _, key := range keys {
		slot := &slots[key*h.factor>>(h.shift%64)]
		held := *slot
		placed += oneIf(held == 0)
		if held == 0 {
			held = key ^ nonzeroKeyMask
		}
		*slot, keys[left] = held, key
		left += oneIf(held != key^nonzeroKeyMask)
	}
	return placed, left
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
