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
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/solve/memory"
	"github.com/foldhex/foldhex/internal/solve/origami/reader"
	"github.com/foldhex/foldhex/internal/solve/origami/simd"
	"github.com/foldhex/foldhex/internal/solve/scan"
	"github.com/foldhex/foldhex/paper"
)

// Options are the fields of foldhex.Solver that matter here.
type Options struct {
	Threads   int
	Kernel    string
	MaxGrid   int64
	MaxMemory int64

	kernel kernel.Kernel // set by check
	room   int64         // replaces what MaxMemory leaves for dots, so that tests can be small
}

// check chooses the kernel, or says what is wrong with the options. Every entry point calls it first.
func (o *Options) check() (err error) {
	o.kernel, err = kernel.Choose(o.Kernel)
	return cmp.Or(err, memory.Check(o.MaxMemory))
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
	small := smallSolvers.Get().(*smallSolver)
	defer smallSolvers.Put(small)
	if !reader.Format.StartsWithData(text) {
		small.decoded = scan.Decode(small.decoded, text)
		text = small.decoded
	}
	var before int
	if small.folds, before = reader.TrailingFolds(small.folds[:0], text); len(small.folds) == 0 {
		return false
	}
	// The kernels get the folds too, so that they can look ahead up to the last dot.
	rest := text
	parse := func(b *simd.Batch) (isLast bool) {
		rest = b.Parse(o.kernel, rest, reader.ParseDotLines)
		return len(rest) <= len(text)-before
	}
	if before <= usualLine*simd.SmallDots && small.solve(answer, o.kernel, small.folds, parse) {
		return true
	}

	s := newSolver(*o, small.folds)
	s.options.Threads = 1
	defer s.release()
	s.planText(new(scan.FromText(text[:before])))
	var err error
	*answer, err = s.solve(context.Background(), func() error {
		rest = text
		for w, isLast := s.workers[0], false; !isLast; w.fold() {
			if isLast = parse(&w.batch); len(w.batch.Dots()) == 0 {
				return errWrongGuess
			}
		}
		return nil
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
	if int64(len(tail)) == source.Size() && ctx.Err() == nil && solveShort(&answer, tail, &o) {
		source.Report(source.Size())
		return answer, nil
	}
	if folds, before := reader.TrailingFolds(nil, tail); len(folds) > 0 && endsInDigit(tail[:before]) {
		dots := source.Head(source.Size() - int64(len(tail)-before))
		if answer, err = rereadAndSolve(ctx, dots, folds, o); err == nil {
			source.Report(source.Size())
		}
		if !errors.Is(err, errWrongGuess) {
			return answer, err
		}
		// The general reader finds the first error without keeping the dots before it.
		if _, err := reader.Dots(ctx, source, func([]paper.Dot) {}); err != nil {
			return paper.Answer{}, err
		}
	}
	return keepAndSolve(ctx, source, o)
}

// endsInDigit reports whether a dot stands before the folds of a tail. If none does,
// what looks like the first fold may be the end of another line, or of text in another encoding.
func endsInDigit(text []byte) bool {
	text = bytes.TrimRight(text, scan.Separators+"\r\n")
	return len(text) > 0 && text[len(text)-1]-'0' <= 9
}

// rereadAndSolve reads the text before the folds once a pass. That should hold only dots, whose order does not matter.
func rereadAndSolve(ctx context.Context, dots *scan.Source, folds []paper.Fold, o Options) (paper.Answer, error) {
	s := newSolver(o, folds)
	defer s.release()
	s.planText(dots)
	return s.solve(ctx, func() error {
		grammar, err := s.read(ctx, dots, reader.Pass{Threads: s.threads}, foldBatch)
		_, hasFault := errors.AsType[*scan.SyntaxError](err)
		if hasFault || err == nil && !grammar.HasOnlyDots() {
			return errWrongGuess
		}
		return err
	})
}

func foldBatch(w *worker) error {
	w.fold()
	return nil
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
