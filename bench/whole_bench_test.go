package bench_test

import (
	"runtime"
	"testing"

	"github.com/foldhex/foldhex/bench/internal/suite"
	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/paper"
)

// BenchmarkFold times the whole job, from text in memory to both answers.
func BenchmarkFold(b *testing.B) { suite.Run(b, suite.FoldCases(), suite.FoldImpls()) }

// BenchmarkHex times the whole job, from text in memory to both answers.
func BenchmarkHex(b *testing.B) { suite.Run(b, suite.HexCases(), suite.HexImpls()) }

// BenchmarkFoldArea times the same job as the dots and the sheet's area vary separately.
func BenchmarkFoldArea(b *testing.B) { suite.Run(b, suite.AreaCases(), suite.FoldImpls()) }

// BenchmarkFoldAfterGC runs two collections before each call, which empty every pool. Its B/op is
// therefore what the first call in a process allocates. Its times include the collections.
func BenchmarkFoldAfterGC(b *testing.B) {
	var cases []suite.Case[paper.Answer]
	for _, shape := range inputs.FoldShapes() {
		c := suite.Fold(inputs.FoldRecipe{Shape: shape, Dots: 1e5})
		c.Sweep = true
		cases = append(cases, c)
	}
	impls := suite.FoldImpls()
	for i, impl := range impls {
		impls[i].Solve = func(text []byte) (paper.Answer, error) {
			runtime.GC()
			runtime.GC()
			return impl.Solve(text)
		}
	}
	suite.Run(b, cases, impls)
}
