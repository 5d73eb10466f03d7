// Package sheetread reads a whole origami input for the readable implementations.
package sheetread

import (
	"context"

	"github.com/foldhex/foldhex/internal/scan"
	"github.com/foldhex/foldhex/internal/solve/sheettext"
	"github.com/foldhex/foldhex/paper"
)

// Dots parses a whole input on one thread and returns its folds. It passes the dots
// to each in batches, which are valid only during the call.
func Dots(ctx context.Context, source *scan.Source, note func(string), each func([]paper.Dot)) ([]paper.Fold, error) {
	r := &reader{Grammar: sheettext.Grammar{Note: note}, each: each}
	if err := scan.Run(ctx, source, sheettext.Format, r); err != nil {
		return nil, err
	}
	if err := r.End(); err != nil {
		return nil, err
	}
	return r.Folds, nil
}

// A reader is both the job and its only worker.
type reader struct {
	sheettext.Grammar
	each  func([]paper.Dot)
	batch [256]paper.Dot
}

func (r *reader) NewWorker(bool) scan.Worker { return r }
func (r *reader) Threads() int               { return 1 }
func (r *reader) Prepare([]byte)             {}
func (r *reader) Finish()                    {}

func (r *reader) Commit(chunk []byte) *scan.Fault {
	rest, tookDots := r.SkipTitles(chunk), false
	for len(r.Folds) == 0 {
		var dots []paper.Dot
		if dots, rest = sheettext.Dots(r.batch[:0], rest); len(dots) == 0 {
			break
		}
		tookDots = true
		r.each(dots)
	}
	return r.Continue(chunk, rest, tookDots)
}
