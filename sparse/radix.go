package sparse

import (
	"iter"
	"math/bits"
	"slices"
)

const (
	fewKeys      = 48        // Below this, comparing is quicker than counting.
	cachedKeys   = 1<<16 - 1 // So many keys fit the cache, and can be counted in 16 bits.
	maxDigitBits = 11        // Wider digits scatter to more places than the cache holds.
	maxBuckets   = 1 << maxDigitBits
)

// A digit is a range of a key's bits, at most maxDigitBits wide.
type digit struct{ shift, mask uint64 }

func newDigit(shift, width int) digit { return digit{uint64(shift), 1<<width - 1} }

func (d digit) of(k uint64) uint64 { return k >> (d.shift & 63) & d.mask }

// A sorter is a radix sort for up to maxKeys keys at a time.
type sorter[K key] struct {
	scratch *scratch[K]
	maxKeys int
	spare   []K // The keys move here and back.
}

// spareFor returns room for n keys. It allocates at most twice: enough for a bucket, and then for all keys.
func (s *sorter[K]) spareFor(n int) []K {
	if n > len(s.spare) {
		size := s.maxKeys
		if bucket := max(cachedKeys, size/16); n <= bucket {
			size = min(size, bucket)
		}
		s.spare = s.scratch.take(size)
	}
	return s.spare[:n]
}

// distinct sorts keys that differ only in their lowest keyBits bits, and drops the repeats.
func (s *sorter[K]) distinct(keys []K, keyBits int) []K {
	if len(keys) >= fewKeys && keyBits <= maxDigitBits {
		return sortOneDigit(keys, keyBits)
	}
	sortKeys(keys, s.spareFor(len(keys)), keyBits)
	return compact(keys)
}

// distinctOfMany is distinct for more keys than fit the cache, and more bits than one digit has.
// It goes through batches twice, and uses keys, which has their total length, for the result.
//
// A pass over memory costs several times as much as one in the cache. So there is only one,
// which splits the keys by their highest digit. Each bucket is then sorted on its own.
func (s *sorter[K]) distinctOfMany(keys []K, keyBits int, batches iter.Seq[[]K]) []K {
	lowBits := keyBits - maxDigitBits
	top, ends := newDigit(lowBits, maxDigitBits), new([maxBuckets]int)
	for batch := range batches {
		for _, k := range batch {
			ends[top.of(uint64(k))]++
		}
	}
	countsToStarts(ends[:])
	for batch := range batches {
		scatter(keys, batch, ends, top)
	}

	done, start := 0, 0
	for _, end := range ends {
		if end > start {
			done += copy(keys[done:], s.distinct(keys[start:end], lowBits))
		}
		start = end
	}
	return keys[:done]
}

// sortKeys sorts keys that differ only in their lowest keyBits bits.
func sortKeys[K key](keys, spare []K, keyBits int) {
	switch {
	case len(keys) < fewKeys:
		slices.Sort(keys)
	case len(keys) <= cachedKeys:
		sortByDigits[K, uint16](keys, spare, keyBits)
	default:
		sortByDigits[K, int](keys, spare, keyBits)
	}
}

// A count is a number of keys. Narrow counts leave less to clear, and more of the cache to the keys.
type count interface{ uint16 | int }

// sortByDigits sorts by the two highest digits, the lower of them first. That leaves few keys
// out of order unless they are clustered, so the other bits are looked at only where some are.
func sortByDigits[K key, N count](keys, spare []K, keyBits int) {
	keyBits = max(keyBits, 2) // Each digit needs a bit.
	// Many more buckets than keys would be a waste to sum.
	sortedBits := min(keyBits, 2*min(maxDigitBits, bits.Len(uint(len(keys)))))
	lowBits := keyBits - sortedBits
	low, high := newDigit(lowBits, sortedBits/2), newDigit(lowBits+sortedBits/2, sortedBits-sortedBits/2)

	var lows, highs [maxBuckets]N
	countTwoDigits(keys, &lows, &highs, low, high)
	countsToStarts(lows[:low.mask+1])
	countsToStarts(highs[:high.mask+1])
	scatter(spare, keys, &lows, low)
	scatter(keys, spare[:len(keys)], &highs, high)
	if lowBits > 0 {
		sortRuns(keys, spare, lowBits)
	}
}

// sortRuns finishes keys that are sorted but for their lowest lowBits bits.
// Each run of keys that share the other bits is sorted if it needs it.
func sortRuns[K key](keys, spare []K, lowBits int) {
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
		sortKeys(keys[start:i], spare, lowBits)
	}
}

// sortOneDigit needs only to know which buckets are empty: a bucket's number is the end of its key.
func sortOneDigit[K key](keys []K, keyBits int) []K {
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

// The loops over all keys are not inlined, so that each has the registers to itself.

//go:noinline
func countTwoDigits[K key, N count](keys []K, lows, highs *[maxBuckets]N, low, high digit) {
	_, _ = lows[low.mask], highs[high.mask] // These bounds checks serve for all digits.
	for _, k := range keys {
		lows[low.of(uint64(k))]++
		highs[high.of(uint64(k))]++
	}
}

// countsToStarts replaces each bucket's count with the number of keys in the buckets before it.
// It takes two buckets a step, since the loop's own instructions would otherwise be half the work.
//
//go:noinline
func countsToStarts[N count](counts []N) {
	var start N
	for i := 1; i < len(counts); i += 2 {
		even, odd := counts[i-1], counts[i]
		counts[i-1], counts[i] = start, start+even
		start += even + odd
	}
}

// scatter moves each key to the next free place of its bucket, which keeps the order of earlier passes.
// It leaves next holding the end of each bucket.
//
//go:noinline
func scatter[K key, N count](to, from []K, next *[maxBuckets]N, d digit) {
	_ = next[d.mask]
	for _, k := range from {
		bucket := d.of(uint64(k))
		i := next[bucket]
		to[i], next[bucket] = k, i+1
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
