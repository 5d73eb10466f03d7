package sparse

import (
	"context"
	"slices"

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
	s := newScratch[K]()
	defer s.release()
	sorter := sorter[K]{scratch: s, maxKeys: len(sheet.Dots)}
	keys, l := s.take(len(sheet.Dots)), layoutOf(box)
	if len(keys) <= cachedKeys || l.keyBits() <= maxDigitBits {
		keys = sorter.distinct(foldAndPack(keys, sheet.Dots, sheet.Folds[0], l), l.keyBits())
	} else {
		// Folding every dot twice is cheaper than the memory for a second copy of the keys.
		batch := s.take(1024)
		keys = sorter.distinctOfMany(keys, l.keyBits(), func(yield func([]K) bool) {
			for dots := range slices.Chunk(sheet.Dots, len(batch)) {
				if !yield(foldAndPack(batch, dots, sheet.Folds[0], l)) {
					return
				}
			}
		})
	}
	return finish(ctx, keys, box, sheet.Folds[1:], s, sorter.distinct)
}
