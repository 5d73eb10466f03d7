package dense_test

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/bench"
	"github.com/foldhex/foldhex/dense"
	"github.com/foldhex/foldhex/paper"
	"github.com/foldhex/foldhex/sparse"
)

func TestConformance(t *testing.T) {
	if err := bench.TestFoldAnswers(foldhex.Solver{Impl: "bitset"}.Fold); err != nil {
		t.Error(err)
	}
}

func TestEveryCreaseInRowsAroundWordSizes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, width := range []int32{1, 2, 63, 64, 65, 127, 128, 129, 200} {
		for crease := range width + 7 {
			const left = 5
			sheet := paper.Sheet{ // The first fold, which is not done on the grid, moves nothing.
				Dots: []paper.Dot{{X: left}, {X: left + width - 1, Y: 1}},
				Folds: []paper.Fold{{Axis: paper.Y, Line: 9}, {Line: crease}, {Line: r.Int32N(crease + 1)},
					{Axis: paper.Y, Line: r.Int32N(3)}},
			}
			for range width {
				sheet.Dots = append(sheet.Dots, paper.Dot{X: left + r.Int32N(width), Y: r.Int32N(4)})
			}
			want, _ := sparse.Map(t.Context(), sheet)
			if got, err := dense.Bitset(t.Context(), sheet, dense.DefaultMaxGrid); err != nil || !got.Equal(want) {
				t.Fatalf("%v: got %v, %v; want %v", sheet, got, err, want)
			}
		}
	}
}

// Sheets of every proportion take turns, so many get a grid that another has used.
func TestAgreesWithMapOnRandomFolds(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 3000 {
		width, height, left, top := 1+r.Int32N(300), 1+r.Int32N(300), r.Int32N(50), r.Int32N(50)
		var sheet paper.Sheet
		for range 1 + r.IntN(100) {
			sheet.Dots = append(sheet.Dots, paper.Dot{X: left + r.Int32N(width), Y: top + r.Int32N(height)})
		}
		for i := range 1 + r.Int32N(8) {
			sheet.Folds = append(sheet.Folds, paper.Fold{Axis: paper.Axis(r.IntN(2)), Line: r.Int32N(300 / (i + 1))})
		}
		want, _ := sparse.Map(t.Context(), sheet)
		if got, err := dense.Bitset(t.Context(), sheet, dense.DefaultMaxGrid); err != nil || !got.Equal(want) {
			t.Fatalf("%v: got %v, %v; want %v", sheet, got, err, want)
		}
	}
}

// Each sheet is just inside or just outside what lets rows be stacked.
func TestFoldsThatNearlyHalve(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	halving := []int32{111, 55, 27, 13, 6}
	for range 3000 {
		top, bottom := r.Int32N(20), 2*halving[0]+2-r.Int32N(4)*r.Int32N(4)*r.Int32N(22)
		sheet := paper.Sheet{Dots: []paper.Dot{{Y: top}, {X: 70, Y: bottom}}, Folds: []paper.Fold{{Line: 99}}}
		for x := range int32(30) {
			sheet.Dots = append(sheet.Dots, paper.Dot{X: 1 + x, Y: top + r.Int32N(bottom-top+1)})
		}
		if r.IntN(2) == 0 { // The first fold leaves a dot on row 0, -1 or -2.
			sheet.Dots = append(sheet.Dots, paper.Dot{X: 40, Y: 2*bottom + r.Int32N(3)})
			sheet.Folds[0] = paper.Fold{Axis: paper.Y, Line: bottom}
		}
		for _, line := range halving[:1+r.IntN(len(halving))] {
			sheet.Folds = append(sheet.Folds, paper.Fold{Axis: paper.Y, Line: line})
		}
		sheet.Folds[1+r.IntN(len(sheet.Folds)-1)].Line += r.Int32N(3) - 1
		want, _ := sparse.Map(t.Context(), sheet)
		if got, err := dense.Bitset(t.Context(), sheet, dense.DefaultMaxGrid); err != nil || !got.Equal(want) {
			t.Fatalf("%v: got %v, %v; want %v", sheet, got, err, want)
		}
	}
}

func TestLimitCountsTheFoldedGridWithItsPadding(t *testing.T) {
	sheet := paper.Sheet{Dots: []paper.Dot{{}, {X: 64, Y: 18}}, Folds: []paper.Fold{{Axis: paper.Y, Line: 9}}}
	const tenRowsOfTwoWords = 160
	if _, err := dense.Bitset(t.Context(), sheet, tenRowsOfTwoWords); err != nil {
		t.Error(err)
	}
	if _, err := dense.Bitset(t.Context(), sheet, tenRowsOfTwoWords-1); !errors.Is(err, dense.ErrTooLarge) {
		t.Errorf("got %v, want %v", err, dense.ErrTooLarge)
	}
}
