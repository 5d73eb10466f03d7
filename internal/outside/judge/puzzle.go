// Package judge runs an outside solver on an input and decides whether its answer
// is right. Checking and racing both use it, and through it they treat the two
// puzzles alike: text goes in, and text comes out.
package judge

import (
	"fmt"
	"strings"

	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/corpus"
	"github.com/foldhex/foldhex/internal/font"
	"github.com/foldhex/foldhex/internal/outside/readout"
	"github.com/foldhex/foldhex/internal/puzzle"
	"github.com/foldhex/foldhex/internal/trial"
	"github.com/foldhex/foldhex/paper"
)

// A Want is the expected answer to either puzzle.
type Want struct {
	Part1   string
	Part2   string            // a number, or the letters if all of them can be read
	Picture readout.Picture   // origami only; nil if it is too large to draw
	Refusal bool              // the input is bad, and the solver should fail
	File    corpus.AnswerFile // the same, for saving
}

// A Case is an input and its answer.
type Case struct {
	Name string
	Text []byte
	Want Want
}

// A Puzzle is either puzzle, with its answers in the form that outside solvers print.
type Puzzle struct {
	puzzle.Info
	// Solve runs a built-in implementation. The answer is converted later, by
	// the function returned, so that Solve can be timed.
	Solve func(impl string, text []byte) (func() Want, error)
	// ReadAnswer reads the answer file beside an input, as [corpus.ReadAnswer] does.
	ReadAnswer func(input string) (Want, error)
	// ReadCorpus reads a folder of inputs with their answer files.
	ReadCorpus func(dir string) ([]Case, error)
	// Tiers plans the inputs of a check, and Parse makes any other input fit for shrinking.
	Tiers func() []trial.Plan
	Parse func(text []byte) (trial.Model, error)

	reader readout.Reader
}

// The puzzles.
var (
	Fold = newPuzzle(puzzle.Fold, wantFold, readout.Fold, trial.FoldTiers, trial.ParseSheet)
	Hex  = newPuzzle(puzzle.Hex, wantHex, readout.Hex, trial.HexTiers, trial.ParseWalk)
)

// newPuzzle hides the type of a puzzle's answers.
func newPuzzle[R, A any](typed puzzle.Puzzle[R, A], convert func(A) Want, reader readout.Reader,
	tiers func() []trial.Plan, parse func([]byte) (trial.Model, error)) *Puzzle {
	stored := func(w corpus.Want[A]) Want {
		if w.Error != "" {
			return Want{Refusal: true, File: w.File()}
		}
		return convert(w.Answer)
	}
	p := Puzzle{Info: typed.Info, Tiers: tiers, Parse: parse, reader: reader}
	p.Solve = func(impl string, text []byte) (func() Want, error) {
		answer, err := typed.SolveWith(impl, text)
		return func() Want { return convert(answer) }, err
	}
	p.ReadAnswer = func(input string) (Want, error) {
		want, err := corpus.ReadAnswer[A](input)
		return stored(want), err
	}
	p.ReadCorpus = func(dir string) (cases []Case, err error) {
		found, err := corpus.ReadDir[A](dir)
		if err != nil {
			return nil, fmt.Errorf("corpus %w", err)
		}
		for _, c := range found {
			cases = append(cases, Case{c.Name, c.Text, stored(c.Want)})
		}
		return cases, nil
	}
	return &p
}

// A Generator makes an input whose answer is known by construction. The input's
// name is its part of a benchmark's name, and does not depend on the seed.
type Generator func(size int64, seed uint64) (Case, error)

// Sheets returns the generator of an origami recipe.
func Sheets(r inputs.FoldRecipe) Generator { return newGenerator(puzzle.Fold, r, wantFold) }

// Walks returns the generator of a hex recipe.
func Walks(r inputs.HexRecipe) Generator { return newGenerator(puzzle.Hex, r, wantHex) }

func newGenerator[R, A any](p puzzle.Puzzle[R, A], recipe R, convert func(A) Want) Generator {
	return func(size int64, seed uint64) (Case, error) {
		text, answer, err := p.Generate(recipe, size, seed)
		return Case{fmt.Sprintf("%s/%s=%d", p.Key(recipe), p.Unit, size), text, convert(answer)}, err
	}
}

// Reference answers text with the plain reference implementation.
func (p *Puzzle) Reference(text []byte) (Want, error) {
	want, err := p.Solve(p.Impls[0], text)
	if err != nil {
		return Want{}, err
	}
	return want(), nil
}

func wantHex(a hex.Answer) Want {
	return Want{Part1: fmt.Sprint(a.Part1), Part2: fmt.Sprint(a.Part2), File: corpus.Want[hex.Answer]{Answer: a}.File()}
}

func wantFold(a paper.Answer) Want {
	want := Want{Part1: fmt.Sprint(a.Part1), Picture: readout.Crop(a.Picture)}
	want.File = corpus.Want[paper.Answer]{Answer: a}.File()
	if !strings.Contains(a.Part2, "?") {
		want.Part2 = strings.ToUpper(a.Part2)
	}
	if want.Picture == nil { // an answer file typed by hand gives the letters alone
		want.Picture = drawLetters(want.Part2)
	}
	return want
}

func drawLetters(letters string) readout.Picture {
	rows := make([]string, font.Height)
	for _, letter := range []byte(letters) {
		glyph, _ := font.Lookup(letter) // a space has no glyph, and no ink
		for i := range font.Width * font.Height {
			x, y := i%font.Width, i/font.Width
			if glyph.Ink(x, y) {
				rows[y] += "#"
			} else {
				rows[y] += "."
			}
		}
	}
	return readout.Crop(rows)
}
