// Package dense folds a sheet on a grid of one bit a cell, 64 cells at a time.
//
// Rows are padded to whole words. Folding rows ORs one into another. Folding columns
// reverses each word of one side and ORs it into the other:
//
//	column   0 1 2 3 4 5 6
//	row      # . . | # . #      fold along column 3
//	near     # . .
//	far      # . #              reversed
//	result   # . #
//
// The shorter side always goes onto the longer, so one grid serves for all folds. If the
// shorter is the near side, the result is the mirror image, and the axis is read backwards.
//
// Rows fold much more cheaply than columns. So a sheet whose first fold is on x is stored
// transposed, and since folds on different axes may be done in any order, all later
// row folds come before any column fold, which then finds few rows left.
//
// Time and memory follow the area of the box around the dots, not their number.
package dense

import (
	"context"
	"errors"
	"fmt"

	"github.com/foldhex/foldhex/internal/solve/bounds"
	"github.com/foldhex/foldhex/paper"
)

// DefaultMaxGrid is the usual limit on a grid's size in bytes.
const DefaultMaxGrid = 256 << 20

// ErrTooLarge is wrapped by the error for a sheet whose grid would pass the limit.
var ErrTooLarge = errors.New("too large")

// Bitset solves a sheet on a grid of at most maxGrid bytes, or refuses before allocating it.
func Bitset(ctx context.Context, sheet paper.Sheet, maxGrid int64) (paper.Answer, error) {
	box, err := bounds.Of(sheet)
	if err != nil {
		return paper.Answer{}, err
	}
	first, later := sheet.Folds[0], sheet.Folds[1:]
	g := newGrid(box, paper.Y)
	if g.bytes() > maxGrid {
		return paper.Answer{}, fmt.Errorf("%w: a grid of %d by %d cells takes %d bytes, and the limit is %d; use sorted, or raise --max-grid",
			ErrTooLarge, g.columns.length(), g.rows.length(), g.bytes(), maxGrid)
	}
	// Transposed, a sheet of few rows would be mostly padding.
	if best := newGrid(box, first.Axis); best.bytes() <= min(maxGrid, g.bytes()+g.bytes()/4) {
		g = best
	}
	if err := g.allocate(); err != nil {
		return paper.Answer{}, err
	}
	defer g.release()

	g.mark(sheet.Dots)
	g.fold(first)
	part1 := g.count()
	for _, rows := range [...]bool{true, false} {
		for _, fold := range later {
			if (fold.Axis == g.rowAxis) == rows && ctx.Err() == nil {
				g.fold(fold)
			}
		}
	}
	if err := ctx.Err(); err != nil {
		return paper.Answer{}, err
	}
	return paper.NewAnswer(part1, g.dots), nil
}
