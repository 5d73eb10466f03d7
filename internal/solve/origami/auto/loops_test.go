package auto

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
			checkScatter[uint32](t, k, bucketHash{1, 31})
			checkScatter[uint64](t, k, bucketHash{0x9e3779b97f4a7c15, 63})
		})
	}
}

func checkScatter[T item](t *testing.T, k kernel.Kernel, h bucketHash) {
	r := rand.New(rand.NewPCG(1, 2))
	itemPages, blockPages := guard.Pages(t, 1<<12), [2][]byte{guard.Pages(t, 1<<12), guard.Pages(t, 1<<12)}
	for round := range 400 {
		items := guard.Edges[T](itemPages, r.IntN(100))[round%2]
		var want [2][]T
		var b buckets[T]
		b.start(len(want))
		for i := range want {
			b.open[i] = guard.Edges[T](blockPages[i], r.IntN(60))[round%2]
			b.cursors[i] = cursorAt(b.open[i])
		}
		for i := range items {
			items[i] = T(r.Uint64())
		}
		wantDone := 0
		for _, item := range items {
			bucket := uint64(item) * h.factor >> h.shift
			if len(want[bucket]) == len(b.open[bucket]) {
				break
			}
			want[bucket], wantDone = append(want[bucket], item), wantDone+1
		}
		done := len(items) - scatter(k, b.open, b.cursors, items, h)
		if open := [...][]T{b.take(0), b.take(1)}; done != wantDone || !slices.Equal(open[0], want[0]) ||
			!slices.Equal(open[1], want[1]) {
			t.Fatalf("scattered %d of %v as %v, want %d as %v", done, items, open, wantDone, want)
		}
	}
}

func TestMarkAndClaimAgreeWithTheirTwinsBetweenGuardPages(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	itemPages, tablePages := guard.Pages(t, 1<<12), guard.Pages(t, 8<<16)
	for _, k := range kernel.Available() {
		for round := range 100 {
			cells := guard.Edges[uint32](itemPages, round)[round%2]
			piece := &guard.Edges[slab](tablePages, 1)[round%2][0]
			clear(piece[:])
			for i := range cells {
				cells[i] = r.Uint32() | -uint32(i%9/8) // with the last cell of a piece
			}
			var want slab
			markPortable(&want, cells)
			if mark(k, piece, cells, nil); *piece != want {
				t.Fatalf("%s marked %v differently", k, cells)
			}

			slotBits := []uint{5, 16}[round/2%2] // A large table has a loop of its own.
			keys := guard.Edges[uint64](itemPages, round)[round%2]
			slots := guard.Edges[uint64](tablePages, 1<<slotBits)[round%2]
			clear(slots)
			for i := range keys {
				keys[i] = r.Uint64N(50) << r.IntN(2) << 30
			}
			h, wantKeys, wantSlots := bucketHash{r.Uint64() | 1, 64 - slotBits}, slices.Clone(keys), slices.Clone(slots)
			wantPlaced, wantLeft := claimPortable(wantSlots, wantKeys, h)
			if placed, left := claim(k, slots, keys, nil, h); placed != wantPlaced ||
				!slices.Equal(keys[:left], wantKeys[:wantLeft]) || !slices.Equal(slots, wantSlots) {
				t.Fatalf("%s placed %d keys and left %v, want %d and %v",
					k, placed, keys[:left], wantPlaced, wantKeys[:wantLeft])
			}
		}
	}
}
