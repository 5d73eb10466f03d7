package onepass

import (
	"math"
	"math/bits"
	"sync"

	"github.com/foldhex/foldhex/paper"
)

// Counting distinct dots needs equal ones to meet, but no order. So one pass deals the dots into
// partitions by their hash, each small enough that its hash table then stays in the cache.

const (
	keysPerPartition = 4 << 10
	maxPartitionBits = 10 // Dealing to more lists than this misses the cache itself.
	slabKeys         = 32 << 10
)

// keyOf returns d as a word that is never 0, since no coordinate is as low as MinInt32.
func keyOf(d paper.Dot) uint64 { return uint64(uint32(d.Y))<<32 | uint64(uint32(d.X^math.MinInt32)) }

// hash mixes a key. Its top bits pick the partition, and its low bits the slot.
func hash(key uint64) uint64 {
	high, low := bits.Mul64(key^0x2545f4914f6cdd1d, 0x9e3779b97f4a7c15)
	return high ^ low
}

type keyLayout struct {
	partitionBits int
	blockKeys     int // A partition's list is a chain of blocks.
	expected      int // keys in a partition
}

func newKeyLayout(dots int64, threads int) keyLayout {
	l := keyLayout{partitionBits: min(bits.Len64(uint64(dots/keysPerPartition)), maxPartitionBits)}
	l.expected = int(dots>>l.partitionBits) + 1
	// Every thread has a block open in every partition: keep that waste small.
	l.blockKeys = 1 << bits.Len(uint(min(max(l.expected/threads/8, 63), 511)))
	return l
}

func (l keyLayout) partitions() int { return 1 << l.partitionBits }

var slabs = sync.Pool{New: func() any { return new([slabKeys]paper.Dot) }}

// keyLists is one thread's lists, one for each partition.
type keyLists struct {
	open  [][]paper.Dot   // the last block of each; empty until there is a key
	all   [][][]paper.Dot // the blocks of each; the last is out of date while it is open
	slabs []*[slabKeys]paper.Dot
	free  []paper.Dot
}

func (k *keyLists) release() {
	for _, slab := range k.slabs {
		slabs.Put(slab)
	}
	for i := range k.open {
		clear(k.all[i])
		k.open[i], k.all[i] = nil, k.all[i][:0]
	}
	clear(k.slabs)
	k.open, k.slabs, k.free = k.open[:0], k.slabs[:0], nil
}

func (k *keyLists) add(l keyLayout, dots []paper.Dot) {
	if n := l.partitions(); n > cap(k.open) {
		k.open, k.all = make([][]paper.Dot, n), make([][][]paper.Dot, n)
	}
	k.open = k.open[:l.partitions()]
	open, mask := k.open, uint64(len(k.open)-1)
	for _, d := range dots {
		partition := hash(keyOf(d)) >> (64 - maxPartitionBits) & mask
		block := &open[partition]
		n := len(*block)
		if n == cap(*block) {
			*block, n = k.newBlock(l, partition), 0
		}
		*block = (*block)[:n+1]
		(*block)[n] = d
	}
}

func (k *keyLists) newBlock(l keyLayout, partition uint64) []paper.Dot {
	if len(k.free) == 0 {
		slab := slabs.Get().(*[slabKeys]paper.Dot)
		k.slabs, k.free = append(k.slabs, slab), slab[:]
	}
	block := k.free[:l.blockKeys:l.blockKeys]
	k.free, k.all[partition] = k.free[l.blockKeys:], append(k.all[partition], block)
	return block[:0]
}

// blocks closes a partition's list and returns it.
func (k *keyLists) blocks(partition int) [][]paper.Dot {
	if len(k.open) == 0 {
		return nil
	}
	blocks := k.all[partition]
	if k.open[partition] != nil {
		blocks[len(blocks)-1], k.open[partition] = k.open[partition], nil
	}
	return blocks
}

// A keyTable is a hash set with linear probing, in which 0 marks a free slot.
type keyTable struct {
	slots []uint64
	used  int
}

// dedupe keeps only the first of equal dots in a partition, and returns how many are left.
func (t *keyTable) dedupe(s *set, partition int) int64 {
	var keys int
	for _, sh := range s.shares {
		for _, block := range sh.keys.blocks(partition) {
			keys += len(block)
		}
	}
	if keys == 0 {
		return 0
	}
	// Far more keys than expected are mostly repeats, which need no room.
	t.slots, t.used = zeroed(t.slots, 1<<bits.Len(uint(4*min(keys, 2*s.layout.expected, 1<<18)))), 0
	for _, sh := range s.shares {
		blocks := sh.keys.blocks(partition)
		for i, block := range blocks {
			for 2*(t.used+len(block)) > len(t.slots) {
				t.grow()
			}
			blocks[i] = t.keepNew(block)
		}
	}
	return int64(t.used)
}

// keepNew adds dots to the table, and cuts them down to those that it did not have.
func (t *keyTable) keepNew(dots []paper.Dot) []paper.Dot {
	slots, n := t.slots, 0
	for _, d := range dots {
		key := keyOf(d)
		slot := find(slots, key)
		dots[n] = d
		n += oneIf(*slot == 0)
		*slot = key
	}
	t.used += n
	return dots[:n]
}

func (t *keyTable) grow() {
	old := t.slots
	t.slots = make([]uint64, 2*len(old))
	for _, key := range old {
		if key != 0 {
			*find(t.slots, key) = key
		}
	}
}

// find returns the slot that holds key, or the free one where it belongs.
func find(slots []uint64, key uint64) *uint64 {
	mask := uint64(len(slots) - 1)
	for i := hash(key); ; i++ {
		// One test for both outcomes spares a branch that no CPU could predict.
		if slot := &slots[i&mask]; min(*slot, *slot^key) == 0 {
			return slot
		}
	}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
