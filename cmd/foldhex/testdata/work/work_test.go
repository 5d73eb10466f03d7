package work

import (
	"fmt"
	"os"
	"testing"
)

// These benchmarks report made-up times, so that verdicts need no quiet machine.

func BenchmarkWork(b *testing.B) {
	if err := os.WriteFile("testdata/litter", nil, 0o666); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		allocate()
	}
	b.ReportMetric(cost, "ns/op")
}

func BenchmarkPair(b *testing.B) {
	for i, impl := range []string{"a", "b"} {
		for _, n := range []int{10, 100} {
			b.Run(fmt.Sprintf("n=%d/impl=%s", n, impl), func(b *testing.B) {
				if broken && impl == "b" && n == 10 {
					panic("boom")
				}
				b.ReportMetric(float64(n*(1+i)), "ns/op")
			})
		}
	}
}
