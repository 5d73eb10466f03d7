//go:build !purego && (amd64 || arm64)

package simd

import (
	"math/bits"
	"sync"
)

// compressShuffles holds, for each mask of eight bytes, the shuffle that brings the chosen ones
// to the front. It stands in for the instruction that only AVX-512 has.
var compressShuffles = sync.OnceValue(func() *[256]uint64 {
	var shuffles [256]uint64
	for mask := 1; mask < len(shuffles); mask++ {
		shuffles[mask] = shuffles[mask&(mask-1)]<<8 | uint64(bits.TrailingZeros(uint(mask)))
	}
	return &shuffles
})
