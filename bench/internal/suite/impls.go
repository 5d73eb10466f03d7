package suite

import (
	"regexp"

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

func builtIn[A any](names []string, solve func(foldhex.Solver, []byte) (A, error)) []Impl[A] {
	var impls []Impl[A]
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
