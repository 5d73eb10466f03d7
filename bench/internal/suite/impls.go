package suite

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/paper"
)

// An Impl is a named solver.
type Impl[A any] struct {
	// Name is the solver's part of a benchmark's name, such as "impl=map".
	Name  string
	Solve func(text []byte) (A, error)
}

// FoldImpls returns the built-in origami implementations.
func FoldImpls() []Impl[paper.Answer] { return builtIn(foldhex.FoldImpls(), foldhex.Solver.Fold) }

// HexImpls returns the built-in hex walk implementations.
func HexImpls() []Impl[hex.Answer] { return builtIn(foldhex.HexImpls(), foldhex.Solver.Hex) }

func builtIn[A any](names []string, solve func(foldhex.Solver, []byte) (A, error)) (impls []Impl[A]) {
	for _, name := range names {
		impls = append(impls, Bind(ImplName(name), foldhex.Solver{Impl: name}, solve))
	}
	return impls
}

// Bind returns the implementation that calls a method of solver.
func Bind[A any](name string, solver foldhex.Solver, solve func(foldhex.Solver, []byte) (A, error)) Impl[A] {
	return Impl[A]{Name: name, Solve: func(text []byte) (A, error) { return solve(solver, text) }}
}

var (
	separators     = regexp.MustCompile(`[/\s]`)
	trailingNumber = regexp.MustCompile(`-([0-9]+)$`)
)

// ImplName returns "impl=NAME", changed so that no part of the name is read as
// another key or as the GOMAXPROCS suffix.
func ImplName(name string) string {
	return "impl=" + trailingNumber.ReplaceAllString(separators.ReplaceAllString(name, "_"), "_$1")
}

// A Puzzle is the cases and the built-in implementations that a user's solvers are ranked with.
type Puzzle[A any] struct {
	name  string // as in BenchmarkFold
	cases []Case[A]
	impls []Impl[A]
}

// Origami returns what origami solvers are ranked with.
func Origami() Puzzle[paper.Answer] {
	return Puzzle[paper.Answer]{"Fold", append(FoldCases(), AreaCases()...), FoldImpls()}
}

// HexWalk returns what hex walk solvers are ranked with.
func HexWalk() Puzzle[hex.Answer] { return Puzzle[hex.Answer]{"Hex", HexCases(), HexImpls()} }

// ranked holds each pair of a benchmark and a puzzle whose built-in implementations have been timed.
var ranked sync.Map

// Rank times solvers after the built-in ones. If nothing is selected it fails,
// where go test would print PASS. It only skips if that may be intended: under
// -skip, or if the selection is meant for the other puzzle, as "/shape=orbit" is.
func Rank[A, B any](b *testing.B, p Puzzle[A], other Puzzle[B], solvers map[string]func([]byte) (A, error)) {
	b.Helper()
	if _, again := ranked.LoadOrStore([2]any{b, p.name}, true); again {
		b.Fatalf("a second call would time the built-in ones twice; give all solvers to one bench.Rank%s", p.name)
	}
	for _, given := range slices.Sorted(maps.Keys(solvers)) {
		name := ImplName(given)
		if slices.ContainsFunc(p.impls, func(impl Impl[A]) bool { return impl.Name == name }) {
			b.Fatalf("%s is a built-in implementation or another of yours; give %q another name", name, given)
		}
		p.impls, other.impls = append(p.impls, Impl[A]{name, solvers[given]}), append(other.impls, Impl[B]{Name: name})
	}
	// Only package testing knows its rules for the rest of the pattern, so the other puzzle's cases are offered to it.
	first, _, _ := strings.Cut(testFlag("bench"), "/")
	otherRuns, _ := regexp.MatchString(first, "Benchmark"+other.name)
	skip := func(_ *timing[B], b *testing.B) { b.SkipNow() }
	// Neither ending stops the benchmark's function, so that a second call still gets its advice.
	switch {
	case runAs(b, b.Name(), p.cases, p.impls, (*timing[A]).run):
	case testFlag("skip") != "" || otherRuns && runAs(b, "Benchmark"+other.name, other.cases, other.impls, skip):
		b.Cleanup(b.SkipNow)
	default:
		b.Errorf("no case is selected: names have the form %s/%s/%s, and the largest cases need FOLDHEX_BENCH_LARGE=1",
			b.Name(), p.cases[0].Name, p.impls[len(p.impls)-1].Name)
	}
}
