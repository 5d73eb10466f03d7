package sparse

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/foldhex/foldhex/internal/bounds"
	"github.com/foldhex/foldhex/paper"
)

const (
	// A table pays while it has at most so many entries for each key, and stays in the cache.
	maxEntriesPerKey = 4
	maxEntries       = 1 << 16
	// keysPerCheck is the number of keys that are folded between two looks at the context.
	keysPerCheck = 1 << 14
)

// foldKeys replaces the keys of dots in box with their keys in the box after the folds.
//
// A fold changes one coordinate and ignores the other, so all folds together are one function
// of x and one of y. On a narrow sheet each function is a table, and a dot costs two look-ups
// however many folds there are. A wide sheet is first made narrow. If its folds halve it, one
// remainder on each axis does that. Otherwise it is folded by arithmetic, one fold after another.
func foldKeys[K key](ctx context.Context, keys []K, box bounds.Box, folds []paper.Fold, s *scratch[K]) error {
	last := box.After(folds...)
	isWide := func(b bounds.Box) bool {
		return tableSize(b.X, last.X)+tableSize(b.Y, last.Y) > min(maxEntries, maxEntriesPerKey*int64(len(keys)))
	}
	if isWide(box) {
		period := bounds.Box{X: box.X.FirstPeriod(bounds.Lines(folds, paper.X)), Y: box.Y.FirstPeriod(bounds.Lines(folds, paper.Y))}
		if period != box {
			wrap(keys, box, period)
			box = period
		}
	}

	var lines [2][]int32 // of the folds that are done by arithmetic, by axis
	narrow := box
	for ; len(folds) > 0 && isWide(narrow); folds = folds[1:] {
		if next := narrow.After(folds[0]); next != narrow {
			lines[folds[0].Axis], narrow = append(lines[folds[0].Axis], folds[0].Line), next
		}
	}
	if len(folds) == 0 {
		narrow = last // One period may fold into a smaller box than the whole sheet does.
	}
	if narrow != box {
		for part := range slices.Chunk(keys, keysPerCheck) {
			if err := ctx.Err(); err != nil {
				return err
			}
			foldByArithmetic(part, layoutOf(box), layoutOf(narrow), lines[paper.X], lines[paper.Y])
		}
	}
	if narrow != last {
		xs := newTable(s, narrow.X, last.X, bounds.Lines(folds, paper.X), 0)
		ys := newTable(s, narrow.Y, last.Y, bounds.Lines(folds, paper.Y), layoutOf(last).xBits)
		foldByTable(keys, layoutOf(narrow).xBits, xs, ys)
	}
	return ctx.Err()
}

// wrap replaces keys in box with keys in its first period, which has the same corner.
func wrap[K key](keys []K, box, period bounds.Box) {
	xBits, row := layoutOf(box).xBits, uint64(1)<<layoutOf(period).xBits
	width, height, mask := newDivisor(period.X.Length()), newDivisor(period.Y.Length()), uint64(1)<<xBits-1
	for i, k := range keys {
		keys[i] = K(height.remainder(uint64(k)>>(xBits&63))*row + width.remainder(uint64(k)&mask))
	}
}

// A divisor finds remainders of 32-bit numbers with two multiplications, which are quicker than a division.
type divisor struct {
	value   uint64
	inverse uint64 // 1/value as a fraction of 2^64, rounded up
}

func newDivisor(value int64) divisor { return divisor{uint64(value), math.MaxUint64/uint64(value) + 1} }

// remainder multiplies the fractional part of n/value by value.
func (d divisor) remainder(n uint64) uint64 {
	whole, _ := bits.Mul64(n*d.inverse, d.value)
	return whole
}

func foldByArithmetic[K key](keys []K, from, to layout, xLines, yLines []int32) {
	for i, k := range keys {
		d := from.unpack(uint64(k))
		keys[i] = K(to.pack(paper.Dot{X: foldAlong(xLines, d.X), Y: foldAlong(yLines, d.Y)}))
	}
}

// foldAlong takes the lower of v and its mirror image, which needs 64 bits, for each line.
func foldAlong(lines []int32, v int32) int32 {
	folded := int64(v)
	for _, line := range lines {
		folded = min(folded, 2*int64(line)-folded)
	}
	return int32(folded)
}

// foldByTable is not inlined, so that its loop has the registers to itself.
//
//go:noinline
func foldByTable[K key](keys []K, xBits uint8, xs, ys []K) {
	mask := uint64(1)<<xBits - 1
	for i, k := range keys {
		keys[i] = ys[uint64(k)>>(xBits&63)] | xs[uint64(k)&mask]
	}
}

// tableSize counts the coordinates that a span covers on its way to last: folds only move dots down.
func tableSize(s, last bounds.Span) int64 { return int64(s.High) - int64(last.Low) + 1 }

// newTable returns, for each coordinate of s, its place in last after the folds along lines,
// shifted to where a key holds it.
func newTable[K key](space *scratch[K], s, last bounds.Span, lines []int32, shift uint8) []K {
	table := space.take(int(tableSize(s, last)))
	for i := range min(len(table), int(last.Length())) {
		table[i] = K(i) << shift
	}
	// If the table repeats, only its first period is worked out, and the rest is copied.
	period := s.FirstPeriod(lines)
	unfold(table, last.Low, period, lines)
	table = table[s.Low-last.Low:]
	for known := int(period.Length()); known < len(table); {
		known += copy(table[known:], table[:known])
	}
	return table
}

// unfold extends a table, whose entry 0 is for the coordinate origin, from the span after the folds
// to s. As paper is opened, the last fold comes first, and each copies a mirror image past its line:
//
//	after the folds    0 1 2
//	before x=2         0 1 2 1
//	before x=3         0 1 2 1 2 1 0
func unfold[K key](table []K, origin int32, s bounds.Span, lines []int32) {
	for len(lines) > 0 && lines[0] >= s.High {
		lines = lines[1:]
	}
	if len(lines) == 0 {
		return
	}
	line := lines[0]
	unfold(table, origin, s.After(line), lines[1:])

	flap := table[max(line+1, s.Low)-origin : s.High-origin+1]
	copy(flap, table[2*line-s.High-origin:])
	slices.Reverse(flap)
}
