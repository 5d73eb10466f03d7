package bench_test

import (
	"testing"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/bench/internal/suite"
	"github.com/foldhex/foldhex/inputs"
)

// BenchmarkFoldTechnique goes from the plain reference to auto, one technique at a time.
func BenchmarkFoldTechnique(b *testing.B) {
	cases := []suite.FoldCase{
		suite.Fold(inputs.FoldRecipe{Shape: "puzzle", Dots: 1e3}),
		suite.Fold(inputs.FoldRecipe{Shape: "puzzle", Dots: 1e6}),
	}
	suite.Run(b, cases, withRestrictedAuto(suite.FoldImpls(), foldhex.Solver.Fold))
}

// BenchmarkHexTechnique goes from the plain reference to auto, one technique at a time.
func BenchmarkHexTechnique(b *testing.B) {
	cases := []suite.HexCase{
		suite.Hex(inputs.HexRecipe{Shape: "puzzle", Steps: 1e4}),
		suite.Hex(inputs.HexRecipe{Shape: "puzzle", Steps: 1e7}),
	}
	suite.Run(b, cases, withRestrictedAuto(suite.HexImpls(), foldhex.Solver.Hex))
}

// withRestrictedAuto adds auto on one thread, with and without its vector kernels.
// The two separate the gains of its algorithm from those of the hardware.
func withRestrictedAuto[A any](impls []suite.Impl[A], solve func(foldhex.Solver, []byte) (A, error)) []suite.Impl[A] {
	return append(impls,
		suite.Bind("impl=one-thread", foldhex.Solver{Threads: 1}, solve),
		suite.Bind("impl=portable", foldhex.Solver{Threads: 1, Kernel: "portable"}, solve))
}
