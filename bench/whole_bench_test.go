package bench_test

import (
	"testing"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/bench/internal/suite"
	"github.com/foldhex/foldhex/inputs"
)

// BenchmarkFold times the whole job, from text in memory to both answers.
func BenchmarkFold(b *testing.B) {
	suite.Run(b, suite.FoldCases(), byImpl(foldhex.FoldImpls(), foldhex.Solver.Fold))
}

// BenchmarkHex times the whole job, from text in memory to both answers.
func BenchmarkHex(b *testing.B) {
	suite.Run(b, suite.HexCases(), byImpl(foldhex.HexImpls(), foldhex.Solver.Hex))
}

// BenchmarkFoldArea sweeps the dots and the sheet's area separately, since
// their ratio decides between a grid and a list.
func BenchmarkFoldArea(b *testing.B) {
	var cases []suite.FoldCase
	for dots := int64(1e2); dots <= 1e6; dots *= 10 {
		for _, cellsPerDot := range []int64{10, 100, 300, 1e3, 1e4, 1e6} {
			cases = append(cases, suite.Fold(inputs.FoldRecipe{Shape: "dense", Dots: dots, Area: dots * cellsPerDot}))
		}
	}
	suite.Run(b, cases, byImpl(foldhex.FoldImpls(), foldhex.Solver.Fold))
}

func byImpl[I, A any](names []string, solve func(foldhex.Solver, I) (A, error)) []suite.Impl[I, A] {
	var impls []suite.Impl[I, A]
	for _, name := range names {
		impls = append(impls, bind(suite.ImplName(name), foldhex.Solver{Impl: name}, solve))
	}
	return impls
}

func bind[I, A any](name string, solver foldhex.Solver, solve func(foldhex.Solver, I) (A, error)) suite.Impl[I, A] {
	return suite.Impl[I, A]{Name: name, Solve: func(input I) (A, error) { return solve(solver, input) }}
}
