package sparse_test

import (
	"math/rand/v2"
	"testing"

	"github.com/foldhex/foldhex/paper"
	"github.com/foldhex/foldhex/sparse"
)

// The sizes cover both widths of key, sorts of no, one and several passes,
// and folds by table, by arithmetic and by both.
func TestSortedAgreesWithMap(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 3000 {
		size := [2]int64{1 << r.IntN(32), 1 << r.IntN(32)}
		if i%2 == 0 {
			size = [2]int64{1 << r.IntN(10), 1 << r.IntN(10)}
		}
		var corner [2]int64
		if i%5 == 0 {
			corner = [2]int64{r.Int64N(min(size[0]+1, 1<<31-size[0]+1)), 1<<31 - size[1]}
		}
		var sheet paper.Sheet
		for range 1 + r.IntN(1<<r.IntN(11)) {
			sheet.Dots = append(sheet.Dots, paper.Dot{X: int32(corner[0] + r.Int64N(size[0])), Y: int32(corner[1] + r.Int64N(size[1]))})
		}
		for range 1 + r.IntN(1<<r.IntN(7)) {
			axis := r.IntN(2)
			line := corner[axis] + size[axis]/2
			if r.IntN(4) == 0 {
				line = r.Int64N(corner[axis] + size[axis])
			}
			sheet.Folds = append(sheet.Folds, paper.Fold{Axis: paper.Axis(axis), Line: int32(line)})
			size[axis] = max(1, size[axis]/2)
		}
		want, _ := sparse.Map(t.Context(), sheet)
		if got, err := sparse.Sorted(t.Context(), sheet); err != nil || !got.Equal(want) {
			t.Fatalf("%v: got %v, %v; want %v", sheet, got, err, want)
		}
	}
}
