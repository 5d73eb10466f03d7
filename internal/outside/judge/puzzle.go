// Package judge decides whether an outside solver answered an input rightly.
// It is what checking and racing share: either puzzle, seen as text that goes
// in and text that comes out.
package judge

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/corpus"
	"github.com/foldhex/foldhex/internal/outside/readout"
	"github.com/foldhex/foldhex/internal/solve/font"
	"github.com/foldhex/foldhex/paper"
)

// A Want is the expected answer to either puzzle.
type Want struct {
	Part1   string
	Part2   string          // a number, or the letters if all of them can be read
	Picture readout.Picture // origami only; nil if it is too large to draw
	Refusal bool            // the input is bad, and the solver should fail
	Answer  any             // what the input's answer file holds
}

// A Case is an input and its answer.
type Case struct {
	Name string
	Text []byte
	Want Want
}

// A Puzzle holds what differs between the two puzzles.
type Puzzle struct {
	Name   string   // "fold" or "hex"
	Unit   string   // what its size counts: "dots" or "steps"
	Impls  []string // the built-in implementations, the plain reference first
	Shapes []string // of generated inputs, the default first

	// Generate makes an input whose answer is known by construction.
	Generate func(shape string, size int64, seed uint64) (Case, error)
	// Solve runs a built-in implementation. The answer is converted later, by
	// the function returned, so that Solve can be timed.
	Solve func(impl string, text []byte) (func() Want, error)
	// ReadAnswer reads the answer file beside an input, as [corpus.ReadAnswer] does.
	ReadAnswer func(input string) (Want, error)
	// ReadCorpus reads a folder of inputs with their answer files.
	ReadCorpus func(dir string) ([]Case, error)

	read func(output []byte, asked readout.Part) (readout.Answer, error)
}

// Fold is the origami puzzle.
var Fold = &Puzzle{
	Name: "fold", Unit: "dots", Impls: foldhex.FoldImpls(), Shapes: inputs.FoldShapes(),
	Generate: func(shape string, size int64, seed uint64) (Case, error) {
		text, answer, err := inputs.FoldRecipe{Dots: size, Shape: shape, Seed: seed}.Bytes()
		return Case{Text: text, Want: wantFold(answer)}, err
	},
	Solve: func(impl string, text []byte) (func() Want, error) {
		answer, err := foldhex.Solver{Impl: impl}.Fold(text)
		return func() Want { return wantFold(answer) }, err
	},
	ReadAnswer: answerReader(wantFold),
	ReadCorpus: corpusReader(wantFold),
	read:       readout.Fold,
}

// Hex is the hex walk.
var Hex = &Puzzle{
	Name: "hex", Unit: "steps", Impls: foldhex.HexImpls(), Shapes: inputs.HexShapes(),
	Generate: func(shape string, size int64, seed uint64) (Case, error) {
		text, answer, err := inputs.HexRecipe{Steps: size, Shape: shape, Seed: seed}.Bytes()
		return Case{Text: text, Want: wantHex(hex.Answer(answer))}, err
	},
	Solve: func(impl string, text []byte) (func() Want, error) {
		answer, err := foldhex.Solver{Impl: impl}.Hex(text)
		return func() Want { return wantHex(answer) }, err
	},
	ReadAnswer: answerReader(wantHex),
	ReadCorpus: corpusReader(wantHex),
	read:       readout.Hex,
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
	return Want{Part1: strconv.FormatInt(a.Part1, 10), Part2: strconv.FormatInt(a.Part2, 10), Answer: a}
}

func wantFold(a paper.Answer) Want {
	want := Want{Part1: strconv.FormatInt(a.Part1, 10), Picture: readout.Crop(a.Picture), Answer: a}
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

func stored[A any](w corpus.Want[A], convert func(A) Want) Want {
	if w.Error != "" {
		return Want{Refusal: true, Answer: map[string]string{"error": w.Error}}
	}
	return convert(w.Answer)
}

func answerReader[A any](convert func(A) Want) func(string) (Want, error) {
	return func(input string) (Want, error) {
		want, err := corpus.ReadAnswer[A](input)
		return stored(want, convert), err
	}
}

func corpusReader[A any](convert func(A) Want) func(string) ([]Case, error) {
	return func(dir string) ([]Case, error) {
		found, err := corpus.ReadDir[A](dir)
		if err != nil {
			return nil, fmt.Errorf("corpus %w", err)
		}
		cases := make([]Case, len(found))
		for i, c := range found {
			cases[i] = Case{c.Name, c.Text, stored(c.Want, convert)}
		}
		return cases, nil
	}
}
