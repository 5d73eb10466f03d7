package stages

import "testing"

var sink uint64

func BenchmarkRun(b *testing.B) {
	for b.Loop() {
		sink = Run(sink)
	}
}
