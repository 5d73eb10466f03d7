package auto

import (
	"math/bits"

	"github.com/foldhex/foldhex/internal/solve/kernel"
)

// cachedSlots is the size of the largest table that stays in a core's own cache.
const cachedSlots = 64 << 10

// nonzeroKeyMask keeps a key from being 0, which marks a free slot: no coordinate is as low as MinInt32.
const nonzeroKeyMask = 1<<64 - 1<<31

// A keyTable finds the distinct keys of a partition without probing, which would cost a mispredicted branch
// at each collision. The first key to reach a slot keeps it, and its repeats drop out there:
//
//	key        a        b           a         c
//	slot       5        5           5         2
//	so it is   counted  left over   a repeat  counted
//
// Those left over go through another round, with a new hash and a smaller table.
type keyTable struct {
	slots  []uint64
	blocks [][]uint64 // room for a caller's list
}

// distinct counts the distinct keys in blocks, which it uses up, and passes them to each unless that is nil.
// The mean is that of all partitions: far more keys than that are mostly repeats, which need no slots.
func (t *keyTable) distinct(k kernel.Kernel, blocks [][]uint64, mean int64, each func([]uint64)) (count int64) {
	var keys int
	for _, block := range blocks {
		keys += len(block)
	}
	for keys > 0 {
		slotBits := bits.Len(uint(min(2*keys, max(cachedSlots-1, int(mean)))))
		t.slots, keys = zeroed(t.slots, 1<<slotBits), 0
		hash := bucketHash{randomOdd(), uint(64 - slotBits)}
		for i, block := range blocks {
			placed, left := claim(k, t.slots, block, blocks[min(i+1, len(blocks)-1)], hash)
			blocks[i], keys, count = block[:left], keys+left, count+int64(placed)
		}
		if each != nil {
			each(t.drain())
		}
	}
	return count
}

// drain returns the keys in the slots, in the slots' own memory.
func (t *keyTable) drain() []uint64 {
	slots, n := t.slots, 0
	for _, held := range slots {
		slots[n] = held ^ nonzeroKeyMask
		n += oneIf(held != 0)
	}
	return slots[:n]
}
