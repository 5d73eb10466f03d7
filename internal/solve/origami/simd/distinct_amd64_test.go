//go:build !purego

package simd

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/testutil/guard"
)

func needAVX512(t *testing.T) {
	if !slices.Contains(kernel.Available(), kernel.AVX512) {
		t.Skip("this CPU has no AVX-512")
	}
}

// One counter serves all lists, so each meets the claims that the others left.
func TestDistinctCounterCountsDistinctCells(t *testing.T) {
	needAVX512(t)
	r, counter := rand.New(rand.NewPCG(8, 8)), new(DistinctCounter)
	for n := range counterCap + 1 {
		cells, limit := make([]uint32, n), uint64(1)<<r.IntN(33-positionBits)
		for i := range cells {
			cells[i] = uint32(r.Uint64N(limit))
		}
		if !counter.Add(kernel.AVX512, cells[:n/3], int(limit)) || !counter.Add(kernel.AVX512, cells[n/3:], int(limit)) {
			t.Fatalf("declined %d cells", n)
		}
		slices.Sort(cells)
		if got, want := counter.Count(), len(slices.Compact(cells)); got != want {
			t.Fatalf("counted %d of %d cells below %d, want %d", got, n, limit, want)
		}
	}
}

func TestAFullCounterDeclinesAndKeepsItsCells(t *testing.T) {
	counter, cells := new(DistinctCounter), slices.Repeat([]uint32{7}, counterCap-1)
	if !counter.Add(kernel.AVX512, cells, 8) || counter.Add(kernel.AVX512, []uint32{1, 2}, 8) || counter.Add(kernel.AVX512, nil, maxCounted+1) {
		t.Error("want the first cells taken and the others declined")
	}
	if !slices.Equal(counter.Take(), cells) || counter.Count() != 0 {
		t.Error("want the first cells back, and then none")
	}
}

func TestDistinctCounterRoundStaysBetweenGuardPages(t *testing.T) {
	needAVX512(t)
	list := func(n, edge int) []uint32 { return guard.Edges[uint32](guard.Pages(t, 4*n), n)[edge] }
	for edge := range 2 {
		for _, n := range []int{1, 15, 16, 17, counterCap - 1, counterCap} {
			cells, table := list(n+lanes, edge), list(len(DistinctCounter{}.table), edge)
			won, undecided := distinctAVX512(&cells[0], &table[0], n)
			if won != 1 || undecided != 0 {
				t.Errorf("of %d equal cells, %d won and %d are undecided, want 1 and 0", n, won, undecided)
			}
		}
	}
}
