package sparse_test

import (
	"fmt"
	"testing"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/bench"
	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/testutil/testsheet"
	"github.com/foldhex/foldhex/paper"
	"github.com/foldhex/foldhex/sparse"
)

var solvers = []struct {
	name  string
	solve testsheet.Solver
}{
	{"map", sparse.Map},
	{"twomaps", sparse.TwoMaps},
	{"sorted", sparse.Sorted},
	{"radix", sparse.Radix},
	{"hashset", sparse.HashSet},
	{"roaring", sparse.Roaring},
}

// The first sheet is like a real input, and the second is the widest that there can be.
func BenchmarkSheet(b *testing.B) {
	for _, recipe := range []inputs.FoldRecipe{{Shape: "puzzle", Dots: 1000}, {Shape: "sparse", Dots: 10_000}} {
		for _, impl := range solvers {
			testsheet.Run(b, fmt.Sprintf("shape=%s/dots=%d/impl=%s", recipe.Shape, recipe.Dots, impl.name), recipe,
				impl.solve)
		}
	}
}

func TestConformance(t *testing.T) {
	for _, impl := range solvers {
		err := bench.TestFoldAnswers(func(text []byte) (paper.Answer, error) {
			sheet, err := foldhex.ParseSheet(text)
			if err != nil {
				return paper.Answer{}, err
			}
			return impl.solve(t.Context(), sheet)
		})
		if err != nil {
			t.Errorf("%s: %v", impl.name, err)
		}
	}
}
