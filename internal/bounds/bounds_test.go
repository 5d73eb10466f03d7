package bounds

import (
	"math"
	"testing"

	"github.com/foldhex/foldhex/paper"
)

func TestSpanAfterIsExact(t *testing.T) {
	for _, start := range []int32{-4, math.MaxInt32 - 9} {
		for low := start; low < start+9; low++ {
			for high := low; high < start+9; high++ {
				for _, line := range []int32{0, 1, 3, 9, math.MaxInt32 - 5, math.MaxInt32} {
					want := Span{math.MaxInt32, math.MinInt32}
					for x := low; x <= high; x++ {
						folded := paper.Fold{Line: line}.Apply(paper.Dot{X: x}).X
						want = Span{min(want.Low, folded), max(want.High, folded)}
					}
					if got := (Span{low, high}).After(line); got != want {
						t.Errorf("%d to %d along %d: got %v, want %v", low, high, line, got, want)
					}
				}
			}
		}
	}
}

func TestOfRefusesAsValidateDoes(t *testing.T) {
	folds := []paper.Fold{{}}
	for _, sheet := range []paper.Sheet{
		{Folds: folds},
		{Dots: []paper.Dot{{}}},
		{Dots: []paper.Dot{{}, {X: 3, Y: -1}, {X: -2}}, Folds: folds},
		{Dots: []paper.Dot{{}, {X: -2}}, Folds: folds},
	} {
		if _, err := Of(sheet); err == nil || err.Error() != sheet.Validate().Error() {
			t.Errorf("%v: got %v, want %v", sheet, err, sheet.Validate())
		}
	}
}
