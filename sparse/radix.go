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
	// Many more buckets than keys would be a waste to clear and to sum.
	digitBits := min(maxDigitBits, bits.Len(uint(len(keys)))+1)
	switch {
	case len(keys) < fewKeys:
		slices.Sort(keys)
		return compact(keys), spare
	case keyBits <= digitBits:
		return sortOneDigit(keys, keyBits), spare
	}
	passes := (keyBits + digitBits - 1) / digitBits
	digitBits = (keyBits + passes - 1) / passes

	var b buckets
	spare, mask := spare[:len(keys)], uint64(1)<<digitBits-1
	for shift := 0; shift < keyBits; shift += digitBits {
		findStarts(&b, keys, shift, mask)
		scatter(spare, keys, &b, shift, mask)
		keys, spare = spare, keys
	}
	return compact(keys), spare
}

// sortOneDigit needs only to know which buckets are empty: a bucket's number is its key.
func sortOneDigit[K key](keys []K, keyBits int) []K {
	var seen [1 << maxDigitBits]bool
	for _, k := range keys {
		seen[k] = true
	}
	keys = keys[:0]
	for k, ok := range seen[:1<<keyBits] {
		if ok {
			keys = append(keys, K(k))
		}
	}
	return keys
}

// The loops over all keys are not inlined, so that each has the registers to itself.

// findStarts sets each bucket to the number of keys with a lower digit.
//
//go:noinline
func findStarts[K key](b *buckets, keys []K, shift int, mask uint64) {
	counts := b[:mask+1]
	_ = counts[mask] // One bounds check serves for all digits.
	clear(counts)
	for _, k := range keys {
		counts[uint64(k)>>(shift&63)&mask]++
	}
	start := 0
	for i, n := range counts {
		counts[i], start = start, start+n
	}
}

// scatter moves each key to the next free place of its bucket, which keeps the order of earlier passes.
//
//go:noinline
func scatter[K key](to, from []K, b *buckets, shift int, mask uint64) {
	next := b[:]
	_ = next[mask]
	for _, k := range from {
		digit := uint64(k) >> (shift & 63) & mask
		i := next[digit]
		to[i], next[digit] = k, i+1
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
