// Package auto is the tuned origami solver.
//
// Folds act on each dot alone, so no dot has to wait for the others. The folds stand at the
// end of the input: with those read first, each parsed batch goes straight through them.
//
//	text ─▶ batch ─▶ first fold ─┬─▶ later folds ─▶ canvas, or a second set: the picture
//	                             └─▶ set: its size is part 1
//
// A set is a bit grid where the dots are dense enough, and hashed keys elsewhere.
// The canvas is a byte a cell. All are sized from a sample, and no guess affects the answer:
// a dot that misses its grid or the canvas becomes a key.
//
// One pass is enough unless the keys outgrow the memory limit. Then each pass
// counts only the keys whose hash lies in one range, and the counts add up.
package auto

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/solve/memory"
	"github.com/foldhex/foldhex/internal/solve/origami/reader"
	"github.com/foldhex/foldhex/internal/solve/scan"
	"github.com/foldhex/foldhex/paper"
)

// Options are the fields of foldhex.Solver that matter here.
type Options struct {
	Threads   int
	Kernel    string
	MaxGrid   int64
	MaxMemory int64
	Note      func(string)

	kernel kernel.Kernel // set by check
	room   int64         // replaces what MaxMemory leaves for dots, so that tests can be small
}

// check chooses the kernel, or says what is wrong with the options. Every entry point calls it first.
func (o *Options) check() (err error) {
	if o.kernel, err = kernel.Choose(o.Kernel); err != nil {
		return err
	}
	return memory.Check(o.MaxMemory)
}

// errWrongGuess ends an attempt that assumed too much about the text.
var errWrongGuess = errors.New("the text is not as its tail suggested")

// Text solves an input in memory. One that is short and plain costs no allocation but its answer.
func Text(text []byte, o Options) (answer paper.Answer, err error) {
	if len(text) <= scan.ChunkSize && o.check() == nil && solveShort(&answer, text, &o) {
		return answer, nil
	}
	return Source(context.Background(), new(scan.FromText(text)), o)
}

// solveShort takes only a text with nothing but dots before its folds, which leaves nothing to check.
// It declines any other, and leaves all errors to [Source].
func solveShort(answer *paper.Answer, text []byte, o *Options) (ok bool) {
	h := halvedSolvers.Get().(*halvedSolver)
	defer halvedSolvers.Put(h)
	if !reader.Format.StartsWithData(text) {
		h.decoded = scan.Decode(h.decoded, text)
		text = h.decoded
	}
	var before int
	if h.folds, before = reader.TrailingFolds(h.folds[:0], text); len(h.folds) == 0 {
		return false
	}
	if h.solve(answer, o.kernel, text, before) {
		return true
	}

	s := newSolver(*o, h.folds)
	s.options.Threads = 1
	defer s.release()
	source := scan.FromText(text)
	s.planText(&source, int64(before))
	var err error
	*answer, err = s.solve(context.Background(), func() error {
		// The kernels get the folds too, so that they can look ahead up to the last dot.
		for w, rest := s.workers[0], text; w.parse(&rest); {
			if w.fold(); len(rest) <= len(text)-before {
				return nil
			}
		}
		return errWrongGuess
	})
	return err == nil
}

// tailSize has room for the most folds that an input may have, written the usual way.
const tailSize = 32 * paper.MaxFolds

// Source solves an input of any kind and size.
func Source(ctx context.Context, source *scan.Source, o Options) (answer paper.Answer, err error) {
	if err := o.check(); err != nil {
		return answer, err
	}
	tail := source.Tail(tailSize)
	isSmallFile := source.IsFile() && int64(len(tail)) == source.Size()
	if isSmallFile && ctx.Err() == nil && solveShort(&answer, tail, &o) {
		source.Report(source.Size())
		return answer, nil
	}
	folds, before := reader.TrailingFolds(nil, tail)
	if len(folds) == 0 {
		return keepAndSolve(ctx, source, o)
	}
	dotBytes := source.Size() - int64(len(tail)-before)
	// If the tail does not show all folds, the first attempt finds them for the second.
	for range 2 {
		if answer, folds, err = rereadAndSolve(ctx, *source, dotBytes, folds, o); !errors.Is(err, errWrongGuess) {
			return answer, err
		}
		o.Note = nil
	}
	return answer, errors.New("the file changed while it was being read")
}

// rereadAndSolve reads source once a pass. It also returns the folds that it read, which should be those guessed.
func rereadAndSolve(ctx context.Context, source scan.Source, dotBytes int64, guess []paper.Fold, o Options,
) (_ paper.Answer, folds []paper.Fold, _ error) {
	s := newSolver(o, guess)
	defer s.release()
	s.planText(&source, dotBytes)
	answer, err := s.solve(ctx, func() (err error) {
		folds, err = s.read(ctx, &source, s.threads, (*worker).fold)
		if err == nil && !slices.Equal(folds, guess) {
			return errWrongGuess
		}
		return err
	})
	return answer, folds, err
}

// keepAndSolve reads source once, and keeps its dots until the folds arrive.
func keepAndSolve(ctx context.Context, source *scan.Source, o Options) (paper.Answer, error) {
	s := newSolver(o, nil)
	defer s.release()
	dots := &store{solver: s}
	defer dots.close()
	folds, err := dots.fill(ctx, source)
	if err != nil {
		return paper.Answer{}, err
	}
	return dots.solve(ctx, folds)
}

// Sheet solves a sheet that is already parsed.
func Sheet(sheet paper.Sheet, o Options) (paper.Answer, error) {
	if err := cmp.Or(sheet.Validate(), o.check()); err != nil {
		return paper.Answer{}, err
	}
	s := newSolver(o, nil)
	defer s.release()
	dots := store{solver: s, blocks: slices.Collect(slices.Chunk(sheet.Dots, slabWords))}
	return dots.solve(context.Background(), sheet.Folds)
}
