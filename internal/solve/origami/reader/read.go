// Package reader is the general reader of origami inputs. It defines their grammar and words their errors.
//
// [Dots] and [Sheet] read a whole input on one thread, for the readable implementations. The kernels of
// package simd take the dots in the common form, and only lines on which they agree with the [Grammar].
package reader

import (
	"context"
	"sync"

	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/solve/origami/simd"
	"github.com/foldhex/foldhex/internal/solve/scan"
	"github.com/foldhex/foldhex/paper"
)

var (
	fastest = kernel.Available()[0]
	batches = sync.Pool{New: func() any { return new(simd.Batch) }}
)

// Dots parses a whole input and returns its folds. It passes the dots
// to each in batches, which are valid only during the call.
func Dots(ctx context.Context, source *scan.Source, note func(string), each func([]paper.Dot)) ([]paper.Fold, error) {
	return read(ctx, source, fastest, note, func(dots []paper.Dot, _ int64) error {
		each(dots)
		return nil
	})
}

// A taker is given each batch of dots, and a guess at how many will follow, which is
// negative for a stream. Its error ends the reading.
type taker func(dots []paper.Dot, following int64) error

func read(ctx context.Context, source *scan.Source, k kernel.Kernel, note func(string), take taker) ([]paper.Fold, error) {
	const usualFolds = 16
	r := &sheetReader{kernel: k, batch: batches.Get().(*simd.Batch), take: take, size: source.Size()}
	defer batches.Put(r.batch)
	r.Note, r.Folds = note, make([]paper.Fold, 0, usualFolds)

	err := scan.Run(ctx, source, Format, r)
	if r.refusal != nil {
		err = r.refusal
	} else if err == nil {
		err = r.End()
	}
	if err != nil {
		return nil, err
	}
	return r.Folds, nil
}

// A reader is both the job and its only worker.
type sheetReader struct {
	Grammar
	kernel  kernel.Kernel
	batch   *simd.Batch
	take    taker
	refusal error // from take

	size, offset int64 // The input's length or -1, and where the latest chunk ends.
}

func (r *sheetReader) NewWorker(bool) scan.Worker { return r }
func (r *sheetReader) Threads() int               { return 1 }
func (r *sheetReader) Prepare([]byte)             {}
func (r *sheetReader) Finish()                    {}

func (r *sheetReader) Commit(chunk []byte) *scan.Fault {
	r.offset += int64(len(chunk))
	rest, tookDots := r.SkipTitles(chunk), false
	for len(r.Folds) == 0 && len(rest) > 0 {
		before := len(rest)
		rest = r.batch.Parse(r.kernel, rest, ParseDotLines)
		dots := r.batch.Dots()
		if len(dots) == 0 {
			break
		}
		tookDots = true

		following := int64(-1)
		if r.size >= 0 {
			unread := max(0, r.size-r.offset) + int64(len(rest))
			following = unread * int64(len(dots)) / int64(before-len(rest))
		}
		if r.refusal = r.take(dots, following); r.refusal != nil {
			return new(scan.Fault) // Only a fault stops the run; read reports the refusal in its place.
		}
	}
	return r.Continue(chunk, rest, tookDots)
}
