package sparse

import (
	"context"
	"math/bits"
	"slices"

	"github.com/foldhex/foldhex/internal/bounds"
	"github.com/foldhex/foldhex/paper"
)

// Radix solves a sheet as [Sorted] does, but sorts by digits, where slices.Sort compares (BenchmarkTrickDigits).
// It counts the keys that have each value of a digit, and so knows where each key belongs:
//
//	keys                 21  12  20  11
//	by the low digit     20  21  11  12
//	by the high digit    11  12  20  21      keys with equal digits keep their order
//
// Keys have only the bits that the box around the dots needs, so there are few digits.
// All folds after the first are looked up in tables.
func Radix(ctx context.Context, sheet paper.Sheet) (paper.Answer, error) {
	box, err := bounds.Of(sheet)
	if err != nil {
		return paper.Answer{}, err
	}
	box = box.After(sheet.Folds[0]) // No later fold widens it.
	if layoutOf(box).keyBits() <= 32 {
		return solveWithKeys(ctx, sheet, box, radixDistinct[uint32], len(sheet.Dots))
	}
	return solveWithKeys(ctx, sheet, box, radixDistinct[uint64], len(sheet.Dots))
}

func radixDistinct[K key](keys, spare []K, l layout) []K {
	return sortDistinct(keys, spare, l.keyBits())
}

const (
	fewKeys      = 48        // Below this, comparing is quicker than counting.
	cachedKeys   = 1<<16 - 1 // So many keys fit the cache, and can be counted in 16 bits.
	maxDigitBits = 11        // Wider digits scatter to more places than the cache holds.
	maxBuckets   = 1 << maxDigitBits
)

// A count is a number of keys. It is as narrow as their total allows (BenchmarkTrickNarrowCounts).
type count interface{ uint16 | int }

// A digit is a range of a key's bits, at most maxDigitBits wide.
type digit struct{ shift, mask uint64 }

func newDigit(shift, width int) digit { return digit{uint64(shift), 1<<width - 1} }

func (d digit) of(k uint64) uint64 { return k >> (d.shift & 63) & d.mask }

// sortDistinct sorts keys that differ only in their lowest keyBits bits, and drops the repeats.
func sortDistinct[K key](keys, spare []K, keyBits int) []K {
	switch {
	case len(keys) >= fewKeys && keyBits <= maxDigitBits:
		return tickOff(keys, keyBits)
	case len(keys) > cachedKeys:
		return splitAndSort(keys, spare, keyBits)
	}
	sortKeys[uint16](keys, spare, keyBits)
	return compact(keys)
}

// sortKeys sorts by the two highest digits, the lower of them first. That leaves few keys out of order
// unless they are clustered, so the other bits are looked at only where some are (BenchmarkTrickTwoDigits).
func sortKeys[N count, K key](keys, spare []K, keyBits int) {
	if len(keys) < fewKeys {
		slices.Sort(keys)
		return
	}
	width := min(maxDigitBits, bits.Len(uint(len(keys))), (keyBits+1)/2) // More buckets than keys would be a waste.
	lowBits := max(0, keyBits-2*width)
	var counts [maxBuckets]N
	sortByDigit(spare, keys, counts[:], newDigit(lowBits, width))
	sortByDigit(keys, spare[:len(keys)], counts[:], newDigit(lowBits+width, width))
	if lowBits > 0 {
		sortRuns[N](keys, spare, lowBits)
	}
}

// sortByDigit moves keys to sorted in the order of one digit. It leaves in next the end of each bucket.
func sortByDigit[N count, K key](sorted, keys []K, next []N, d digit) {
	next = next[:d.mask+1]
	_ = next[d.mask] // This bounds check serves for all keys.
	clear(next)

	for _, k := range keys {
		next[d.of(uint64(k))]++
	}
	var start N
	for bucket, count := range next {
		next[bucket], start = start, start+count
	}
	for _, k := range keys {
		bucket := d.of(uint64(k))
		i := next[bucket]
		sorted[i], next[bucket] = k, i+1
	}
}

// sortRuns finishes keys that are sorted but for their lowest lowBits bits.
// Each run of keys that share the other bits is sorted if it needs it.
func sortRuns[N count, K key](keys, spare []K, lowBits int) {
	for i := 1; i < len(keys); i++ {
		if keys[i-1] <= keys[i] {
			continue
		}
		start, shared := i-1, keys[i]>>lowBits
		for start > 0 && keys[start-1]>>lowBits == shared {
			start--
		}
		for i < len(keys) && keys[i]>>lowBits == shared {
			i++
		}
		sortKeys[N](keys[start:i], spare, lowBits)
	}
}

// splitAndSort is [sortDistinct] for more keys than fit the cache. It passes over memory once, to split
// them by their highest digit, and then sorts each bucket inside the cache (BenchmarkTrickSplit).
func splitAndSort[K key](keys, spare []K, keyBits int) []K {
	width := min(maxDigitBits, bits.Len(uint(len(keys)/maxBuckets)))
	ends := make([]int, 1<<width)
	sortByDigit(spare, keys, ends, newDigit(keyBits-width, width))

	done, start := 0, 0
	for _, end := range ends {
		done += copy(keys[done:], sortDistinct(spare[start:end], keys[start:end], keyBits-width))
		start = end
	}
	return keys[:done]
}

// tickOff is [sortDistinct] for keys of one digit, which need not move at all:
// it notes which values occur, and lists those (BenchmarkTrickTickOff).
func tickOff[K key](keys []K, keyBits int) []K {
	var seen [maxBuckets]uint8
	for _, k := range keys {
		seen[k%maxBuckets] = 1
	}
	shared := keys[0] >> keyBits << keyBits
	n := 0
	for i, isSeen := range seen[shared%maxBuckets:][:1<<keyBits] {
		if n < len(keys) { // Writing every key and counting only some avoids a branch on isSeen.
			keys[n] = shared + K(i)
		}
		n += int(isSeen)
	}
	return keys[:n]
}

// compact is [slices.Compact] without the branch, which repeats at random places mispredict (BenchmarkTrickCompact).
func compact[K key](keys []K) []K {
	if len(keys) == 0 {
		return keys
	}
	n, previous := 0, ^keys[0]
	for _, k := range keys {
		keys[n] = k
		step := 0
		if k != previous {
			step = 1 // The compiler makes no branch of this.
		}
		n, previous = n+step, k
	}
	return keys[:n]
}
