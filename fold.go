package foldhex

import (
	"bytes"
	"cmp"
	"context"
	"io"

	"github.com/foldhex/foldhex/dense"
	"github.com/foldhex/foldhex/internal/solve/impls"
	"github.com/foldhex/foldhex/internal/solve/memory"
	"github.com/foldhex/foldhex/internal/solve/origami/auto"
	"github.com/foldhex/foldhex/internal/solve/origami/reader"
	"github.com/foldhex/foldhex/internal/solve/scan"
	"github.com/foldhex/foldhex/paper"
)

// Fold solves an origami input in memory.
func (s Solver) Fold(text []byte) (paper.Answer, error) {
	if s.isAuto() && s.Progress == nil && s.Note == nil {
		return auto.Text(text, s.autoOptions())
	}
	return s.FoldReader(context.Background(), bytes.NewBuffer(text))
}

// FoldFile solves the origami input in the named file.
func (s Solver) FoldFile(ctx context.Context, name string) (paper.Answer, error) {
	return solveFile(ctx, name, s.FoldReader)
}

// FoldReader solves the origami input that r holds. Unless r is a regular file,
// the dots are kept until the folds arrive, at eight bytes each: [Auto] moves
// those that pass its memory limit to a temporary file.
func (s Solver) FoldReader(ctx context.Context, r io.Reader) (paper.Answer, error) {
	if s.isAuto() {
		return auto.Source(ctx, s.source(r), s.autoOptions())
	}
	impl, err := impls.Fold.Find(s.Impl)
	if err = cmp.Or(err, memory.Check(s.MaxMemory)); err != nil {
		return paper.Answer{}, err
	}
	return impl.Source(ctx, s.source(r), s.limits())
}

// FoldSheet solves a sheet that is already parsed.
func (s Solver) FoldSheet(sheet paper.Sheet) (paper.Answer, error) {
	if s.isAuto() {
		return auto.Sheet(sheet, s.autoOptions())
	}
	impl, err := impls.Fold.Find(s.Impl)
	if err = cmp.Or(err, memory.Check(s.MaxMemory)); err != nil {
		return paper.Answer{}, err
	}
	return impl.Sheet(context.Background(), sheet, s.limits())
}

// ReadDots parses an origami input with the general reader, and returns its folds.
// It passes the dots to each in batches, which are valid only during the call.
func (s Solver) ReadDots(ctx context.Context, r io.Reader, each func([]paper.Dot)) ([]paper.Fold, error) {
	return reader.Dots(ctx, s.source(r), each)
}

// ParseSheet parses an origami input with the general reader.
func ParseSheet(text []byte) (paper.Sheet, error) {
	source := scan.FromText(text)
	sheet, _, err := reader.Sheet(context.Background(), &source, nil, func(_, _ int64) bool { return true })
	return sheet, err
}

func (s Solver) source(r io.Reader) *scan.Source {
	source := scan.FromReader(r)
	source.Progress, source.Note = s.Progress, s.Note
	return &source
}

func (s Solver) maxGrid() int64 { return cmp.Or(s.MaxGrid, dense.DefaultMaxGrid) }

func (s Solver) limits() impls.Limits { return impls.Limits{Grid: s.maxGrid(), Memory: s.MaxMemory} }

func (s Solver) autoOptions() auto.Options {
	return auto.Options{Threads: s.Threads, Kernel: s.Kernel, MaxGrid: s.maxGrid(), MaxMemory: s.MaxMemory}
}
