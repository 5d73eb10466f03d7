package sparse

import (
	"context"
	"iter"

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
// The library cannot reflect a bitmap, so dots are folded before they are added. Like [TwoMaps],
// it builds two sets: one after the first fold, and one after the last.
func Roaring(ctx context.Context, sheet paper.Sheet) (paper.Answer, error) {
	box, err := bounds.Of(sheet)
	if err != nil {
		return paper.Answer{}, err
	}
	// The 64-bit bitmap is a list of 32-bit ones, and so slower. No later fold widens the box.
	box = box.After(sheet.Folds[0])
	if squaresOf(layoutOf(box)).keyBits() <= 32 {
		return solveWithKeys(ctx, sheet, box, throughBitmap(roaring.New, roaring.Values), len(sheet.Dots))
	}
	return solveWithKeys(ctx, sheet, box, throughBitmap(roaring64.New, roaring64.Values), len(sheet.Dots))
}

// throughBitmap puts keys into the library's set of either width, and reads them back.
//
// Adding in random order searches for the container, searches in it, and moves half of an array.
// Adding in order only appends, so the keys are sorted first (BenchmarkTrickAddInOrder).
func throughBitmap[K key, B interface{ AddMany([]K) }](newBitmap func() B, values func(B) iter.Seq[K]) distinctFunc[K] {
	return func(keys, spare []K, l layout) []K {
		set, s := newBitmap(), squaresOf(l)
		for i, k := range keys {
			keys[i] = K(s.pack(l.unpack(uint64(k))))
		}
		set.AddMany(sortDistinct(keys, spare, s.keyBits()))
		keys = keys[:0]
		for k := range values(set) {
			keys = append(keys, K(l.pack(s.unpack(uint64(k)))))
		}
		return keys
	}
}

const sideBits = 8 // of a square

// squares packs the dots of a box into keys: the square's number above the cell's place in it.
type squares struct {
	corner paper.Dot
	grid   layout // of the squares
}

func squaresOf(l layout) squares {
	grid := layout{xBits: max(l.xBits, sideBits) - sideBits, yBits: max(l.yBits, sideBits) - sideBits}
	return squares{l.corner, grid}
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
