package sparse_test

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/foldhex/foldhex/paper"
	"github.com/foldhex/foldhex/sparse"
)

// The sizes cover both widths of key, sorts of no, one and several passes,
// and folds by table, by arithmetic and by both.
func TestKeysAgreeWithMap(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 1500 {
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
			sheet.Dots = append(sheet.Dots,
				paper.Dot{X: int32(corner[0] + r.Int64N(size[0])), Y: int32(corner[1] + r.Int64N(size[1]))})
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
		agreeWithMap(t, sheet)
	}
}

func agreeWithMap(t *testing.T, sheet paper.Sheet) {
	t.Helper()
	want, _ := sparse.Map(t.Context(), sheet)
	for name, solve := range map[string]func(context.Context, paper.Sheet) (paper.Answer, error){
		"Radix": sparse.Radix, "HashSet": sparse.HashSet,
	} {
		if got, err := solve(t.Context(), sheet); err != nil || !got.Equal(want) {
			t.Fatalf("%s on %v: got %v, %v; want %v", name, sheet, got, err, want)
		}
	}
}

// The far corner of a box of 32 bits has the key that would wrap to the mark of a free slot.
func TestTheLargestKeyOfEachWidth(t *testing.T) {
	for _, corner := range []paper.Dot{{X: 1<<16 - 1, Y: 1<<15 - 1}, {X: 1<<16 - 1, Y: 1<<16 - 1},
		{X: paper.MaxCoordinate, Y: paper.MaxCoordinate}} {
		agreeWithMap(t, paper.Sheet{Dots: []paper.Dot{{}, corner, corner, {}},
			Folds: []paper.Fold{{Line: paper.MaxCoordinate}}})
	}
}

// The dots fill any part of a sheet whose folds halve it on both axes, and other folds may follow.
func TestHalvingFoldsOfAnyPeriod(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 600 {
		sheet := paper.Sheet{Dots: make([]paper.Dot, 1+r.IntN(1<<r.IntN(8))),
			Folds: []paper.Fold{{Line: paper.MaxCoordinate}}}
		for _, axis := range []paper.Axis{paper.X, paper.Y} {
			sizeBits := 1 + r.IntN(30)
			halvings := r.IntN(sizeBits)
			size := 2 * (1 + r.Int64N(1<<(sizeBits-halvings))) << halvings
			low := r.Int64N(size) >> r.IntN(4)
			length := 1 + r.Int64N(size-low)
			for i := range sheet.Dots {
				sheet.Dots[i] = paper.Dot{X: sheet.Dots[i].Y, Y: int32(low + r.Int64N(length))}
			}
			for range 1 + halvings {
				size /= 2
				sheet.Folds = append(sheet.Folds, paper.Fold{Axis: axis, Line: int32(size - 1)})
			}
			for range r.IntN(3) {
				sheet.Folds = append(sheet.Folds, paper.Fold{Axis: axis, Line: int32(r.Int64N(size))})
			}
		}
		agreeWithMap(t, sheet)
	}
}

// Each sheet is just inside or just outside what makes a run of folds a repeating pattern.
func TestFoldsThatNearlyHalve(t *testing.T) {
	foldNearlyInHalves(t, 41<<20-1, 1)  // by arithmetic
	foldNearlyInHalves(t, 41<<2-1, 200) // by table
}

func foldNearlyInHalves(t *testing.T, first, rows int32) {
	var halving []paper.Fold
	for line := first; line >= 40; line /= 2 {
		halving = append(halving, paper.Fold{Line: line})
	}
	for _, past := range []int32{-1, 0, 1, 2} { // how far the last dot lies past twice the first line
		for _, start := range []paper.Fold{{Axis: paper.Y, Line: 999}, {Line: 2*first + past}} {
			for _, overhang := range []int32{0, 1, 2} {
				dots := []paper.Dot{{}, {X: 40}, {X: 81, Y: 1}, {X: first, Y: 2}, {X: first + 7, Y: 3},
					{X: 2*first + past, Y: 4}}
				for y := range rows {
					dots = append(dots, paper.Dot{X: y * 7 % first, Y: y})
				}
				if start.Axis == paper.X {
					dots = append(dots, paper.Dot{X: 2*start.Line + overhang, Y: 5})
				}
				for i := range halving {
					for _, nudge := range []int32{-1, 0, 1} {
						folds := append([]paper.Fold{start}, halving...)
						folds[1+i].Line += nudge
						agreeWithMap(t, paper.Sheet{Dots: dots, Folds: folds})
					}
				}
			}
		}
	}
}
