package dense_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/foldhex/foldhex/dense"
	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/testutil/testsheet"
	"github.com/foldhex/foldhex/paper"
	"github.com/foldhex/foldhex/sparse"
)

// BenchmarkGrid times the grid beside a list of keys, on a sheet like a real input.
func BenchmarkGrid(b *testing.B) {
	besideRadix(b, "shape=puzzle/dots=1000", inputs.FoldRecipe{Dots: 1000})
}

// BenchmarkArea shows that the grid's time follows the area, and the list's does not.
func BenchmarkArea(b *testing.B) {
	for area := int64(1e5); area <= 1e9; area *= 10 {
		besideRadix(b, fmt.Sprintf("dots=1000/area=%d", area),
			inputs.FoldRecipe{Shape: "dense", Dots: 1000, Area: area})
	}
}

func besideRadix(b *testing.B, name string, recipe inputs.FoldRecipe) {
	testsheet.Run(b, name+"/impl=radix", recipe, sparse.Radix)
	testsheet.Run(b, name+"/impl=bitset", recipe, func(ctx context.Context, sheet paper.Sheet) (paper.Answer, error) {
		return dense.Bitset(ctx, sheet, dense.DefaultMaxGrid)
	})
}
