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

func read(ctx context.Context, source *scan.Source, k kernel.Kernel, note func(string), take taker,
) ([]paper.Fold, error) {
	const typicalFolds = 16
	batch := batches.Get().(*simd.Batch)
	defer batches.Put(batch)
	grammar := Grammar{Note: note, Folds: make([]paper.Fold, 0, typicalFolds)}
	unread := source.Size() // These bytes follow the current chunk, unless the source is a stream.

	err := scan.Each(ctx, source, Format, func(chunk []byte) error {
		unread -= int64(len(chunk))
		rest, tookDots := grammar.SkipTitles(chunk), false
		for len(grammar.Folds) == 0 && len(rest) > 0 {
			before := len(rest)
			rest = batch.Parse(k, rest, ParseDotLines)
			dots := batch.Dots()
			if len(dots) == 0 {
				break
			}
			tookDots = true

			following := int64(-1)
			if source.Size() >= 0 {
				following = (max(0, unread) + int64(len(rest))) * int64(len(dots)) / int64(before-len(rest))
			}
			if err := take(dots, following); err != nil {
				return err
			}
		}
		return grammar.Continue(chunk, rest, tookDots)
	})
	if err == nil {
		err = grammar.End()
	}
	if err != nil {
		return nil, err
	}
	return grammar.Folds, nil
}
