package sparse

import (
	"context"

	"github.com/foldhex/foldhex/internal/bounds"
	"github.com/foldhex/foldhex/paper"
)

// Sorted solves a sheet with a slice of integers that is sorted and compacted.
//
// A dot becomes one integer, its row above its column, counted from the corner of the
// box around all dots. Dots that meet then have equal keys, and sorting makes them neighbours:
//
//	dots      1,0  3,1  3,0      fold along x=2
//	folded    1,0  1,1  1,0      the box is 1 wide and 2 high
//	keys        0    1    0
//	compact     0    1
//
// Dots that have met stay together, so two sorts are enough: one after the first fold, and one
// after the last. Keys use only the bits that the box needs, which leaves the radix sort less to do.
func Sorted(ctx context.Context, sheet paper.Sheet) (paper.Answer, error) {
	box, err := bounds.Of(sheet)
	if err != nil {
		return paper.Answer{}, err
	}
	// Narrow keys halve the memory that a sort moves. No later fold widens the box.
	if box = box.After(sheet.Folds[0]); layoutOf(box).keyBits() <= 32 {
		return sorted[uint32](ctx, sheet, box)
	}
	return sorted[uint64](ctx, sheet, box)
}

// sorted solves a sheet whose dots lie in box after the first fold.
func sorted[K key](ctx context.Context, sheet paper.Sheet, box bounds.Box) (paper.Answer, error) {
	keys, spare := make([]K, len(sheet.Dots)), make([]K, len(sheet.Dots))
	foldAndPack(keys, sheet.Dots, sheet.Folds[0], layoutOf(box))
	keys, spare = sortDistinct(keys, spare, layoutOf(box).keyBits())
	part1 := int64(len(keys))

	if err := foldKeys(ctx, keys, box, sheet.Folds[1:]); err != nil {
		return paper.Answer{}, err
	}
	last := box.After(sheet.Folds[1:]...)
	l := layoutOf(last)
	if last != box { // Otherwise no later fold has moved a dot.
		keys, _ = sortDistinct(keys, spare, l.keyBits())
	}
	return paper.NewAnswer(part1, func(yield func(paper.Dot) bool) {
		for _, k := range keys {
			if !yield(l.unpack(uint64(k))) {
				return
			}
		}
	}), nil
}

// foldAndPack sets keys to those of the folded dots.
func foldAndPack[K key](keys []K, dots []paper.Dot, fold paper.Fold, l layout) {
	keys = keys[:len(dots)]
	for i, d := range dots {
		keys[i] = K(l.pack(fold.Apply(d)))
	}
}
