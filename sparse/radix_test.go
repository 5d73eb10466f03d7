package sparse

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// The masks make keys that are spread out, clustered, or mostly repeats.
func TestSorterAtEverySizeAndSpread(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, n := range []int{1, fewKeys - 1, fewKeys, 900, cachedKeys + 1} {
		for _, keyBits := range []int{0, 5, maxDigitBits, maxDigitBits + 1, 21, 23, 40, 64} {
			all := uint64(1)<<keyBits - 1
			for _, mask := range []uint64{all, all >> (keyBits / 2), all & r.Uint64() & r.Uint64()} {
				keys, shared := make([]uint64, n), r.Uint64()&^mask
				for i := range keys {
					keys[i] = shared | r.Uint64()&mask
				}
				want := slices.Compact(slices.Sorted(slices.Values(keys)))
				if got := sortDistinct(keys, make([]uint64, n), keyBits); !slices.Equal(got, want) {
					t.Fatalf("%d keys of %d bits under %x: got %d, want %d in order", n, keyBits, mask, len(got),
						len(want))
				}
			}
		}
	}
}
