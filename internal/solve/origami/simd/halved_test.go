package simd

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/testutil/guard"
	"github.com/foldhex/foldhex/paper"
)

// A halvedCase is a sheet whose folds all halve, with dots that end up on its canvas and one that does not.
type halvedCase struct {
	folds []paper.Fold
	dots  []paper.Dot
	stray paper.Dot
}

func newHalvedCase(r *rand.Rand, canvas [2]int32, dots int) (c halvedCase) {
	var sides, last [2]int32
	for _, axis := range r.Perm(2) {
		last[axis] = 1 + r.Int32N(canvas[axis])
		sides[axis] = (last[axis]+1)<<(2+r.IntN(12)) - 1
		for line := sides[axis] / 2; line >= last[axis]; line /= 2 {
			c.folds = append(c.folds, paper.Fold{Axis: paper.Axis(axis), Line: line})
		}
	}
	// Of the creases, only those of the last fold stay on the canvas.
	period := func(axis paper.Axis) int32 { return 2 * (last[axis] + 1) }
	for len(c.dots) < dots {
		d := paper.Dot{X: r.Int32N(sides[paper.X]), Y: r.Int32N(sides[paper.Y])}
		if (d.X+1)%period(paper.X) != 0 && (d.Y+1)%period(paper.Y) != 0 {
			c.dots = append(c.dots, d)
		}
	}
	c.stray = []paper.Dot{
		{X: sides[paper.X] + r.Int32N(2)<<r.IntN(31)}, {X: period(paper.X) - 1},
		{Y: sides[paper.Y] + r.Int32N(2)<<r.IntN(31)}, {Y: period(paper.Y) - 1},
	}[r.IntN(4)]
	return c
}

func distinctOf(cells []uint32) []uint32 { return slices.Compact(slices.Sorted(slices.Values(cells))) }

func TestPlaceHalvedAgreesWithApplyBetweenGuardPages(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel.Kernel) {
		if k != kernel.AVX2 && k != kernel.AVX512 {
			t.Skip("only x86 has this kernel")
		}
		r, pages, taken := rand.New(rand.NewPCG(9, 9)), guard.Pages(t, 1<<16), 0
		for round := range 3000 {
			c := newHalvedCase(r, [2]int32{1 << r.IntN(13), 1 << r.IntN(13)}, 1+r.IntN(Cap>>r.IntN(9)))
			var plan HalvedPlan
			firstBox, lastBox, ok := plan.Set(c.folds, 1)
			if !ok {
				continue
			}
			taken++
			b := &guard.Edges[Batch](pages, 1)[round%2][0]
			b.Load(c.dots)
			afterFirst, afterLast := b.PlaceHalved(k, &plan)
			if !slices.Equal(distinctOf(afterFirst), cellsOf(t, c.dots, c.folds[:1], firstBox)) ||
				!slices.Equal(distinctOf(afterLast), cellsOf(t, c.dots, c.folds, lastBox)) {
				t.Fatalf("folds %v, dots %v:\ngot %v\nand %v", c.folds, c.dots, afterFirst, afterLast)
			}
			if !slices.Equal(b.Dots(), c.dots) {
				t.Fatal("the dots changed")
			}
			b.Dots()[r.IntN(len(c.dots))] = c.stray
			if afterFirst, _ := b.PlaceHalved(k, &plan); afterFirst != nil {
				t.Fatalf("folds %v: took %v", c.folds, c.stray)
			}
		}
		if taken < 1000 {
			t.Errorf("took only %d sheets", taken)
		}
	})
}

// One sheet serves many rounds, so each meets the claims that the others left.
func TestSmallSheetAgreesWithApplyBetweenGuardPages(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel.Kernel) {
		r, pages, taken := rand.New(rand.NewPCG(11, 11)), guard.Pages(t, 1<<17), 0
		for round := range 1500 {
			c := newHalvedCase(r, [2]int32{SmallColumns, SmallRows}, 1+r.IntN(SmallDots>>r.IntN(10)))
			s := &guard.Edges[SmallSheet](pages, 1)[round%2][0]
			box, ok := s.Reset(c.folds)
			if !ok {
				continue
			}
			taken++
			var got []uint32
			for rest := c.dots; len(rest) > 0; {
				rest = s.Batch.Load(rest)
				got = append(got, s.Place(k)...)
			}
			if want := cellsOf(t, c.dots, c.folds, box); !slices.Equal(distinctOf(got), want) {
				t.Fatalf("folds %v, dots %v:\ngot  %v\nwant %v", c.folds, c.dots, got, want)
			}
			want := len(cellsOf(t, c.dots, c.folds[:1], Box{Width: 1 << 15, Height: 1 << 15}))
			if got := s.CountAfterFirst(k); got != want {
				t.Fatalf("folds %v, dots %v: counted %d, want %d", c.folds, c.dots, got, want)
			}
			s.Batch.Load(c.dots)
			if s.Batch.Dots()[r.IntN(s.Batch.n)] = c.stray; s.Place(k) != nil {
				t.Fatalf("folds %v: took %v", c.folds, c.stray)
			}
		}
		if taken < 300 {
			t.Errorf("took only %d sheets", taken)
		}
	})
}

func TestAFullSmallSheetDeclines(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel.Kernel) {
		s := new(SmallSheet)
		for _, first := range []int32{3, 2} { // Only 3 makes a halved sheet.
			s.Reset([]paper.Fold{{Line: first}, {Line: 1}, {Axis: paper.Y, Line: 3}, {Axis: paper.Y, Line: 1}})
			s.Batch.Load(make([]paper.Dot, Cap))
			for dots := Cap; dots <= SmallDots+Cap; dots += Cap {
				if taken := s.Place(k) != nil; taken != (dots <= SmallDots) {
					t.Errorf("first fold at %d: with %d dots in all, taken is %t", first, dots, taken)
				}
			}
		}
	})
}
