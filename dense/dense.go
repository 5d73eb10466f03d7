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
// The order of the work matters. The first fold is done on each dot as it is marked, which halves the grid
// (BenchmarkTrickFoldFirst). Folds on different axes do not affect each other, so the cheap y folds all come
// next, and leave few rows for the x folds (BenchmarkTrickRowsFirst). If the y folds each halve the sheet,
// rows a fixed distance apart end up together, so whole blocks of rows are first ORed in one long sweep.
//
// Time and memory follow the area of the box around the dots, not their number.
package dense

import (
	"context"
	"errors"
	"fmt"

	"github.com/foldhex/foldhex/internal/bounds"
	"github.com/foldhex/foldhex/paper"
)

// DefaultMaxGrid is the usual limit on a grid's size in bytes.
const DefaultMaxGrid = 256 << 20

// ErrTooLarge is wrapped by the error for a sheet whose grid would pass the limit.
var ErrTooLarge = errors.New("too large")

// Bitset solves a sheet on a grid of at most maxGrid bytes, or refuses before allocating it.
// The grid covers the box around the dots after the first fold.
func Bitset(ctx context.Context, sheet paper.Sheet, maxGrid int64) (paper.Answer, error) {
	box, err := bounds.Of(sheet)
	if err != nil {
		return paper.Answer{}, err
	}
	first, later := sheet.Folds[0], sheet.Folds[1:]
	g := newGrid(box.After(first))
	if g.bytes() > maxGrid {
		return paper.Answer{}, fmt.Errorf("%w: a grid of %d by %d cells takes %d bytes, and the limit is %d; "+
			"use radix or sorted, or raise --max-grid", ErrTooLarge, g.x.length(), g.y.length(), g.bytes(), maxGrid)
	}
	if err := g.allocate(); err != nil {
		return paper.Answer{}, err
	}
	defer pool.Put(g.cells)

	part1 := g.mark(sheet.Dots, first)
	yLines := bounds.Lines(later, paper.Y)
	g.stackRows(box.After(first).Y.FirstPeriod(yLines).Length())
	for _, line := range yLines {
		if ctx.Err() == nil {
			g.foldRows(g.y.fold(line))
		}
	}
	for _, line := range bounds.Lines(later, paper.X) {
		if ctx.Err() == nil {
			g.foldColumns(g.x.fold(line))
		}
	}
	if err := ctx.Err(); err != nil {
		return paper.Answer{}, err
	}
	return paper.NewAnswer(part1, g.dots), nil
}
