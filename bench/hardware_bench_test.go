package bench_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/bench/internal/suite"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/paper"
)

// The hardware sweeps take inputs of the real puzzles' size, one that is a few
// chunks long, and ones that no cache holds.
var (
	hardwareSheets = []suite.Case[paper.Answer]{
		suite.Fold(inputs.FoldRecipe{Shape: "puzzle", Dots: 1e3}),
		suite.Fold(inputs.FoldRecipe{Shape: "puzzle", Dots: 1e5}),
		suite.Fold(inputs.FoldRecipe{Shape: "puzzle", Dots: 1e7}),
		suite.Fold(inputs.FoldRecipe{Shape: "sparse", Dots: 1e7}),
	}
	hardwareWalks = []suite.Case[hex.Answer]{
		suite.Hex(inputs.HexRecipe{Shape: "puzzle", Steps: 1e4}),
		suite.Hex(inputs.HexRecipe{Shape: "puzzle", Steps: 1e6}),
		suite.Hex(inputs.HexRecipe{Shape: "uniform", Steps: 1e8}),
		suite.Hex(inputs.HexRecipe{Shape: "orbit", Steps: 1e8}),
	}
)

// BenchmarkFoldKernel times auto on one thread with each kernel.
func BenchmarkFoldKernel(b *testing.B) {
	suite.Run(b, hardwareSheets, byKernel(foldhex.Auto, foldhex.Solver.Fold))
}

// BenchmarkHexKernel times auto on one thread with each kernel.
func BenchmarkHexKernel(b *testing.B) {
	suite.Run(b, hardwareWalks, byKernel(foldhex.Auto, foldhex.Solver.Hex))
}

// BenchmarkHexReader times packed behind the general reader, with each of the reader's kernels.
func BenchmarkHexReader(b *testing.B) {
	suite.Run(b, hardwareWalks[:1], byKernel("packed", foldhex.Solver.Hex))
}

// BenchmarkFoldThreads times auto from one thread up to one a core.
func BenchmarkFoldThreads(b *testing.B) {
	suite.Run(b, hardwareSheets[1:], byThreads(foldhex.Solver.Fold))
}

// BenchmarkHexThreads times auto from one thread up to one a core.
func BenchmarkHexThreads(b *testing.B) {
	suite.Run(b, hardwareWalks[1:], byThreads(foldhex.Solver.Hex))
}

func byKernel[A any](impl string, solve func(foldhex.Solver, []byte) (A, error)) []suite.Impl[A] {
	var impls []suite.Impl[A]
	for _, kernel := range foldhex.Kernels() {
		impls = append(impls, suite.Bind("kernel="+kernel, foldhex.Solver{Impl: impl, Kernel: kernel, Threads: 1},
			solve))
	}
	return impls
}

func byThreads[A any](solve func(foldhex.Solver, []byte) (A, error)) []suite.Impl[A] {
	var impls []suite.Impl[A]
	cores := min(runtime.GOMAXPROCS(0), 64)
	for doubled := 1; doubled < 2*cores; doubled *= 2 {
		threads := min(doubled, cores)
		impls = append(impls, suite.Bind(fmt.Sprintf("threads=%d/impl=auto", threads), foldhex.Solver{Threads: threads},
			solve))
	}
	return impls
}
