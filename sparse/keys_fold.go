package sparse

import (
	"context"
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
// however many folds there are. A wide sheet is first folded by arithmetic until it is narrow.
func foldKeys[K key](ctx context.Context, keys []K, box bounds.Box, folds []paper.Fold, s *scratch[K]) error {
	last := box.After(folds...)
	limit := min(maxEntries, maxEntriesPerKey*int64(len(keys)))

	var lines [2][]int32 // of the folds that are done by arithmetic, by axis
	narrow := box
	for ; len(folds) > 0 && tableSize(narrow.X, last.X)+tableSize(narrow.Y, last.Y) > limit; folds = folds[1:] {
		if next := narrow.After(folds[0]); next != narrow {
			lines[folds[0].Axis], narrow = append(lines[folds[0].Axis], folds[0].Line), next
		}
	}
	if narrow != box {
		xs, ys := newCreases(box.X, lines[paper.X]), newCreases(box.Y, lines[paper.Y])
		for part := range slices.Chunk(keys, keysPerCheck) {
			if err := ctx.Err(); err != nil {
				return err
			}
			foldByArithmetic(part, layoutOf(box), layoutOf(narrow), xs, ys)
		}
	}
	if narrow != last {
		xs := newTable(s, narrow.X, last.X, bounds.Lines(folds, paper.X), 0)
		ys := newTable(s, narrow.Y, last.Y, bounds.Lines(folds, paper.Y), layoutOf(last).xBits)
		foldByTable(keys, layoutOf(narrow).xBits, xs, ys)
	}
	return ctx.Err()
}

func foldByArithmetic[K key](keys []K, from, to layout, xs, ys creases) {
	for i, k := range keys {
		d := from.unpack(uint64(k))
		keys[i] = K(to.pack(paper.Dot{X: xs.fold(d.X), Y: ys.fold(d.Y)}))
	}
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
	for i := range int(last.High-last.Low) + 1 {
		table[i] = K(i) << shift
	}
	// If the table repeats, only its first period is worked out, and the rest is copied.
	size := s.High - s.Low + 1
	if period, _ := s.Period(lines); period > 0 {
		size = int32(min(int64(size), period))
	}
	unfold(table, last.Low, bounds.Span{Low: s.Low, High: s.Low + size - 1}, lines)
	table = table[s.Low-last.Low:]
	for known := int(size); known < len(table); {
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
