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
	r, counter := rand.New(rand.NewPCG(8, 8)), new(DistinctCounter)
	for n := range counterCap + 1 {
		cells, limit := make([]uint32, n), uint64(1)<<r.IntN(33-positionBits)
		for i := range cells {
			cells[i] = uint32(r.Uint64N(limit))
		}
		if !counter.Add(cells[:n/3], int(limit)) || !counter.Add(cells[n/3:], int(limit)) {
			t.Fatalf("declined %d cells", n)
		}
		slices.Sort(cells)
		if got, want := counter.Count(k), len(slices.Compact(cells)); got != want {
			t.Fatalf("counted %d of %d cells below %d, want %d", got, n, limit, want)
		}
	}
}

func TestAFullCounterDeclinesAndKeepsItsCells(t *testing.T) {
	counter, cells := new(DistinctCounter), slices.Repeat([]uint32{7}, counterCap-1)
	if !counter.Add(cells, 8) || counter.Add([]uint32{1, 2}, 8) || counter.Add(nil, maxCounted+1) {
		t.Error("want the first cells taken and the others declined")
	}
	if !slices.Equal(counter.Take(), cells) || counter.Count(kernel.Portable) != 0 {
		t.Error("want the first cells back, and then none")
	}
}

func TestDistinctCounterRoundStaysBetweenGuardPages(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel.Kernel) {
		pages := guard.Pages(t, 1<<15)
		for edge := range 2 {
			for _, n := range []int{1, 7, 8, 9, 15, 16, 17, counterCap - 1, counterCap} {
				c := &guard.Edges[DistinctCounter](pages, 1)[edge][0]
				*c = DistinctCounter{n: n}
				if won, undecided := distinctRound(k, c); won != 1 || undecided != 0 {
					t.Errorf("of %d equal cells, %d won and %d are undecided, want 1 and 0", n, won, undecided)
				}
			}
		}
	})
}
