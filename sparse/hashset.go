package sparse

import (
	"context"
	"math/bits"
	"math/rand/v2"

	"github.com/foldhex/foldhex/internal/bounds"
	"github.com/foldhex/foldhex/paper"
)

// HashSet solves a sheet with a hash set that is made for the job, where [TwoMaps] takes the language's own.
//
// A dot becomes one integer, as in [Radix]. The set is one array, at most half full. A key goes
// to the slot that its hash names, or to the next free one; if it meets itself on the way, it is a repeat:
//
//	key      7   4   9   7
//	hash     2   0   2   2
//	slots    4 . 7 9 . . . .      9 moved on, and the second 7 was dropped
//
// The array is sized in advance and nothing is ever deleted, so it needs neither growth nor tombstones.
// It is filled only twice: after the first fold, and after the last. The hash is seeded anew
// each time, so no choice of coordinates collides more than random ones do.
func HashSet(ctx context.Context, sheet paper.Sheet) (paper.Answer, error) {
	box, err := bounds.Of(sheet)
	if err != nil {
		return paper.Answer{}, err
	}
	// A slot holds its key plus one, so that 0 can mean free. That takes one more bit.
	box = box.After(sheet.Folds[0])
	keyBits := layoutOf(box).keyBits()
	slots := slotsFor(len(sheet.Dots), keyBits)
	if keyBits < 32 {
		return solveWithKeys(ctx, sheet, box, hashDistinct[uint32], slots)
	}
	return solveWithKeys(ctx, sheet, box, hashDistinct[uint64], slots)
}

func hashDistinct[K key](keys, spare []K, l layout) []K {
	slots := spare[:slotsFor(len(keys), l.keyBits())]
	clear(slots)
	return insertAll(slots, keys, rand.Uint64())
}

// slotsFor returns the size of a set for n keys, of which at most 2^keyBits can differ. While the set fits the
// cache it gets more room, since each probe past the first is a mispredicted branch (BenchmarkTrickRoomySlots).
func slotsFor(n, keyBits int) int {
	n = int(min(int64(n), 1<<keyBits))
	return max(2*n, min(6*n, cachedKeys))
}

// insertAll puts keys into empty slots, and returns those that were new, in place.
func insertAll[K key](slots, keys []K, seed uint64) []K {
	n := 0
	for _, k := range keys {
		i := homeSlot(uint64(k), seed, len(slots))
		for slots[i] != 0 && slots[i] != k+1 {
			if i++; i == len(slots) {
				i = 0
			}
		}
		if slots[i] == 0 {
			slots[i], keys[n] = k+1, k
			n++
		}
	}
	return keys[:n]
}

// homeSlot returns the first slot to try for a key. One multiplication would leave keys
// that are evenly spaced in step, and at some strides they would pile up, so there are two.
func homeSlot(k, seed uint64, slots int) int {
	const odd = 0x9e3779b97f4a7c15 // This is 2^64 divided by the golden ratio.
	high, low := bits.Mul64(k^seed, odd)
	slot, _ := bits.Mul64((high^low)*odd, uint64(slots)) // This scales the hash to [0, slots) without a division.
	return int(slot)
}
