// Package testsheet times origami solvers on sheets that are already parsed, so that no reader is in their figures.
package testsheet

import (
	"context"
	"flag"
	"strings"
	"testing"

	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/solve/origami/reader"
	"github.com/foldhex/foldhex/internal/solve/scan"
	"github.com/foldhex/foldhex/paper"
)

// A Solver solves a parsed sheet.
type Solver = func(context.Context, paper.Sheet) (paper.Answer, error)

// Run times solve as a sub-benchmark, and checks every answer. It takes sheets of
// several seeds in rotation, with more dots in all than a branch predictor can learn.
func Run(b *testing.B, name string, recipe inputs.FoldRecipe, solve Solver) {
	b.Run(name, func(b *testing.B) {
		sheets := make([]paper.Sheet, max(1, 100_000/recipe.Dots))
		want := make([]paper.Answer, len(sheets))
		for i := range sheets {
			recipe.Seed = uint64(i + 1)
			sheets[i], want[i] = generate(b, recipe)
		}
		for _, sheet := range sheets {
			_, _ = solve(context.Background(), sheet) // This fills the pools. The timed calls are checked.
		}
		for i := 0; b.Loop(); i = (i + 1) % len(sheets) {
			if got, err := solve(context.Background(), sheets[i]); err != nil || !got.Equal(want[i]) {
				b.Fatalf("wrong answer for seed %d; error %v", i+1, err)
			}
		}
	})
}

func generate(b *testing.B, recipe inputs.FoldRecipe) (sheet paper.Sheet, want paper.Answer) {
	text, want, err := recipe.Bytes()
	if err == nil {
		keep := func(dots []paper.Dot) { sheet.Dots = append(sheet.Dots, dots...) }
		sheet.Folds, err = reader.Dots(b.Context(), new(scan.FromText(text)), keep)
	}
	if err != nil {
		b.Fatal(err)
	}
	return sheet, want
}

// Trick times a whole solver with and without one trick. It runs only under a pattern
// such as -bench Trick, so that "-bench ." gives one table of rivals.
func Trick(b *testing.B, recipe inputs.FoldRecipe, with, without Solver) {
	if !strings.Contains(flag.Lookup("test.bench").Value.String(), "Trick") {
		b.Skip("ask for it with -bench Trick")
	}
	Run(b, "trick=without", recipe, without)
	Run(b, "trick=with", recipe, with)
}
