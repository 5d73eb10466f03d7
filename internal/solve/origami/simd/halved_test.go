package simd

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/testutil/guard"
	"github.com/foldhex/foldhex/paper"
)

func TestHalvedSheetAgreesWithApplyBetweenGuardPages(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel.Kernel) {
		r, pages, taken := rand.New(rand.NewPCG(11, 11)), guard.Pages(t, 1<<17), 0
		for round := range 1500 {
			var folds []paper.Fold
			var sides [2]int32
			for _, axis := range r.Perm(2) {
				last := r.Int32N([]int32{HalvedColumns, HalvedRows}[axis])
				sides[axis] = (last+1)<<(2+r.IntN(12)) - 1
				for line := sides[axis] / 2; line > last; line /= 2 {
					folds = append(folds, paper.Fold{Axis: paper.Axis(axis), Line: line})
				}
				folds = append(folds, paper.Fold{Axis: paper.Axis(axis), Line: last})
			}
			h := &guard.Edges[HalvedSheet](pages, 1)[round%2][0]
			stride, rows, ok := h.Reset(folds)
			if !ok {
				continue
			}
			taken++
			dots := make([]paper.Dot, 1+r.IntN(Cap>>r.IntN(9)))
			afterFirst := map[paper.Dot]bool{}
			for i := range dots {
				dots[i] = paper.Dot{X: r.Int32N(sides[paper.X]), Y: r.Int32N(sides[paper.Y])}
				afterFirst[folds[0].Apply(dots[i])] = true
			}
			h.Batch.Load(dots)
			got := slices.Compact(slices.Sorted(slices.Values(h.Place(k))))
			box := Box{paper.Dot{X: -1, Y: -1}, uint32(stride), uint32(rows)}
			if want := cellsOf(t, dots, folds, box); !slices.Equal(got, want) {
				t.Fatalf("folds %v, dots %v:\ngot  %v\nwant %v", folds, dots, got, want)
			}
			if got := h.CountAfterFirst(k); got != len(afterFirst) {
				t.Fatalf("folds %v, dots %v: counted %d, want %d", folds, dots, got, len(afterFirst))
			}

			off := paper.Dot{X: sides[paper.X] + r.Int32N(2)<<r.IntN(31)}
			if round/2%2 == 0 {
				off = paper.Dot{Y: sides[paper.Y] + r.Int32N(2)<<r.IntN(31)}
			}
			dots[r.IntN(len(dots))] = off
			if h.Batch.Load(dots); h.Place(k) != nil {
				t.Fatalf("folds %v: took %v, which is off the sheet", folds, off)
			}
		}
		if taken < 300 {
			t.Errorf("took only %d sheets", taken)
		}
	})
}
