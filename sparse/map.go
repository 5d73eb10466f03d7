// Package sparse folds a sheet with sets whose size follows the number of dots,
// whatever area they cover.
//
// Read [Map], [TwoMaps] and [Sorted] first: they are plain Go, and each adds one idea to the one before.
// [Radix] and [HashSet] are tuned, and each of their tricks names the benchmark that shows its worth.
package sparse

import (
	"context"
	"maps"

	"github.com/foldhex/foldhex/paper"
)

// Map solves a sheet with a hash set, folded crease by crease.
// It is the plain reference that the other implementations are checked against.
func Map(ctx context.Context, sheet paper.Sheet) (paper.Answer, error) {
	if err := sheet.Validate(); err != nil {
		return paper.Answer{}, err
	}
	dots := make(map[paper.Dot]struct{}, len(sheet.Dots))
	for _, d := range sheet.Dots {
		dots[d] = struct{}{}
	}

	var part1 int
	for i, fold := range sheet.Folds {
		if err := ctx.Err(); err != nil {
			return paper.Answer{}, err
		}
		folded := make(map[paper.Dot]struct{}, len(dots))
		for d := range dots {
			folded[fold.Apply(d)] = struct{}{}
		}
		dots = folded
		if i == 0 {
			part1 = len(dots)
		}
	}
	return paper.NewAnswer(int64(part1), maps.Keys(dots)), nil
}
