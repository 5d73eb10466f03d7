// Package reader is the general reader of origami inputs. It defines their grammar and words their errors.
//
// [Dots] and [Sheet] read a whole input on one thread, for the readable implementations. The kernels of
// package simd take the dots in the common form, and only lines on which they agree with the [Grammar].
package reader

import (
	"cmp"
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
func Dots(ctx context.Context, source *scan.Source, each func([]paper.Dot)) ([]paper.Fold, error) {
	return read(ctx, source, fastest, func(dots []paper.Dot, _ int) error {
		each(dots)
		return nil
	})
}

// read goes through source on one thread.
func read(ctx context.Context, source *scan.Source, k kernel.Kernel, take Taker) ([]paper.Fold, error) {
	batch := batches.Get().(*simd.Batch)
	defer batches.Put(batch)
	grammar, err := Pass{Kernel: k}.Run(ctx, source, func(int) (*simd.Batch, Taker) { return batch, take })
	if err := cmp.Or(err, grammar.End()); err != nil {
		return nil, err
	}
	return grammar.Folds, nil
}

// A Taker is given each batch of dots, and the length of their lines. Its error ends the pass.
type Taker func(dots []paper.Dot, bytes int) error

// A Pass goes through an input once. Its threads take the dots side by side, and leave every other line
// to a [Grammar]. The fields are those of [scan.Job], and the kernel that parses.
type Pass struct {
	Kernel  kernel.Kernel
	Threads int
	InOrder bool
}

// Run returns the grammar that has seen all lines but the dots. It asks start for each thread's batch and taker.
func (p Pass) Run(ctx context.Context, source *scan.Source, start func(int) (*simd.Batch, Taker)) (*Grammar, error) {
	const typicalFolds = 16
	grammar, started := &Grammar{Folds: make([]paper.Fold, 0, typicalFolds)}, 0
	newWorker := func() scan.Worker {
		batch, take := start(started)
		started++
		return &chunkReader{grammar: grammar, kernel: p.Kernel, batch: batch, take: take}
	}
	return grammar, scan.Run(ctx, source, scan.Job{
		Format: Format, IsTitle: grammar.isTitle, NewWorker: newWorker, Threads: p.Threads, InOrder: p.InOrder,
	})
}

type chunkReader struct {
	grammar *Grammar
	kernel  kernel.Kernel
	batch   *simd.Batch
	take    Taker

	rest     []byte // of the chunk, after its dots
	tookDots bool
	err      error // of take
}

func (r *chunkReader) Prepare(chunk []byte) {
	for r.rest, r.tookDots = chunk, false; len(r.rest) > 0 && r.err == nil; r.tookDots = true {
		before := len(r.rest)
		if r.rest = r.batch.Parse(r.kernel, r.rest, ParseDotLines); len(r.batch.Dots()) == 0 {
			return
		}
		r.err = r.take(r.batch.Dots(), before-len(r.rest))
	}
}

func (r *chunkReader) Commit(chunk []byte) error {
	if r.err != nil {
		return r.err
	}
	return r.grammar.Continue(chunk, r.rest, r.tookDots)
}

func (r *chunkReader) Finish() {}
