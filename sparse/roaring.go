package sparse

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/RoaringBitmap/roaring/v2"
	"github.com/RoaringBitmap/roaring/v2/roaring64"

	"github.com/foldhex/foldhex/internal/bounds"
	"github.com/foldhex/foldhex/paper"
)

// Roaring solves a sheet with compressed bitmaps.
//
// A roaring bitmap keeps the values that share their high bits in one container of 65,536:
// a sorted array while they are few, and a plain bitmap once they are many. Here a container
// is a square of 256 by 256 cells, so that dots that are near on either axis share one:
//
//	dot      300,5      301,7      9,600
//	square   1,0        1,0        0,2
//	cell     44,5       45,7       9,88
//
// Empty squares cost nothing, a full one a bit a cell, and a dot in a group about two bytes.
// A dot that is alone pays for a whole container, which is far more than in a hash set.
//
// The library cannot reflect a bitmap, so dots are folded before they are added. Like [Sorted],
// it builds two sets: one after the first fold, and one after the last.
func Roaring(ctx context.Context, sheet paper.Sheet) (paper.Answer, error) {
	box, err := bounds.Of(sheet)
	if err != nil {
		return paper.Answer{}, err
	}
	// The 64-bit bitmap is a list of 32-bit ones, and so slower. No later fold widens the box.
	if box = box.After(sheet.Folds[0]); squaresOf(box).keyBits() <= 32 {
		return foldBitmaps(ctx, sheet, box, roaring.New, roaring.Values)
	}
	return foldBitmaps(ctx, sheet, box, roaring64.New, roaring64.Values)
}

// A bitmap is the library's set of either width.
type bitmap[K key, B any] interface {
	AddMany([]K)
	Or(B)
	IsEmpty() bool
	GetCardinality() uint64
}

// foldBitmaps solves a sheet whose dots lie in box after the first fold.
func foldBitmaps[K key, B bitmap[K, B]](ctx context.Context, sheet paper.Sheet, box bounds.Box,
	newBitmap func() B, values func(B) iter.Seq[K],
) (paper.Answer, error) {
	dotsOf := func(set B, box bounds.Box) iter.Seq[paper.Dot] {
		s := squaresOf(box)
		return func(yield func(paper.Dot) bool) {
			for k := range values(set) {
				if !yield(s.unpack(uint64(k))) {
					return
				}
			}
		}
	}
	set := collect(newBitmap, afterFirstFold[K](ctx, sheet, box), len(sheet.Dots), squaresOf(box).keyBits())
	part1 := set.GetCardinality()

	last := box.After(sheet.Folds[1:]...)
	if last != box { // Otherwise no later fold moves a dot.
		batches := afterFolds[K](ctx, dotsOf(set, box), int(part1), box, sheet.Folds[1:])
		set = collect(newBitmap, batches, int(part1), squaresOf(last).keyBits())
	}
	if err := ctx.Err(); err != nil {
		return paper.Answer{}, err
	}
	return paper.NewAnswer(int64(part1), dotsOf(set, last)), nil
}

// keysPerBatch keys are folded at a time, between two looks at the context.
const keysPerBatch = 1 << 14

// afterFirstFold yields the keys of the dots, folded into box, in batches until ctx is done.
func afterFirstFold[K key](ctx context.Context, sheet paper.Sheet, box bounds.Box) iter.Seq[[]K] {
	s, batch := squaresOf(box), make([]K, min(len(sheet.Dots), keysPerBatch))
	return func(yield func([]K) bool) {
		for dots := range slices.Chunk(sheet.Dots, keysPerBatch) {
			for i, d := range dots {
				batch[i] = K(s.pack(sheet.Folds[0].Apply(d)))
			}
			if ctx.Err() != nil || !yield(batch[:len(dots)]) {
				return
			}
		}
	}
}

// afterFolds does the same for n dots in box and the remaining folds.
func afterFolds[K key](ctx context.Context, dots iter.Seq[paper.Dot], n int, box bounds.Box, folds []paper.Fold) iter.Seq[[]K] {
	last := box.After(folds...)
	from, to, s := layoutOf(box), layoutOf(last), squaresOf(last)
	space := make([]K, 0, min(n, keysPerBatch))
	return func(yield func([]K) bool) {
		batch, left := space, n
		for d := range dots {
			batch, left = append(batch, K(from.pack(d))), left-1
			if len(batch) < keysPerBatch && left > 0 {
				continue
			}
			if foldKeys(ctx, batch, box, folds, nil) != nil {
				return
			}
			for i, k := range batch {
				batch[i] = K(s.pack(to.unpack(uint64(k))))
			}
			if !yield(batch) {
				return
			}
			batch = space
		}
	}
}

// collect returns the set of n keys.
//
// Adding in random order searches for the container, searches in it, and moves half of an array.
// Adding in order only appends. So a part of the keys at a time is sorted and made into a bitmap,
// and the library unites those. The sort then needs memory for only a part.
func collect[K key, B bitmap[K, B]](newBitmap func() B, batches iter.Seq[[]K], n, keyBits int) B {
	const parts = 8
	partSize := min(n, (n/parts/keysPerBatch+1)*keysPerBatch)
	// Uniting 64-bit bitmaps takes time in the square of the number of their 32-bit ones.
	// At this limit that costs about as much as the sort. Past it, all keys make one part.
	if limit := int(16 * math.Sqrt(float64(n))); partSize < n && keyBits > 32 && moreHighHalvesThan(limit, batches) {
		partSize = n
	}
	set, keys, sorter := newBitmap(), make([]K, 0, partSize), sorter[K]{maxKeys: partSize}
	for batch := range batches {
		if keys, n = append(keys, batch...), n-len(batch); len(keys) < partSize && n > 0 {
			continue
		}
		if !slices.IsSorted(keys) {
			keys = sorter.distinct(keys, keyBits)
		}
		if set.IsEmpty() {
			set.AddMany(keys)
		} else {
			part := newBitmap()
			part.AddMany(keys)
			set.Or(part)
		}
		keys = keys[:0]
	}
	return set
}

func moreHighHalvesThan[K key](limit int, batches iter.Seq[[]K]) bool {
	seen := map[uint32]struct{}{}
	for batch := range batches {
		for _, k := range batch {
			if seen[uint32(uint64(k)>>32)] = struct{}{}; len(seen) > limit {
				return true
			}
		}
	}
	return false
}

const sideBits = 8 // of a square

// squares packs the dots of a box into keys: the square's number above the cell's place in it.
type squares struct {
	corner paper.Dot
	grid   layout // of the squares
}

func squaresOf(box bounds.Box) squares {
	l := layoutOf(box)
	return squares{l.corner, layout{xBits: max(l.xBits, sideBits) - sideBits, yBits: max(l.yBits, sideBits) - sideBits}}
}

func (s squares) keyBits() int { return s.grid.keyBits() + 2*sideBits }

func (s squares) pack(d paper.Dot) uint64 {
	x, y := uint32(d.X-s.corner.X), uint32(d.Y-s.corner.Y)
	square := s.grid.pack(paper.Dot{X: int32(x >> sideBits), Y: int32(y >> sideBits)})
	return square<<(2*sideBits) | uint64(uint8(y))<<sideBits | uint64(uint8(x))
}

func (s squares) unpack(k uint64) paper.Dot {
	square := s.grid.unpack(k >> (2 * sideBits))
	return paper.Dot{
		X: s.corner.X + square.X<<sideBits + int32(uint8(k)),
		Y: s.corner.Y + square.Y<<sideBits + int32(uint8(k>>sideBits)),
	}
}
