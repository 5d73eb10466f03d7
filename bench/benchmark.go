package bench

import (
	"testing"

	"github.com/foldhex/foldhex/bench/internal/suite"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/paper"
)

// BenchmarkFold times an origami solver on the cases of this package's own
// benchmark, in sub-benchmarks named "shape=S/dots=N/impl=NAME". Call it from a
// function that is also named BenchmarkFold, and "foldhex report" ranks the
// results together with the built-in ones.
//
// The solver must fill the whole answer, as [paper.NewAnswer] does. BenchmarkFold
// checks every answer and that the text is unchanged, and takes small inputs
// in rotation. A wrong answer, an error or a panic fails the benchmark, and is
// printed in place of a time. So is an error that wraps foldhex.ErrTooLarge,
// which only skips the case.
//
// The largest cases run only if FOLDHEX_BENCH_LARGE is set. In the name, spaces,
// slashes and the hyphen before a final number become underscores.
func BenchmarkFold(b *testing.B, name string, solve func(text []byte) (paper.Answer, error)) {
	b.Helper()
	suite.Run(b, suite.FoldCases(), []suite.Impl[[]byte, paper.Answer]{{Name: suite.ImplName(name), Solve: solve}})
}

// BenchmarkHex times a hex walk solver in the manner of [BenchmarkFold], in
// sub-benchmarks named "shape=S/steps=N/impl=NAME". The solver must fill the whole
// answer: both parts, and Steps.
func BenchmarkHex(b *testing.B, name string, solve func(text []byte) (hex.Answer, error)) {
	b.Helper()
	suite.Run(b, suite.HexCases(), []suite.Impl[[]byte, hex.Answer]{{Name: suite.ImplName(name), Solve: solve}})
}
