// Package judge runs an outside solver on an input and decides whether its answer
// is right. Checking and racing both use it, and through it they treat the two
// puzzles alike: text goes in, and text comes out.
package judge

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/corpus"
	"github.com/foldhex/foldhex/internal/font"
	"github.com/foldhex/foldhex/internal/outside/readout"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/solve/scan"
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
	Name   string   // "fold" or "hex"
	Unit   string   // what an input's size counts: "dots" or "steps"
	Impls  []string // the built-in implementations, the plain reference first
	Shapes []string // of generated inputs, the default first
	Sizes  []string // a short sweep that starts near the size of a real input

	// Tiers makes the inputs of a check, and Parse makes any other input fit for shrinking.
	Tiers func() []trial.Input
	Parse func(text []byte) (trial.Model, error)
	// ReadCorpus reads a folder of inputs with their answer files.
	ReadCorpus func(dir string) ([]Case, error)

	readAnswer func(input string) (Want, error)
	solve      func(foldhex.Solver, []byte) (answer any, err error)
	reader     readout.Reader
}

// The puzzles.
var (
	Fold = &Puzzle{
		Name: "fold", Unit: "dots", Impls: foldhex.FoldImpls(), Shapes: inputs.FoldShapes(),
		Sizes: []string{"1000", "10000", "100000"}, Tiers: trial.FoldTiers, Parse: trial.ParseSheet,
		ReadCorpus: readCorpus[paper.Answer], readAnswer: readAnswer[paper.Answer], reader: readout.Fold,
		solve: func(s foldhex.Solver, text []byte) (any, error) { return s.Fold(text) },
	}
	Hex = &Puzzle{
		Name: "hex", Unit: "steps", Impls: foldhex.HexImpls(), Shapes: inputs.HexShapes(),
		Sizes: []string{"10000", "100000", "1000000"}, Tiers: trial.HexTiers, Parse: trial.ParseWalk,
		ReadCorpus: readCorpus[hex.Answer], readAnswer: readAnswer[hex.Answer], reader: readout.Hex,
		solve: func(s foldhex.Solver, text []byte) (any, error) { return s.Hex(text) },
	}
)

func readAnswer[A any](input string) (Want, error) {
	stored, err := corpus.ReadAnswer[A](input)
	return wantOf(stored.Answer, stored.Error), err
}

func readCorpus[A any](dir string) ([]Case, error) {
	stored, err := corpus.ReadFS[A](os.DirFS(dir), ".")
	if err != nil {
		return nil, fmt.Errorf("corpus %s: %w", dir, err)
	}
	asCase := func(c corpus.Case[A]) Case { return Case{c.Name, c.Text, wantOf(c.Answer, c.Error)} }
	return lists.Each(stored, asCase), nil
}

// ReadFile reads an input. Its answer is that of its answer file, or else of the plain reference.
func (p *Puzzle) ReadFile(name string) (c Case, err error) {
	if c.Text, err = os.ReadFile(name); err != nil {
		return c, err
	}
	if c.Want, err = p.readAnswer(name); errors.Is(err, fs.ErrNotExist) {
		c.Want, err = p.Reference(c.Text)
		err = scan.InFile(name, err)
	}
	return c, err
}

// Reference answers text with the plain reference implementation.
func (p *Puzzle) Reference(text []byte) (Want, error) {
	answer, err := p.solve(foldhex.Solver{Impl: p.Impls[0]}, text)
	return wantOf(answer, ""), err
}

// A Generator makes an input whose answer is known by construction. The input's
// name is its part of a benchmark's name, and does not depend on the seed.
type Generator func(size int64, seed uint64) (Case, error)

// Sheets returns the generator of an origami recipe. Its names leave
// out the controls that have their defaults, so that stored names still match.
func Sheets(r inputs.FoldRecipe) Generator {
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
	return func(dots int64, seed uint64) (Case, error) {
		r.Dots, r.Seed = dots, seed
		text, answer, err := r.Bytes()
		return Case{fmt.Sprintf("%s/dots=%d", key, dots), text, wantOf(answer, "")}, err
	}
}

// Walks returns the generator of a hex recipe.
func Walks(r inputs.HexRecipe) Generator {
	return func(steps int64, seed uint64) (Case, error) {
		r.Steps, r.Seed = steps, seed
		text, answer, err := r.Bytes()
		return Case{fmt.Sprintf("shape=%s/steps=%d", r.Shape, steps), text, wantOf(hex.Answer(answer), "")}, err
	}
}

// wantOf expects the answer of either puzzle, or else an error with the message.
func wantOf(answer any, message string) Want {
	want := Want{Refusal: message != "", File: corpus.Want[any]{Answer: answer, Error: message}.File()}
	switch a := answer.(type) {
	case hex.Answer:
		want.Part1, want.Part2 = fmt.Sprint(a.Part1), fmt.Sprint(a.Part2)
	case paper.Answer:
		want.Part1, want.Picture = fmt.Sprint(a.Part1), readout.Crop(a.Picture)
		if !strings.Contains(a.Part2, "?") {
			want.Part2 = strings.ToUpper(a.Part2)
		}
		if want.Picture == nil { // an answer file typed by hand gives the letters alone
			want.Picture = drawLetters(want.Part2)
		}
	}
	return want
}

func drawLetters(letters string) readout.Picture {
	rows := slices.Repeat([]string{strings.Repeat(".", len(letters)*font.Width)}, font.Height)
	for _, pixel := range font.Pixels(letters) {
		x, y := pixel[0], pixel[1]
		rows[y] = rows[y][:x] + "#" + rows[y][x+1:]
	}
	return readout.Crop(rows)
}
