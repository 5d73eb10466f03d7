package bench_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/bench/internal/suite"
	"github.com/foldhex/foldhex/inputs"
)

// BenchmarkFoldControl asks which set wins as the dots' arrangement varies. It takes every
// shape, and then changes one control at a time on a crowded sheet and on a wide, clustered one.
func BenchmarkFoldControl(b *testing.B) {
	const dots = 1e5
	var cases []suite.FoldCase
	for _, shape := range inputs.FoldShapes() {
		cases = append(cases, controlCase(inputs.FoldRecipe{Shape: shape, Dots: dots}, ""))
	}
	for _, shape := range []string{"puzzle", "clustered"} {
		for _, merge := range []float64{0, 0.5} {
			cases = append(cases, controlCase(inputs.FoldRecipe{Shape: shape, Dots: dots, Merge: &merge}, fmt.Sprint("/merge=", merge)))
		}
		for _, repeat := range []float64{1, 7} {
			cases = append(cases, controlCase(inputs.FoldRecipe{Shape: shape, Dots: dots, Repeat: repeat}, fmt.Sprint("/repeat=", repeat)))
		}
		for _, order := range inputs.FoldOrders()[1:] {
			cases = append(cases, controlCase(inputs.FoldRecipe{Shape: shape, Dots: dots, Order: order}, "/order="+order))
		}
	}
	suite.Run(b, cases, byImpl(foldhex.FoldImpls(), foldhex.Solver.Fold))
}

// BenchmarkFoldControlLarge takes the shapes past the caches. It leaves out map, which needs seconds a call.
func BenchmarkFoldControlLarge(b *testing.B) {
	var cases []suite.FoldCase
	for _, shape := range []string{"puzzle", "sparse", "clustered", "stride", "mural"} {
		cases = append(cases, controlCase(inputs.FoldRecipe{Shape: shape, Dots: 2e6}, ""))
	}
	impls := slices.DeleteFunc(foldhex.FoldImpls(), func(name string) bool { return name == "map" })
	suite.Run(b, cases, byImpl(impls, foldhex.Solver.Fold))
}

// controlCase names a case after its control. The study runs only on request.
func controlCase(recipe inputs.FoldRecipe, control string) suite.FoldCase {
	c := suite.Fold(recipe)
	c.Name, c.Large = fmt.Sprintf("shape=%s/dots=%d%s", recipe.Shape, recipe.Dots, control), true
	return c
}
