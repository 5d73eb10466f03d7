package sparse

import (
	"math/bits"
	"slices"
)

const (
	fewKeys      = 48 // Below this, comparing is quicker than counting.
	maxDigitBits = 11 // Wider digits scatter to more places than the cache holds.
)

// buckets holds a number for each value of a digit.
type buckets [1 << maxDigitBits]int

// sortDistinct sorts keys of keyBits bits and drops the repeats. It is a radix sort, lowest digit
// first, which moves the keys to a spare slice of at least their length and back. It returns both.
func sortDistinct[K key](keys, spare []K, keyBits int) (distinct, _ []K) {
	if len(keys) < fewKeys {
		slices.Sort(keys)
		return compact(keys), spare
	}
	// Many more buckets than keys would be a waste to clear and to sum.
	digitBits := min(maxDigitBits, bits.Len(uint(len(keys)))+1)
	passes := max(1, (keyBits+digitBits-1)/digitBits)
	digitBits = (keyBits + passes - 1) / passes

	var b buckets
	used := b[:1<<digitBits]
	if passes == 1 {
		// The digit is the whole key, so the counts tell which keys there are, and none has to move.
		count(&b, keys, digit{0, digitBits})
		keys = keys[:0]
		for k, n := range used {
			if n > 0 {
				keys = append(keys, K(k))
			}
		}
		return keys, spare
	}
	spare = spare[:len(keys)]
	for shift := 0; shift < keyBits; shift += digitBits {
		clear(used)
		count(&b, keys, digit{shift, digitBits})
		countsToStarts(used)
		scatter(spare, keys, &b, digit{shift, digitBits})
		keys, spare = spare, keys
	}
	return compact(keys), spare
}

// A digit is some adjacent bits of a key.
type digit struct{ shift, bits int }

// mask is visibly below the number of buckets, which spares a bounds check for each key.
func (d digit) mask() uint64 { return (1<<d.bits - 1) % uint64(len(buckets{})) }

// The loops over all keys are not inlined, so that each has the registers to itself.

//go:noinline
func count[K key](counts *buckets, keys []K, d digit) {
	mask := d.mask()
	for _, k := range keys {
		counts[uint64(k)>>(d.shift&63)&mask]++
	}
}

func countsToStarts(counts []int) {
	start := 0
	for i, n := range counts {
		counts[i], start = start, start+n
	}
}

// scatter moves each key to the next free place of its bucket, which keeps the order of earlier passes.
//
//go:noinline
func scatter[K key](to, from []K, next *buckets, d digit) {
	mask := d.mask()
	for _, k := range from {
		bucket := uint64(k) >> (d.shift & 63) & mask
		place := next[bucket]
		to[place], next[bucket] = k, place+1
	}
}

// compact is [slices.Compact] without the branch, which repeats at random places would mispredict.
//
//go:noinline
func compact[K key](keys []K) []K {
	n, previous := 0, ^keys[0]
	for _, k := range keys {
		keys[n] = k
		step := 0
		if k != previous {
			step = 1
		}
		n, previous = n+step, k
	}
	return keys[:n]
}
