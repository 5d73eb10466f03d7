package sparse

import (
	"context"
	"slices"
	"testing"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/bounds"
	"github.com/foldhex/foldhex/internal/testutil/testsheet"
	"github.com/foldhex/foldhex/paper"
)

// Each benchmark here times a whole solver with and without one trick, on the kind of sheet that the trick is for.
// A trick that gains less than a fifth should go.
var (
	realSize  = inputs.FoldRecipe{Shape: "puzzle", Dots: 1000}
	large     = inputs.FoldRecipe{Shape: "puzzle", Dots: 1e7}
	wide      = inputs.FoldRecipe{Shape: "sparse", Dots: 10_000}
	largeWide = inputs.FoldRecipe{Shape: "sparse", Dots: 1e7}
)

func BenchmarkTrickDigits(b *testing.B) {
	testsheet.Trick(b, realSize, Radix, withDistinct(func(keys, _ []uint32, _ layout) []uint32 {
		slices.Sort(keys)
		return compact(keys)
	}))
}

func BenchmarkTrickTwoDigits(b *testing.B) {
	testsheet.Trick(b, wide, Radix, withDistinct(func(keys, spare []uint64, l layout) []uint64 {
		if l.keyBits() <= maxDigitBits {
			return tickOff(keys, l.keyBits())
		}
		var counts [maxBuckets]int
		for shift := 0; shift < l.keyBits(); shift += 2 * maxDigitBits {
			sortByDigit(spare, keys, counts[:], newDigit(shift, maxDigitBits))
			sortByDigit(keys, spare[:len(keys)], counts[:], newDigit(shift+maxDigitBits, maxDigitBits))
		}
		return compact(keys)
	}))
}

func BenchmarkTrickNarrowCounts(b *testing.B) {
	testsheet.Trick(b, realSize, Radix, withDistinct(func(keys, spare []uint32, l layout) []uint32 {
		if l.keyBits() <= maxDigitBits {
			return tickOff(keys, l.keyBits())
		}
		sortKeys[int](keys, spare, l.keyBits())
		return compact(keys)
	}))
}

func BenchmarkTrickSplit(b *testing.B) {
	testsheet.Trick(b, largeWide, Radix, withDistinct(func(keys, spare []uint64, l layout) []uint64 {
		if l.keyBits() <= maxDigitBits {
			return tickOff(keys, l.keyBits())
		}
		sortKeys[int](keys, spare, l.keyBits())
		return compact(keys)
	}))
}

func BenchmarkTrickTickOff(b *testing.B) {
	crowded := inputs.FoldRecipe{Dots: 50_000}
	testsheet.Trick(b, crowded, Radix, withDistinct(func(keys, spare []uint32, l layout) []uint32 {
		sortKeys[uint16](keys, spare, l.keyBits())
		return compact(keys)
	}))
}

func BenchmarkTrickCompact(b *testing.B) {
	repeating := inputs.FoldRecipe{Dots: 1000, Repeat: 0.5}
	testsheet.Trick(b, repeating, Radix, withDistinct(func(keys, spare []uint32, l layout) []uint32 {
		if l.keyBits() <= maxDigitBits {
			return tickOff(keys, l.keyBits())
		}
		sortKeys[uint16](keys, spare, l.keyBits())
		return slices.Compact(keys)
	}))
}

func BenchmarkTrickNarrowKeys(b *testing.B) {
	testsheet.Trick(b, large, Radix, withDistinct(radixDistinct[uint64]))
}

func BenchmarkTrickRoomySlots(b *testing.B) {
	testsheet.Trick(b, realSize, HashSet, withDistinct(func(keys, spare []uint32, l layout) []uint32 {
		slots := spare[:2*min(len(keys), 1<<l.keyBits())]
		clear(slots)
		return insertAll(slots, keys, 1)
	}))
}

func BenchmarkTrickAddInOrder(b *testing.B) {
	recipe := inputs.FoldRecipe{Shape: "dense", Dots: 100_000, Area: 1e8}
	testsheet.Trick(b, recipe, Roaring, withDistinct(func(keys, _ []uint32, l layout) []uint32 {
		set, s := roaring.New(), squaresOf(l)
		for _, k := range keys {
			set.Add(uint32(s.pack(l.unpack(uint64(k)))))
		}
		keys = keys[:0]
		for k := range roaring.Values(set) {
			keys = append(keys, uint32(l.pack(s.unpack(uint64(k)))))
		}
		return keys
	}))
}

func BenchmarkTrickReuseKeys(b *testing.B) {
	testsheet.Trick(b, realSize, Radix, func(ctx context.Context, sheet paper.Sheet) (paper.Answer, error) {
		buffers.Get()
		return Radix(ctx, sheet)
	})
}

func BenchmarkTrickTables(b *testing.B) {
	testsheet.Trick(b, realSize, Radix, withFolding(
		func(ctx context.Context, keys []uint32, box bounds.Box, folds []paper.Fold, _ []uint32) (bounds.Box, error) {
			foldByArithmetic(keys, box, folds)
			return box.After(folds...), ctx.Err()
		}))
}

func BenchmarkTrickWrap(b *testing.B) {
	testsheet.Trick(b, wide, Radix, withFolding(narrowAndLookUp[uint64]))
}

// withDistinct is Radix with another way to drop repeats.
func withDistinct[K key](distinct distinctFunc[K]) testsheet.Solver {
	return func(ctx context.Context, sheet paper.Sheet) (paper.Answer, error) {
		box, _ := bounds.Of(sheet)
		return solveWithKeys(ctx, sheet, box.After(sheet.Folds[0]), distinct, len(sheet.Dots))
	}
}

// withFolding is Radix with another function in place of foldKeys.
func withFolding[K key](
	fold func(context.Context, []K, bounds.Box, []paper.Fold, []K) (bounds.Box, error),
) testsheet.Solver {
	return func(ctx context.Context, sheet paper.Sheet) (paper.Answer, error) {
		box, _ := bounds.Of(sheet)
		box = box.After(sheet.Folds[0])
		n := len(sheet.Dots)
		buffer := takeBuffer[K](n + max(n, tableRoom(n)))
		defer buffers.Put(buffer)
		keys, spare := (*buffer)[:n], (*buffer)[n:]

		foldAndPack(keys, sheet.Dots, sheet.Folds[0], layoutOf(box))
		keys = radixDistinct(keys, spare, layoutOf(box))
		last, err := fold(ctx, keys, box, sheet.Folds[1:], spare[:tableRoom(len(keys))])
		return paper.NewAnswer(int64(len(keys)),
			dotsOf(radixDistinct(keys, spare, layoutOf(last)), layoutOf(last))), err
	}
}
