package sparse

import (
	"context"
	"iter"
	"math/bits"
	"sync"

	"github.com/foldhex/foldhex/internal/bounds"
	"github.com/foldhex/foldhex/paper"
)

// A key is a dot packed into one integer. Where 32 bits are enough,
// they halve the memory that a set moves (BenchmarkTrickNarrowKeys).
type key interface{ uint32 | uint64 }

// A layout packs the dots of a box into keys: the row above the column,
// both counted from the box's corner, in as few bits as the box needs.
type layout struct {
	corner       paper.Dot
	xBits, yBits uint8
}

func layoutOf(box bounds.Box) layout {
	width := func(s bounds.Span) uint8 { return uint8(bits.Len32(uint32(s.High - s.Low))) }
	return layout{paper.Dot{X: box.X.Low, Y: box.Y.Low}, width(box.X), width(box.Y)}
}

func (l layout) keyBits() int { return int(l.xBits + l.yBits) }

// Shifts are masked, here and elsewhere, because Go otherwise adds code for one of 64 bits or more.
func (l layout) pack(d paper.Dot) uint64 {
	return uint64(uint32(d.Y-l.corner.Y))<<(l.xBits&63) | uint64(uint32(d.X-l.corner.X))
}

func (l layout) unpack(k uint64) paper.Dot {
	shift := l.xBits & 63
	return paper.Dot{X: l.corner.X + int32(k&(1<<shift-1)), Y: l.corner.Y + int32(k>>shift)}
}

// A distinctFunc drops the repeats among keys, in place and in any order. It may write to spare.
type distinctFunc[K key] func(keys, spare []K, l layout) []K

// solveWithKeys is what [Radix], [HashSet] and [Roaring] share. The sheet's dots lie in box after
// the first fold, and distinct needs room for spareSize keys.
func solveWithKeys[K key](
	ctx context.Context, sheet paper.Sheet, box bounds.Box, distinct distinctFunc[K], spareSize int,
) (paper.Answer, error) {
	n := len(sheet.Dots)
	buffer := takeBuffer[K](n + max(spareSize, tableRoom(n)))
	defer buffers.Put(buffer)
	keys, spare := (*buffer)[:n], (*buffer)[n:]

	foldAndPack(keys, sheet.Dots, sheet.Folds[0], layoutOf(box))
	keys = distinct(keys, spare, layoutOf(box))
	part1 := int64(len(keys))

	last, err := foldKeys(ctx, keys, box, sheet.Folds[1:], spare[:tableRoom(len(keys))])
	if err != nil {
		return paper.Answer{}, err
	}
	keys = distinct(keys, spare, layoutOf(last))
	return paper.NewAnswer(part1, dotsOf(keys, layoutOf(last))), nil
}

// buffers keeps the memory of one sheet for the next, whatever its size, until the collector
// finds it unused. Package dense keeps its grids in the same way (BenchmarkTrickReuseKeys).
var buffers sync.Pool // of *[]uint32 and *[]uint64

// takeBuffer returns at least n keys of any value.
func takeBuffer[K key](n int) *[]K {
	if used, ok := buffers.Get().(*[]K); ok && len(*used) >= n {
		return used
	}
	return new(make([]K, n))
}

// foldAndPack sets keys to the folded dots. Folding takes the lower of a coordinate and its mirror image.
func foldAndPack[K key](keys []K, dots []paper.Dot, fold paper.Fold, l layout) {
	twice, row := 2*int64(fold.Line), K(1)<<l.xBits
	corner := K(l.corner.Y)*row + K(l.corner.X)
	keys = keys[:len(dots)]
	if fold.Axis == paper.X {
		for i, d := range dots {
			keys[i] = K(d.Y)*row + K(min(int64(d.X), twice-int64(d.X))) - corner
		}
		return
	}
	for i, d := range dots {
		keys[i] = K(min(int64(d.Y), twice-int64(d.Y)))*row + K(d.X) - corner
	}
}

func dotsOf[K key](keys []K, l layout) iter.Seq[paper.Dot] {
	return func(yield func(paper.Dot) bool) {
		for _, k := range keys {
			if !yield(l.unpack(uint64(k))) {
				return
			}
		}
	}
}
