package bench

import (
	"testing"

	"github.com/foldhex/foldhex/bench/internal/suite"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/paper"
)

// RankFold times origami solvers beside the built-in implementations, each as one more "impl=" in every case.
// Call it once in a benchmark.
//
// The sub-benchmarks are named "shape=S/dots=N/impl=NAME" for the generator's shapes, and
// "dots=N/area=CELLS/impl=NAME" for a sweep over the sheet's area. A few of them run by default.
// A -bench pattern with a slash, such as "Fold/shape=clustered", selects from all, and fails if it selects nothing.
// Sheets of more than 100,000 dots run only if FOLDHEX_BENCH_LARGE is set.
//
// A solver must fill the whole answer, as [paper.NewAnswer] does. RankFold checks every answer and that the
// text is unchanged, and takes small inputs in rotation. A wrong answer, an error or a panic fails the benchmark,
// and is printed in place of a time. An error that wraps foldhex.ErrTooLarge is printed too, but only skips the case.
//
// A name must differ from those of the built-in implementations. Its spaces,
// its slashes and a hyphen before a final number become underscores.
func RankFold(b *testing.B, solvers map[string]func(text []byte) (paper.Answer, error)) {
	b.Helper()
	suite.Rank(b, suite.Origami(), suite.HexWalk(), solvers)
}

// RankHex times hex walk solvers in the manner of [RankFold], in sub-benchmarks named "shape=S/steps=N/impl=NAME".
// A solver must fill the whole answer: both parts, and Steps.
// Walks of more than a million steps run only if FOLDHEX_BENCH_LARGE is set.
func RankHex(b *testing.B, solvers map[string]func(text []byte) (hex.Answer, error)) {
	b.Helper()
	suite.Rank(b, suite.HexWalk(), suite.Origami(), solvers)
}

// CompareFold is [RankFold] for one solver.
func CompareFold(b *testing.B, name string, solve func(text []byte) (paper.Answer, error)) {
	b.Helper()
	RankFold(b, map[string]func([]byte) (paper.Answer, error){name: solve})
}

// CompareHex is [RankHex] for one solver.
func CompareHex(b *testing.B, name string, solve func(text []byte) (hex.Answer, error)) {
	b.Helper()
	RankHex(b, map[string]func([]byte) (hex.Answer, error){name: solve})
}

// BenchmarkFold times an origami solver alone, on every shape and with the checks of [RankFold].
// Use it to follow one solver from commit to commit, as "foldhex ab" does. To rank solvers,
// use RankFold: a machine's speed drifts, so times from separate runs do not compare well.
func BenchmarkFold(b *testing.B, name string, solve func(text []byte) (paper.Answer, error)) {
	b.Helper()
	suite.Run(b, suite.FoldCases(), []suite.Impl[paper.Answer]{{Name: suite.ImplName(name), Solve: solve}})
}

// BenchmarkHex times a hex walk solver alone, on every shape and with the checks of [RankHex].
func BenchmarkHex(b *testing.B, name string, solve func(text []byte) (hex.Answer, error)) {
	b.Helper()
	suite.Run(b, suite.HexCases(), []suite.Impl[hex.Answer]{{Name: suite.ImplName(name), Solve: solve}})
}
