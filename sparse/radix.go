package sparse

import (
	"math/bits"
	"slices"
)

// radixSort sorts keys of keyBits bits, lowest digit first, with the help of an equally long
// spare slice. The two change roles in every pass, so it returns both.
func radixSort(keys, spare []uint64, keyBits int) (sorted, _ []uint64) {
	const (
		fewKeys      = 48 // Below this, comparing is quicker than counting.
		maxDigitBits = 11 // Wider digits scatter to more places than the cache holds.
	)
	if len(keys) < fewKeys {
		slices.Sort(keys)
		return keys, spare
	}

	// Many more buckets than keys would be a waste to clear and to sum.
	digitBits := min(maxDigitBits, bits.Len(uint(len(keys))))
	passes := max(1, (keyBits+digitBits-1)/digitBits)
	digitBits = (keyBits + passes - 1) / passes

	var buckets [1 << maxDigitBits]int
	mask := (uint64(1)<<digitBits - 1) % uint64(len(buckets))
	for shift := 0; shift < keyBits; shift += digitBits {
		next := buckets[:mask+1]
		clear(next)
		for _, key := range keys {
			buckets[key>>(shift&63)&mask]++
		}
		start := 0
		for digit, count := range next {
			next[digit], start = start, start+count
		}
		for _, key := range keys {
			place := &buckets[key>>(shift&63)&mask]
			spare[*place] = key
			*place++
		}
		keys, spare = spare, keys
	}
	return keys, spare
}
