// Package puzzle describes each puzzle once, for the code that treats both alike.
package puzzle

import (
	"fmt"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/solve/scan"
	"github.com/foldhex/foldhex/paper"
)

// Info is the part of a puzzle's description that needs no type.
type Info struct {
	Name   string   // "fold" or "hex"
	Unit   string   // what an input's size counts: "dots" or "steps"
	Impls  []string // the built-in implementations, the plain reference first
	Shapes []string // of generated inputs, the default first
	Sizes  []int64  // a short sweep that starts near the size of a real input
}

// A Puzzle has inputs that a Recipe describes, each with an Answer.
type Puzzle[Recipe, Answer any] struct {
	Info
	// Generate follows a recipe at the given size and seed.
	Generate func(recipe Recipe, size int64, seed uint64) ([]byte, Answer, error)
	// Key names a recipe's inputs of any size in a benchmark's name, as in "shape=puzzle".
	Key   func(Recipe) string
	Solve func(foldhex.Solver, []byte) (Answer, error)
	Equal func(a, b Answer) bool
}

// SolveWith solves text with one of p.Impls, and the default for everything else.
func (p Puzzle[Recipe, Answer]) SolveWith(impl string, text []byte) (Answer, error) {
	return p.Solve(foldhex.Solver{Impl: impl}, text)
}

// InFile puts a file's name before an error in its text, as "FILE:LINE:COLUMN: ..." where there is a position.
func InFile(name string, err error) error { return scan.InFile(name, err) }

// Fold is the origami puzzle.
var Fold = Puzzle[inputs.FoldRecipe, paper.Answer]{
	Info: Info{"fold", "dots", foldhex.FoldImpls(), inputs.FoldShapes(), []int64{1e3, 1e4, 1e5}},
	Generate: func(r inputs.FoldRecipe, dots int64, seed uint64) ([]byte, paper.Answer, error) {
		r.Dots, r.Seed = dots, seed
		return r.Bytes()
	},
	Key:   foldKey,
	Solve: foldhex.Solver.Fold,
	Equal: paper.Answer.Equal,
}

// foldKey leaves out the controls that have their defaults, so that stored names still match.
func foldKey(r inputs.FoldRecipe) string {
	key := "shape=" + r.Shape
	if r.Merge != nil {
		key += fmt.Sprint("/merge=", *r.Merge)
	}
	if r.Repeat != 0 {
		key += fmt.Sprint("/repeat=", r.Repeat)
	}
	if r.Order != "" && r.Order != inputs.FoldOrders()[0] {
		key += "/order=" + r.Order
	}
	return key
}

// Hex is the hex walk.
var Hex = Puzzle[inputs.HexRecipe, hex.Answer]{
	Info: Info{"hex", "steps", foldhex.HexImpls(), inputs.HexShapes(), []int64{1e4, 1e5, 1e6}},
	Generate: func(r inputs.HexRecipe, steps int64, seed uint64) ([]byte, hex.Answer, error) {
		r.Steps, r.Seed = steps, seed
		text, answer, err := r.Bytes()
		return text, hex.Answer(answer), err
	},
	Key:   func(r inputs.HexRecipe) string { return "shape=" + r.Shape },
	Solve: foldhex.Solver.Hex,
	Equal: func(a, b hex.Answer) bool { return a == b },
}
