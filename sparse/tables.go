package sparse

import (
	"context"
	"slices"

	"github.com/foldhex/foldhex/internal/bounds"
	"github.com/foldhex/foldhex/paper"
)

// tableRoom is the most entries that tables may have if they are to pay for n keys, and stay in the cache.
func tableRoom(n int) int { return min(4*n, 1<<16) }

// foldKeys replaces the keys of dots in box with their keys after the folds, and returns their new box.
//
// A fold changes one coordinate and ignores the other, so all folds together are one function
// of x and one of y. Where space has room for both as tables, a dot costs two look-ups however
// many folds there are (BenchmarkTrickTables). A wider sheet is first made narrow enough.
func foldKeys[K key](
	ctx context.Context, keys []K, box bounds.Box, folds []paper.Fold, space []K,
) (bounds.Box, error) {
	if tablesSize(box, box.After(folds...)) > int64(len(space)) {
		box = wrap(keys, box, folds)
	}
	return narrowAndLookUp(ctx, keys, box, folds, space)
}

// wrap moves each key into the first period of the pattern that halving folds make, and returns that box.
// One remainder on each axis then does the work of many folds (BenchmarkTrickWrap).
func wrap[K key](keys []K, box bounds.Box, folds []paper.Fold) bounds.Box {
	period := bounds.Box{
		X: box.X.FirstPeriod(bounds.Lines(folds, paper.X)),
		Y: box.Y.FirstPeriod(bounds.Lines(folds, paper.Y)),
	}
	if period == box {
		return box
	}
	fromBits, toBits := layoutOf(box).xBits&63, layoutOf(period).xBits&63
	width, height := uint32(period.X.Length()), uint32(period.Y.Length())
	for i, k := range keys {
		x, y := uint32(k&(1<<fromBits-1)), uint32(k>>fromBits)
		keys[i] = K(y%height)<<toBits | K(x%width)
	}
	return period
}

// narrowAndLookUp folds by arithmetic until the tables fit in space, and looks up the other folds.
func narrowAndLookUp[K key](
	ctx context.Context, keys []K, box bounds.Box, folds []paper.Fold, space []K,
) (bounds.Box, error) {
	narrow, last := box, box.After(folds...)
	var wide []paper.Fold
	for ; len(folds) > 0 && tablesSize(narrow, last) > int64(len(space)); folds = folds[1:] {
		if next := narrow.After(folds[0]); next != narrow { // Most folds lie past a box that was wrapped.
			wide, narrow = append(wide, folds[0]), next
		}
	}
	const keysPerCheck = 1 << 14
	for part := range slices.Chunk(keys, keysPerCheck) {
		if len(wide) > 0 && ctx.Err() == nil {
			foldByArithmetic(part, box, wide)
		}
	}
	if err := ctx.Err(); err != nil || narrow == last {
		return last, err
	}
	xSpace, ySpace := space, space[tableSize(narrow.X, last.X):]
	xs := fillTable(xSpace, narrow.X, last.X, bounds.Lines(folds, paper.X), 0)
	ys := fillTable(ySpace, narrow.Y, last.Y, bounds.Lines(folds, paper.Y), layoutOf(last).xBits)
	foldByTable(keys, layoutOf(narrow).xBits, xs, ys)
	return last, nil
}

func foldByArithmetic[K key](keys []K, box bounds.Box, folds []paper.Fold) {
	from, to := layoutOf(box), layoutOf(box.After(folds...))
	xLines, yLines := bounds.Lines(folds, paper.X), bounds.Lines(folds, paper.Y)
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

func foldByTable[K key](keys []K, xBits uint8, xs, ys []K) {
	mask := uint64(1)<<xBits - 1
	for i, k := range keys {
		x, y := uint64(k)&mask, uint64(k)>>(xBits&63)
		keys[i] = ys[y] | xs[x]
	}
}

// tableSize counts the coordinates that a span covers on its way to last: folds only move dots down.
func tableSize(s, last bounds.Span) int64 { return int64(s.High) - int64(last.Low) + 1 }

func tablesSize(box, last bounds.Box) int64 {
	return tableSize(box.X, last.X) + tableSize(box.Y, last.Y)
}

// fillTable returns, for each coordinate of s, its place in last after the folds along lines,
// shifted to where a key holds it.
func fillTable[K key](space []K, s, last bounds.Span, lines []int32, shift uint8) []K {
	table := space[:tableSize(s, last)]
	for i := range min(len(table), int(last.Length())) {
		table[i] = K(i) << shift
	}
	unfold(table, last.Low, s, lines)
	return table[s.Low-last.Low:]
}

// unfold extends a table, whose entry 0 is for the coordinate origin, from the span after the folds to s.
// As paper is opened, the last fold comes first, and each copies a mirror image past its line:
//
//	after the folds    0 1 2
//	before x=2         0 1 2 1
//	before x=3         0 1 2 1 2 1 0
func unfold[K key](table []K, origin int32, s bounds.Span, lines []int32) {
	if len(lines) == 0 {
		return
	}
	line := lines[0]
	unfold(table, origin, s.After(line), lines[1:])
	if line < s.High {
		flap := table[max(line+1, s.Low)-origin : s.High-origin+1]
		copy(flap, table[2*line-s.High-origin:])
		slices.Reverse(flap)
	}
}
