package sparse

import (
	"context"
	"slices"

	"github.com/foldhex/foldhex/paper"
)

// Sorted solves a sheet as [TwoMaps] does, with a sorted slice in place of each map.
// A dot becomes one integer. Dots that meet have equal keys, and sorting makes them neighbours.
func Sorted(ctx context.Context, sheet paper.Sheet) (paper.Answer, error) {
	if err := sheet.Validate(); err != nil {
		return paper.Answer{}, err
	}

	keys := make([]uint64, len(sheet.Dots))
	for i, d := range sheet.Dots {
		keys[i] = pack(sheet.Folds[0].Apply(d))
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)

	part1 := int64(len(keys))
	for _, fold := range sheet.Folds[1:] {
		if err := ctx.Err(); err != nil {
			return paper.Answer{}, err
		}
		for i, k := range keys {
			keys[i] = pack(fold.Apply(unpack(k)))
		}
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)

	dots := make([]paper.Dot, len(keys))
	for i, k := range keys {
		dots[i] = unpack(k)
	}
	return paper.NewAnswer(part1, slices.Values(dots)), nil
}

func pack(d paper.Dot) uint64 { return uint64(uint32(d.Y))<<32 | uint64(uint32(d.X)) }

func unpack(k uint64) paper.Dot { return paper.Dot{X: int32(k), Y: int32(k >> 32)} }
