package sparse

import (
	"math/rand/v2"
	"testing"
)

// With random hashes, a key in a half-full set lies half a slot from its home on average.
func TestRegularKeysCollideNoMoreThanRandomOnes(t *testing.T) {
	const n = 1 << 12
	r := rand.New(rand.NewPCG(1, 1))
	// The last three are Fibonacci numbers.
	strides := []uint64{2 * n, 2*n - 1, 1<<31 + 1, 1<<32 + 1, 832_040, 2_971_215_073, 1_548_008_755_920}
	for shift := range 50 {
		strides = append(strides, 1<<shift, 3<<shift>>1)
	}
	for _, stride := range strides {
		for _, rowLength := range []uint64{n, 64} {
			keys, slots, seed := make([]uint64, n), make([]uint64, 2*n), r.Uint64()
			for i := range uint64(n) {
				keys[i] = i/rowLength<<56 + i%rowLength*stride
			}
			if got := len(insertAll(slots, keys, seed)); got != n {
				t.Fatalf("stride %d: kept %d of %d distinct keys", stride, got, n)
			}
			probes := 0
			for i, stored := range slots {
				if stored != 0 {
					probes += (i - homeSlot(stored-1, seed, len(slots)) + len(slots)) % len(slots)
				}
			}
			if probes > n {
				t.Errorf("stride %d in rows of %d: %d keys took %d extra probes", stride, rowLength, n, probes)
			}
		}
	}
}

func TestKeysWithOneHomeWrapAround(t *testing.T) {
	slots := make([]uint32, 16)
	var keys []uint32
	for k := uint32(0); len(keys) < len(slots)/2; k++ {
		if homeSlot(uint64(k), 0, len(slots)) == len(slots)-1 {
			keys = append(keys, k)
		}
	}
	if got := insertAll(slots, append(keys, keys...), 0); len(got) != len(keys) {
		t.Errorf("kept %v, want %v", got, keys)
	}
}
