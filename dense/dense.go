// Package dense folds a sheet on a grid of one bit a cell, 64 cells at a time.
//
// Rows are padded to whole words. A y fold ORs one row into another; an x fold
// reverses each word of one side and ORs it into the other:
//
//	column   0 1 2 3 4 5 6
//	row      # . . | # . #      fold along x=3
//	near     # . .
//	far      # . #              reversed
//	result   # . #
//
// The shorter side always goes onto the longer, so one grid serves for all folds. If the
// shorter is the near side, the result is the mirror image, and the axis is read backwards.
//
// Time and memory follow the area of the box around the dots, not their number.
package dense

import (
	"context"
	"errors"
	"fmt"

	"github.com/foldhex/foldhex/paper"
)

// DefaultMaxGrid is the usual limit on a grid's size in bytes.
const DefaultMaxGrid = 256 << 20

// ErrTooLarge is wrapped by the error for a sheet whose grid would pass the limit.
var ErrTooLarge = errors.New("too large")

// Bitset solves a sheet on a grid of at most maxGrid bytes, or refuses before allocating it.
func Bitset(ctx context.Context, sheet paper.Sheet, maxGrid int64) (paper.Answer, error) {
	if err := sheet.Validate(); err != nil {
		return paper.Answer{}, err
	}
	g := gridAround(sheet.Dots)
	if size := g.bytes(); size > maxGrid {
		return paper.Answer{}, fmt.Errorf("%w: a grid of %d by %d cells takes %d bytes, and the limit is %d; use sorted, or raise --max-grid",
			ErrTooLarge, g.x.length(), g.y.length(), size, maxGrid)
	}
	if err := g.fill(sheet.Dots); err != nil {
		return paper.Answer{}, err
	}

	var part1 int64
	for i, fold := range sheet.Folds {
		if err := ctx.Err(); err != nil {
			return paper.Answer{}, err
		}
		if fold.Axis == paper.X {
			g.foldColumns(g.x.fold(fold.Line))
		} else {
			g.foldRows(g.y.fold(fold.Line))
		}
		if i == 0 {
			part1 = g.count()
		}
	}
	return paper.NewAnswer(part1, g.dots), nil
}
