package simd

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/testutil/guard"
)

// One counter serves all lists, so each meets the claims that the others left.
func TestDistinctCounterCountsDistinctCells(t *testing.T) {
	eachKernel(t, testCounts)
}

func testCounts(t *testing.T, k kernel.Kernel) {
	r, counter := rand.New(rand.NewPCG(8, 8)), new(distinctCounter)
	for n := range counterCap + 1 {
		cells, limit := make([]uint32, n), uint64(1)<<r.IntN(33-positionBits)
		for i := range cells {
			cells[i] = uint32(r.Uint64N(limit))
		}
		counter.n = copy(counter.cells[:], cells)
		slices.Sort(cells)
		if got, want := counter.count(k), len(slices.Compact(cells)); got != want {
			t.Fatalf("counted %d of %d cells below %d, want %d", got, n, limit, want)
		}
	}
}

func TestDistinctCounterRoundStaysBetweenGuardPages(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel.Kernel) {
		pages := guard.Pages(t, 1<<15)
		for edge := range 2 {
			for _, n := range []int{1, 7, 8, 9, 15, 16, 17, counterCap - 1, counterCap} {
				c := &guard.Edges[distinctCounter](pages, 1)[edge][0]
				*c = distinctCounter{n: n}
				if won, undecided := distinctRound(k, c); won != 1 || undecided != 0 {
					t.Errorf("of %d equal cells, %d won and %d are undecided, want 1 and 0", n, won, undecided)
				}
			}
		}
	})
}
