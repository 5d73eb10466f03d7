package sparse

import (
	"context"
	"maps"

	"github.com/foldhex/foldhex/paper"
)

// TwoMaps solves a sheet with one map for each answer, where [Map] builds one for each fold.
// Dots that have met stay together, so their repeats can be dropped at the end.
func TwoMaps(ctx context.Context, sheet paper.Sheet) (paper.Answer, error) {
	if err := sheet.Validate(); err != nil {
		return paper.Answer{}, err
	}
	first := make(map[paper.Dot]struct{}, len(sheet.Dots))
	for _, d := range sheet.Dots {
		first[sheet.Folds[0].Apply(d)] = struct{}{}
	}

	last := map[paper.Dot]struct{}{}
	for d := range first {
		if err := ctx.Err(); err != nil {
			return paper.Answer{}, err
		}

		for _, fold := range sheet.Folds[1:] {
			d = fold.Apply(d)
		}
		last[d] = struct{}{}
	}
	return paper.NewAnswer(int64(len(first)), maps.Keys(last)), nil
}
