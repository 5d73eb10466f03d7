package impls

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/foldhex/foldhex/dense"
	"github.com/foldhex/foldhex/internal/bounds"
	"github.com/foldhex/foldhex/internal/solve/memory"
	"github.com/foldhex/foldhex/internal/solve/origami/reader"
	"github.com/foldhex/foldhex/internal/solve/scan"
	"github.com/foldhex/foldhex/paper"
)

// A SheetSolver solves a parsed sheet. Exactly one of its functions is set.
// It must not keep the sheet's dots after it returns.
type SheetSolver struct {
	// WithSet is for an implementation whose memory follows the number of dots.
	WithSet func(ctx context.Context, sheet paper.Sheet) (paper.Answer, error)
	// WithGrid is for one that allocates only a grid, and refuses if that would pass maxGrid bytes.
	WithGrid func(ctx context.Context, sheet paper.Sheet, maxGrid int64) (paper.Answer, error)

	// BytesPerDot is the most that WithSet allocates for each dot, garbage included. It decides which
	// sheets are refused as too large, and a test checks it. If it is 0, [cautiousBytesPerDot] applies.
	BytesPerDot int64
	// BytesPerSquare is needed on top for each square of 256 by 256 cells that can hold a dot.
	BytesPerSquare int64
}

// cautiousBytesPerDot is enough for Go's map, which takes up to 31 bytes a dot.
// Three maps can be live in one collection, and the heap then doubles before the next.
const cautiousBytesPerDot = 192

func (s SheetSolver) bytesPerDot() int64 {
	if s.WithGrid != nil {
		return 0
	}
	return cmp.Or(s.BytesPerDot, cautiousBytesPerDot)
}

// Bytes returns the most memory that solving a sheet needs, besides the sheet and a grid.
func (s SheetSolver) Bytes(sheet paper.Sheet) int64 {
	dots, squares := int64(len(sheet.Dots)), int64(0)
	if s.BytesPerSquare > 0 {
		box, _ := bounds.Of(sheet) // The solver reports an invalid sheet.
		across := func(s bounds.Span) int64 { return (s.Length()-1)/256 + 1 }
		squares = min(dots, across(box.X)*across(box.Y))
	}
	return dots*s.bytesPerDot() + squares*s.BytesPerSquare
}

func (s SheetSolver) run(ctx context.Context, sheet paper.Sheet, maxGrid int64) (paper.Answer, error) {
	if s.WithGrid != nil {
		return s.WithGrid(ctx, sheet, maxGrid)
	}
	return s.WithSet(ctx, sheet)
}

// Limits holds the most bytes of a grid, and of resident memory; the latter must pass [memory.Check].
type Limits struct{ Grid, Memory int64 }

// answerBytes is the size of the largest answer: a picture one cell wide has a string for each cell.
const answerBytes = paper.MaxPictureCells * (16 + 2)

// A dotBuffer holds a small sheet, and is kept for the next.
// Collecting it as garbage would cost about as much as parsing it.
type dotBuffer [4096]paper.Dot

var buffers = sync.Pool{New: func() any { return new(dotBuffer) }}

// Source reads an input and solves it within the limits, or refuses before it would pass them.
func (s SheetSolver) Source(ctx context.Context, source *scan.Source, limits Limits) (paper.Answer, error) {
	budget := &memory.Budget{Max: limits.Memory}
	buffer := buffers.Get().(*dotBuffer)
	defer buffers.Put(buffer)
	sheet, allocated, err := reader.Sheet(ctx, source, buffer[:], func(bytes, dots int64) bool {
		bytes += dots * s.bytesPerDot()
		return bytes <= memory.Small || budget.Fits(bytes+answerBytes)
	})
	if errors.Is(err, reader.ErrNoRoom) {
		err = budget.TooLarge("the dots need", "use "+Auto)
	}
	if err != nil {
		return paper.Answer{}, err
	}
	return s.solve(ctx, sheet, limits.Grid, budget, allocated)
}

// Sheet solves a parsed sheet within the limits, which do not count the sheet itself.
func (s SheetSolver) Sheet(ctx context.Context, sheet paper.Sheet, limits Limits) (paper.Answer, error) {
	return s.solve(ctx, sheet, limits.Grid, &memory.Budget{Max: limits.Memory}, 0)
}

// solve offers a grid whatever the dots leave of the budget.
func (s SheetSolver) solve(
	ctx context.Context, sheet paper.Sheet, maxGrid int64, budget *memory.Budget, allocated int64,
) (paper.Answer, error) {
	used := allocated + s.Bytes(sheet)
	if used <= memory.Small {
		// A small sheet is solved without asking the system. A grid that is refused costs little.
		answer, err := s.run(ctx, sheet, min(maxGrid, memory.Small))
		if !errors.Is(err, dense.ErrTooLarge) {
			return answer, err
		}
	}
	room := budget.Limit() - memory.Reserve - answerBytes - used
	if room < 0 {
		return paper.Answer{}, budget.TooLarge("the dots need", "use "+Auto)
	}
	answer, err := s.run(ctx, sheet, min(maxGrid, room))
	if room < maxGrid && errors.Is(err, dense.ErrTooLarge) {
		err = budget.TooLarge("the grid needs", "use "+Auto+" or sorted")
	}
	return answer, err
}
