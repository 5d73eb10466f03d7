// Package rivals has two implementations, of which one does 10% more work.
package rivals

import "testing"

var sink uint64

//go:noinline
func mix(x uint64, steps int) uint64 {
	for range steps {
		x = x*6364136223846793005 + 1
		x ^= x >> 29
	}
	return x
}

func BenchmarkMix(b *testing.B) {
	for _, rival := range []struct {
		name  string
		steps int
	}{{"light", 10_000}, {"heavy", 11_000}} {
		b.Run("impl="+rival.name, func(b *testing.B) {
			for b.Loop() {
				sink = mix(sink, rival.steps)
			}
		})
	}
}
