// Package onepass is the tuned origami solver.
//
// Folds act on each dot alone, so no dot has to wait for the others. The folds stand at the
// end of the input: with those read first, each parsed batch goes straight through them.
//
//	text ─▶ batch ─▶ first fold ─┬─▶ later folds ─▶ canvas: the picture
//	                             └─▶ set: its size is part 1
//
// The set is a bit grid where the dots are dense enough, and hashed keys elsewhere.
// The canvas is a byte a cell. Both are sized by a guess, and no guess affects the answer:
// a dot outside the grid becomes a key, and if one misses the canvas, the set is folded instead.
package onepass

import (
	"context"
	"slices"

	"github.com/foldhex/foldhex/internal/scan"
	"github.com/foldhex/foldhex/internal/solve/sheettext"
	"github.com/foldhex/foldhex/paper"
)

// Options are the fields of foldhex.Solver that matter here.
type Options struct {
	Threads int
	Kernel  string
	MaxGrid int64
	Note    func(string)
}

// Text solves an input in memory. One that is short and plain costs no allocation but its answer.
func Text(text []byte, o Options) (paper.Answer, error) {
	if len(text) <= scan.ChunkSize {
		s, err := newSolver(o)
		if err != nil {
			return paper.Answer{}, err
		}
		defer s.release()
		var before int
		if s.folds, before = sheettext.TrailingFolds(s.folds, text); len(s.folds) > 0 {
			s.size = int64(before)
			// With nothing but dots before the folds, there is nothing left to check.
			if rest := s.newWorker().takeDots(text[:before]); len(rest) == 0 && s.planned {
				return s.answer(context.Background())
			}
		}
	}
	source := scan.FromText(text)
	return Source(context.Background(), &source, o)
}

// tailSize has room for the most folds that an input may have, written the usual way.
const tailSize = 32 * paper.MaxFolds

// Source solves an input of any kind and size.
func Source(ctx context.Context, source *scan.Source, o Options) (paper.Answer, error) {
	guess, _ := sheettext.TrailingFolds(nil, source.Tail(tailSize))
	answer, folds, err := pass(ctx, source, guess, o)
	if err != nil || len(guess) == 0 || slices.Equal(guess, folds) {
		return answer, err
	}
	// The tail did not show all folds. This time, keep the dots until they have been read.
	o.Note = nil
	answer, _, err = pass(ctx, source, nil, o)
	return answer, err
}

// pass reads source once, and returns the folds that it ends with.
// The answer is for the folds guessed, or without a guess for those read.
func pass(ctx context.Context, source *scan.Source, guess []paper.Fold, o Options) (paper.Answer, []paper.Fold, error) {
	s, err := newSolver(o)
	if err != nil {
		return paper.Answer{}, nil, err
	}
	defer s.release()
	s.folds, s.size = append(s.folds, guess...), source.Size()

	job := &reading{solver: s, grammar: sheettext.Grammar{Note: o.Note}}
	if err := scan.Run(ctx, source, sheettext.Format, job); err != nil {
		return paper.Answer{}, nil, err
	}
	if err := job.grammar.End(); err != nil {
		return paper.Answer{}, nil, err
	}
	if len(guess) == 0 {
		s.folds = append(s.folds, job.grammar.Folds...)
		if err := s.takeBlocks(ctx, job.kept()); err != nil {
			return paper.Answer{}, nil, err
		}
	}
	answer, err := s.answer(ctx)
	return answer, job.grammar.Folds, err
}

// Sheet solves a sheet that is already parsed.
func Sheet(sheet paper.Sheet, o Options) (paper.Answer, error) {
	if err := sheet.Validate(); err != nil {
		return paper.Answer{}, err
	}
	s, err := newSolver(o)
	if err != nil {
		return paper.Answer{}, err
	}
	defer s.release()
	s.folds = append(s.folds, sheet.Folds...)
	ctx := context.Background()
	if err := s.takeBlocks(ctx, slices.Collect(slices.Chunk(sheet.Dots, 4096))); err != nil {
		return paper.Answer{}, err
	}
	return s.answer(ctx)
}
