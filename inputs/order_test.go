package inputs

import (
	"cmp"
	"slices"
	"testing"

	"github.com/foldhex/foldhex/paper"
	"github.com/foldhex/foldhex/sparse"
)

// Only sheets too large for a test have bands, or need several passes over one.
// This test gives both to small sheets.
func TestSortingInBandsAndPasses(t *testing.T) {
	for i, shape := range FoldShapes() {
		for _, order := range []string{orderRows, orderColumns} {
			for bandBits, maxKeys := range []int{0: 2500, 1: 100, 2: maxSortKeys, 3: 40} {
				r := FoldRecipe{Dots: 6000, Shape: shape, Order: order, Message: "L", Repeat: 0.3,
					Seed: uint64(i + bandBits)}
				p, err := r.plan()
				if err != nil {
					t.Fatal(err)
				}
				var bands [2]int
				axis, rng := majorAxis(order), newRandom(1)
				bands[axis] = min(bandBits, p.sheet.originalBits(axis)-p.sheet.groupBits()[axis])
				p.placement = newPlacement(p.sheet, counts{dots: r.Dots, sites: int64(p.placement.sites)}, bands, &rng)
				checkSorted(t, r, p, maxKeys)
			}
		}
	}
}

func checkSorted(t *testing.T, r FoldRecipe, p foldPlan, maxKeys int) {
	t.Helper()
	var sorted, shuffled []paper.Dot
	for b := range p.shuffled() {
		shuffled = append(shuffled, b.dots...)
	}
	err := p.emitSorted(maxKeys, t.Context().Err, func(dots []paper.Dot) error {
		sorted = append(sorted, dots...)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	major := majorAxis(r.Order)
	slices.SortFunc(shuffled, func(a, b paper.Dot) int {
		return cmp.Or(cmp.Compare(*coordinate(&a, major), *coordinate(&b, major)),
			cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y))
	})
	if !slices.Equal(sorted, shuffled) || int64(len(slices.Compact(shuffled))) != r.Dots {
		t.Fatalf("%v, %d keys: the lines are not the sorted lines of so many distinct dots", r, maxKeys)
	}
	got, err := sparse.Sorted(t.Context(), paper.Sheet{Dots: sorted, Folds: p.folds})
	want, _ := p.answer(t.Context())
	if err != nil || !got.Equal(want) {
		t.Fatalf("%v: solved %+v, %v; constructed %+v", r, got, err, want)
	}
}
