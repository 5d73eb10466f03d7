package sparse

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/RoaringBitmap/roaring/v2"
	"github.com/RoaringBitmap/roaring/v2/roaring64"

	"github.com/foldhex/foldhex/internal/solve/bounds"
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
type bitmap[K key] interface {
	AddMany([]K)
	GetCardinality() uint64
}

// foldBitmaps solves a sheet whose dots lie in box after the first fold.
func foldBitmaps[K key, B bitmap[K]](ctx context.Context, sheet paper.Sheet, box bounds.Box,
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
	set := newBitmap()
	addAll(set, squaresOf(box), len(sheet.Dots), afterFirstFold[K](ctx, sheet, box))
	part1 := set.GetCardinality()

	last := box.After(sheet.Folds[1:]...)
	if last != box { // Otherwise no later fold moves a dot.
		batches := afterFolds[K](ctx, dotsOf(set, box), int(part1), box, sheet.Folds[1:])
		set = newBitmap()
		addAll(set, squaresOf(last), int(part1), batches)
	}
	if err := ctx.Err(); err != nil {
		return paper.Answer{}, err
	}
	return paper.NewAnswer(int64(part1), dotsOf(set, last)), nil
}

// keysPerBatch bounds the memory that is needed besides the bitmaps.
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
			if foldKeys(ctx, batch, box, folds) != nil {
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

// addAll adds n keys to set.
//
// The library keeps its containers in a sorted slice, and a new one moves all that follow it.
// In random order that is quadratic, so keys that need many containers are sorted first.
func addAll[K key](set bitmap[K], s squares, n int, batches iter.Seq[[]K]) {
	// With this many containers, moving them costs about as much as sorting n keys.
	limit := int(16 * math.Sqrt(float64(n)))
	if 1<<(s.keyBits()-2*sideBits) <= int64(limit) || !moreSquaresThan(limit, batches) {
		for batch := range batches {
			set.AddMany(batch)
		}
		return
	}
	keys := make([]K, 0, n)
	for batch := range batches {
		keys = append(keys, batch...)
	}
	if !slices.IsSorted(keys) {
		keys, _ = sortDistinct(keys, make([]K, len(keys)), s.keyBits())
	}
	set.AddMany(keys)
}

func moreSquaresThan[K key](limit int, batches iter.Seq[[]K]) bool {
	seen := map[K]struct{}{}
	for batch := range batches {
		for i, k := range batch {
			if square := k >> (2 * sideBits); i == 0 || square != batch[i-1]>>(2*sideBits) {
				if seen[square] = struct{}{}; len(seen) > limit {
					return true
				}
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
