package sparse

import (
	"context"

	"github.com/foldhex/foldhex/internal/bounds"
	"github.com/foldhex/foldhex/paper"
)

// finish solves a sheet from its distinct keys after the first fold, which lie in box, and its later folds.
// The function distinct drops the repeats among keys of keyBits bits, and may reorder the others.
// Dots that have met stay together, so it is needed only once more, after the last fold.
func finish[K key](ctx context.Context, keys []K, box bounds.Box, folds []paper.Fold,
	s *scratch[K], distinct func(keys []K, keyBits int) []K,
) (paper.Answer, error) {
	part1 := int64(len(keys))
	if err := foldKeys(ctx, keys, box, folds, s); err != nil {
		return paper.Answer{}, err
	}
	last := box.After(folds...)
	l := layoutOf(last)
	if last != box { // Otherwise no later fold has moved a dot.
		keys = distinct(keys, l.keyBits())
	}
	return paper.NewAnswer(part1, func(yield func(paper.Dot) bool) {
		for _, k := range keys {
			if !yield(l.unpack(uint64(k))) {
				return
			}
		}
	}), nil
}

// foldAndPack returns the keys of the folded dots, in the space of keys.
//
// It is [layout.pack] of [paper.Fold.Apply], with a loop for each axis and the corner taken off in one step.
//
//go:noinline
func foldAndPack[K key](keys []K, dots []paper.Dot, fold paper.Fold, l layout) []K {
	keys = keys[:len(dots)]
	row := K(1) << l.xBits
	corner, line := K(l.corner.Y)*row+K(l.corner.X), int64(fold.Line)
	if fold.Axis == paper.X {
		for i, d := range dots {
			x := int64(d.X)
			keys[i] = K(d.Y)*row + K(min(x, 2*line-x)) - corner
		}
	} else {
		for i, d := range dots {
			y := int64(d.Y)
			keys[i] = K(min(y, 2*line-y))*row + K(d.X) - corner
		}
	}
	return keys
}
