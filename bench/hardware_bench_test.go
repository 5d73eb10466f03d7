package bench_test

import (
	"bytes"
	"fmt"
	"runtime"
	"testing"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/bench/internal/suite"
	"github.com/foldhex/foldhex/inputs"
)

// The hardware sweeps take inputs of the real puzzles' size, one that is a few
// chunks long, and ones that no cache holds.
var (
	hardwareSheets = []suite.FoldCase{
		suite.Fold(inputs.FoldRecipe{Shape: "puzzle", Dots: 1e3}),
		suite.Fold(inputs.FoldRecipe{Shape: "puzzle", Dots: 1e5}),
		suite.Fold(inputs.FoldRecipe{Shape: "puzzle", Dots: 1e7}),
		suite.Fold(inputs.FoldRecipe{Shape: "sparse", Dots: 1e7}),
	}
	hardwareWalks = []suite.HexCase{
		suite.Hex(inputs.HexRecipe{Shape: "puzzle", Steps: 1e4}),
		suite.Hex(inputs.HexRecipe{Shape: "puzzle", Steps: 1e6}),
		suite.Hex(inputs.HexRecipe{Shape: "uniform", Steps: 1e8}),
		suite.Hex(inputs.HexRecipe{Shape: "orbit", Steps: 1e8}),
	}
)

// BenchmarkFoldKernel times auto on one thread with each kernel.
func BenchmarkFoldKernel(b *testing.B) { suite.Run(b, hardwareSheets, byKernel(foldhex.Solver.Fold)) }

// BenchmarkHexKernel times auto on one thread with each kernel.
func BenchmarkHexKernel(b *testing.B) { suite.Run(b, hardwareWalks, byKernel(foldhex.Solver.Hex)) }

// BenchmarkFoldThreads times auto from one thread up to one a core.
func BenchmarkFoldThreads(b *testing.B) {
	suite.Run(b, hardwareSheets[1:], byThreads(foldhex.Solver.Fold))
}

// BenchmarkHexThreads times auto from one thread up to one a core.
func BenchmarkHexThreads(b *testing.B) {
	suite.Run(b, hardwareWalks[1:], byThreads(foldhex.Solver.Hex))
}

// BenchmarkFoldRead times one thread that only reads the text, in order: the yardstick
// for BenchmarkFoldKernel.
func BenchmarkFoldRead(b *testing.B) { benchmarkRead(b, hardwareSheets) }

// BenchmarkHexRead is the yardstick for BenchmarkHexKernel, which can pass it by prefetching.
func BenchmarkHexRead(b *testing.B) { benchmarkRead(b, hardwareWalks) }

func byKernel[A any](solve func(foldhex.Solver, []byte) (A, error)) []suite.Impl[[]byte, A] {
	var impls []suite.Impl[[]byte, A]
	for _, kernel := range foldhex.Kernels() {
		impls = append(impls, bind(suite.ImplName(kernel), foldhex.Solver{Kernel: kernel, Threads: 1}, solve))
	}
	return impls
}

func byThreads[A any](solve func(foldhex.Solver, []byte) (A, error)) []suite.Impl[[]byte, A] {
	var impls []suite.Impl[[]byte, A]
	cores := min(runtime.GOMAXPROCS(0), 64)
	for doubled := 1; doubled < 2*cores; doubled *= 2 {
		threads := min(doubled, cores)
		impls = append(impls, bind(fmt.Sprintf("threads=%d/impl=auto", threads), foldhex.Solver{Threads: threads}, solve))
	}
	return impls
}

// benchmarkRead searches for a byte that is absent, which the standard library
// does with vector loads and next to no other work.
func benchmarkRead[A any](b *testing.B, texts []suite.Case[[]byte, A]) {
	var cases []suite.Case[[]byte, int]
	for _, c := range texts {
		cases = append(cases, suite.Derive(c, func(in suite.Input[[]byte, A]) (suite.Input[[]byte, int], error) {
			return suite.Input[[]byte, int]{Data: in.Data, Bytes: in.Bytes, Want: -1}, nil
		}, c.Checksum, func(got, want int) bool { return got == want }))
	}
	read := func(text []byte) (int, error) { return bytes.IndexByte(text, 0), nil }
	suite.Run(b, cases, []suite.Impl[[]byte, int]{{Name: "impl=read", Solve: read}})
}
