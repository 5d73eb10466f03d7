package onepass

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/testutil/guard"
)

func TestScatterStopsAtAFullBlockBetweenGuardPages(t *testing.T) {
	for _, k := range kernel.Available() {
		t.Run(k.String(), func(t *testing.T) {
			checkScatter[uint32](t, k)
			checkScatter[uint64](t, k)
		})
	}
}

func checkScatter[T item](t *testing.T, k kernel.Kernel) {
	r := rand.New(rand.NewPCG(1, 2))
	itemPages, blockPages := guard.Pages(t, 1<<12), [2][]byte{guard.Pages(t, 1<<12), guard.Pages(t, 1<<12)}
	for round := range 400 {
		items, h := guard.Edges[T](itemPages, r.IntN(100))[round%2], bucketHash{r.Uint64() | 1, 63}
		var open, want [2][]T
		for i := range open {
			n := r.IntN(60)
			open[i] = guard.Edges[T](blockPages[i], n)[round%2][:0:n]
		}
		for i := range items {
			items[i] = T(r.Uint64())
		}
		wantDone := 0
		for _, item := range items {
			bucket := uint64(item) * h.factor >> h.shift
			if len(want[bucket]) == cap(open[bucket]) {
				break
			}
			want[bucket], wantDone = append(want[bucket], item), wantDone+1
		}
		if done := scatter(k, open[:], items, h); done != wantDone || !slices.Equal(open[0], want[0]) || !slices.Equal(open[1], want[1]) {
			t.Fatalf("scattered %d of %v as %v, want %d as %v", done, items, open, wantDone, want)
		}
	}
}
