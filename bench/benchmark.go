package bench

import (
	"maps"
	"slices"
	"sync"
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
	rank(b, "Fold", foldCases(), suite.FoldImpls(), solvers, func(names []string) bool {
		return suite.WouldRun(b, "BenchmarkHex", suite.HexCases(), suite.HexImpls(), names)
	})
}

// RankHex times hex walk solvers in the manner of [RankFold], in sub-benchmarks named "shape=S/steps=N/impl=NAME".
// A solver must fill the whole answer: both parts, and Steps.
// Walks of more than a million steps run only if FOLDHEX_BENCH_LARGE is set.
func RankHex(b *testing.B, solvers map[string]func(text []byte) (hex.Answer, error)) {
	b.Helper()
	rank(b, "Hex", suite.HexCases(), suite.HexImpls(), solvers, func(names []string) bool {
		return suite.WouldRun(b, "BenchmarkFold", foldCases(), suite.FoldImpls(), names)
	})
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

func foldCases() []suite.FoldCase { return slices.Concat(suite.FoldCases(), suite.AreaCases()) }

// ranked holds each pair of a benchmark and a puzzle whose built-in implementations have been timed.
var ranked sync.Map

// rank times solvers after the built-in ones. If nothing is selected it fails,
// where go test would print PASS. It only skips if that may be intended: under
// -skip, or if the selection is meant for the other puzzle, as "/shape=orbit" is.
func rank[A any](b *testing.B, puzzle string, cases []suite.Case[A], impls []suite.Impl[A],
	solvers map[string]func([]byte) (A, error), otherPuzzleRuns func(names []string) bool,
) {
	b.Helper()
	if _, again := ranked.LoadOrStore([2]any{b, puzzle}, true); again {
		b.Fatalf("a second call would time the built-in ones twice; give all solvers to one bench.Rank%s", puzzle)
	}
	var names []string
	for _, given := range slices.Sorted(maps.Keys(solvers)) {
		name := suite.ImplName(given)
		if slices.ContainsFunc(impls, func(impl suite.Impl[A]) bool { return impl.Name == name }) {
			b.Fatalf("%s is a built-in implementation or another of yours; give %q another name", name, given)
		}
		impls, names = append(impls, suite.Impl[A]{Name: name, Solve: solvers[given]}), append(names, name)
	}
	// Neither ending stops the benchmark's function, so that a second call still gets its advice.
	switch {
	case suite.TryRun(b, cases, impls):
	case suite.TestFlag("skip") != "" || otherPuzzleRuns(names):
		b.Cleanup(b.SkipNow)
	default:
		b.Errorf("no case is selected: names have the form %s/%s/%s, and the largest cases need FOLDHEX_BENCH_LARGE=1",
			b.Name(), cases[0].Name, impls[len(impls)-1].Name)
	}
}
