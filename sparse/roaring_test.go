package sparse_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/paper"
	"github.com/foldhex/foldhex/sparse"
)

// The sheets cover both widths of key.
func TestRoaringOnEveryShape(t *testing.T) {
	for _, shape := range inputs.FoldShapes() {
		for _, area := range []int64{0, 4e9, 1e12} {
			recipe := inputs.FoldRecipe{Dots: 20_000, Shape: shape, Area: area, Repeat: 0.5}
			text, want, err := recipe.Bytes()
			if err != nil {
				t.Fatal(err)
			}
			if got, err := (foldhex.Solver{Impl: "roaring"}).Fold(text); err != nil || !got.Equal(want) {
				t.Errorf("%+v: got %d and %d dots, %v; want %d and %d", recipe, got.Part1, got.Dots, err, want.Part1,
					want.Dots)
			}
		}
	}
}

// lonelyDots is the worst sheet for Roaring: in both sets, each dot has a 32-bit bitmap to itself.
func lonelyDots(n int) paper.Sheet {
	rng := rand.New(rand.NewPCG(1, 2))
	const line = math.MaxInt32 - 1<<24
	sheet := paper.Sheet{Folds: []paper.Fold{{Axis: paper.X, Line: line}, {Axis: paper.Y, Line: line}}}
	for range n {
		sheet.Dots = append(sheet.Dots, paper.Dot{X: rng.Int32(), Y: rng.Int32()})
	}
	return sheet
}

func TestRoaringStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := sparse.Roaring(ctx, lonelyDots(100)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
