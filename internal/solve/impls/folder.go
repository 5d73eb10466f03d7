package impls

import (
	"context"
	"errors"
	"fmt"

	"github.com/foldhex/foldhex/dense"
	"github.com/foldhex/foldhex/internal/bounds"
	"github.com/foldhex/foldhex/internal/solve/memory"
	"github.com/foldhex/foldhex/internal/solve/origami/reader"
	"github.com/foldhex/foldhex/internal/solve/scan"
	"github.com/foldhex/foldhex/paper"
)

// A Folder solves a parsed sheet.
type Folder struct {
	Solve func(ctx context.Context, sheet paper.Sheet, maxGrid int64) (paper.Answer, error)
	// BytesPerDot is the most memory that Solve needs besides the sheet and a grid,
	// garbage included. It decides which sheets are refused as too large.
	BytesPerDot int64
	// BytesPerSquare is needed on top for each square of 256 by 256 cells that can hold a dot.
	BytesPerSquare int64
}

// Bytes returns the most memory that Solve needs for a sheet, besides the sheet and a grid.
func (f Folder) Bytes(sheet paper.Sheet) int64 {
	dots, squares := int64(len(sheet.Dots)), int64(0)
	if f.BytesPerSquare > 0 {
		box, _ := bounds.Of(sheet) // Solve reports an invalid sheet.
		across := func(s bounds.Span) int64 { return (int64(s.High)-int64(s.Low))/256 + 1 }
		squares = min(dots, across(box.X)*across(box.Y))
	}
	return dots*f.BytesPerDot + squares*f.BytesPerSquare
}

func withoutGrid(solve func(context.Context, paper.Sheet) (paper.Answer, error)) func(context.Context, paper.Sheet, int64) (paper.Answer, error) {
	return func(ctx context.Context, sheet paper.Sheet, _ int64) (paper.Answer, error) { return solve(ctx, sheet) }
}

// Limits holds the most bytes of a grid, and of resident memory; the latter may be 0 for the default.
type Limits struct{ Grid, Memory int64 }

// answerBytes is the size of the largest answer: a picture one cell wide has a string for each cell.
const answerBytes = paper.MaxPictureCells * (16 + 2)

// Source reads an input and solves it within the limits, or refuses before it would pass them.
func (f Folder) Source(ctx context.Context, source *scan.Source, note func(string), limits Limits) (paper.Answer, error) {
	if err := memory.Check(limits.Memory); err != nil {
		return paper.Answer{}, err
	}
	budget := &memory.Budget{Max: limits.Memory}
	sheet, allocated, err := reader.Sheet(ctx, source, note, func(bytes, dots int64) bool {
		bytes += dots * f.BytesPerDot
		return bytes <= memory.Small || budget.Fits(bytes+answerBytes)
	})
	if errors.Is(err, reader.ErrNoRoom) {
		err = tooLarge(budget, "the dots need", Auto)
	}
	if err != nil {
		return paper.Answer{}, err
	}
	return f.solve(ctx, sheet, limits.Grid, budget, allocated)
}

// Sheet solves a parsed sheet within the limits, which do not count the sheet itself.
func (f Folder) Sheet(ctx context.Context, sheet paper.Sheet, limits Limits) (paper.Answer, error) {
	if err := memory.Check(limits.Memory); err != nil {
		return paper.Answer{}, err
	}
	return f.solve(ctx, sheet, limits.Grid, &memory.Budget{Max: limits.Memory}, 0)
}

// solve offers a grid whatever the dots leave of the budget.
func (f Folder) solve(ctx context.Context, sheet paper.Sheet, maxGrid int64, budget *memory.Budget, allocated int64) (paper.Answer, error) {
	used := allocated + f.Bytes(sheet)
	if used <= memory.Small {
		// A small sheet is solved without asking the system. A grid that is refused costs little.
		answer, err := f.Solve(ctx, sheet, min(maxGrid, memory.Small))
		if !errors.Is(err, dense.ErrTooLarge) {
			return answer, err
		}
	}
	room := budget.Limit() - memory.Reserve - answerBytes - used
	if room < 0 {
		return paper.Answer{}, tooLarge(budget, "the dots need", Auto)
	}
	answer, err := f.Solve(ctx, sheet, min(maxGrid, room))
	if room < maxGrid && errors.Is(err, dense.ErrTooLarge) {
		err = tooLarge(budget, "the grid needs", Auto+" or sorted")
	}
	return answer, err
}

func tooLarge(budget *memory.Budget, what, instead string) error {
	whose := "the system allows"
	if budget.Limit() == budget.Max {
		whose = "--max-memory allows"
	}
	return fmt.Errorf("%w: %s more memory than the %d MiB that %s; use %s", dense.ErrTooLarge, what, budget.Limit()>>20, whose, instead)
}
