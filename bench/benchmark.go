package bench

import (
	"slices"
	"testing"

	"github.com/foldhex/foldhex/bench/internal/suite"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/paper"
)

// CompareFold times an origami solver beside the built-in implementations, as one
// more "impl=" in each case. The sub-benchmarks are named "shape=S/dots=N/impl=NAME"
// for every shape of the generator, and "dots=N/area=CELLS/impl=NAME" for a sweep
// over the sheet's area. That makes several hundred, so select some with -bench.
// A selection of nothing fails.
//
// The solver must fill the whole answer, as [paper.NewAnswer] does. CompareFold
// checks every answer and that the text is unchanged, and takes small inputs
// in rotation. A wrong answer, an error or a panic fails the benchmark, and is
// printed in place of a time. An error that wraps foldhex.ErrTooLarge is printed
// too, but only skips the case.
//
// Sheets of more than 100,000 dots run only if FOLDHEX_BENCH_LARGE is set.
// The name must differ from those of the built-in implementations. Its spaces,
// its slashes and a hyphen before a final number become underscores.
func CompareFold(b *testing.B, name string, solve func(text []byte) (paper.Answer, error)) {
	b.Helper()
	compare(b, foldCases(), suite.FoldImpls(), own(name, solve), func() bool {
		return suite.WouldRun(b, "BenchmarkHex", suite.HexCases(), append(suite.HexImpls(), own[hex.Answer](name, nil)))
	})
}

// CompareHex times a hex walk solver in the manner of [CompareFold], in
// sub-benchmarks named "shape=S/steps=N/impl=NAME". The solver must fill the whole
// answer: both parts, and Steps. Walks of more than a million steps run only if
// FOLDHEX_BENCH_LARGE is set.
func CompareHex(b *testing.B, name string, solve func(text []byte) (hex.Answer, error)) {
	b.Helper()
	compare(b, suite.HexCases(), suite.HexImpls(), own(name, solve), func() bool {
		return suite.WouldRun(b, "BenchmarkFold", foldCases(), append(suite.FoldImpls(), own[paper.Answer](name, nil)))
	})
}

// BenchmarkFold times an origami solver alone, on every shape and with the checks
// of [CompareFold]. Use it to follow one solver from commit to commit, as
// "foldhex ab" does. To rank a solver, use CompareFold: a machine's speed drifts,
// so times from separate runs do not compare well.
func BenchmarkFold(b *testing.B, name string, solve func(text []byte) (paper.Answer, error)) {
	b.Helper()
	suite.Run(b, suite.FoldCases(), []suite.Impl[paper.Answer]{own(name, solve)})
}

// BenchmarkHex times a hex walk solver alone, on the cases of [CompareHex].
func BenchmarkHex(b *testing.B, name string, solve func(text []byte) (hex.Answer, error)) {
	b.Helper()
	suite.Run(b, suite.HexCases(), []suite.Impl[hex.Answer]{own(name, solve)})
}

func foldCases() []suite.FoldCase { return slices.Concat(suite.FoldCases(), suite.AreaCases()) }

func own[A any](name string, solve func([]byte) (A, error)) suite.Impl[A] {
	return suite.Impl[A]{Name: suite.ImplName(name), Solve: solve}
}

// compare times a solver after the built-in ones. If nothing is selected it fails,
// where go test would print PASS. It only skips if that may be intended: under
// -skip, or if the selection is meant for the other puzzle, as "/shape=orbit" is.
func compare[A any](b *testing.B, cases []suite.Case[A], builtIn []suite.Impl[A], solver suite.Impl[A], otherPuzzleRuns func() bool) {
	b.Helper()
	if slices.ContainsFunc(builtIn, func(impl suite.Impl[A]) bool { return impl.Name == solver.Name }) {
		b.Fatalf("%s is a built-in implementation; give yours another name", solver.Name)
	}
	if suite.TryRun(b, cases, append(builtIn, solver)) {
		return
	}
	if suite.TestFlag("skip") != "" || otherPuzzleRuns() {
		b.SkipNow()
	}
	b.Fatalf("no case is selected: names have the form %s/%s/%s, and the largest cases need FOLDHEX_BENCH_LARGE=1",
		b.Name(), cases[0].Name, solver.Name)
}
