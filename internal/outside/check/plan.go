package check

import (
	"strings"

	"github.com/foldhex/foldhex/internal/outside/judge"
)

// A plan says how to make one trial.
type plan struct {
	tier, name, about string
	make              func() (model, error)
	save              saving
}

func (p plan) trial(puzzle *judge.Puzzle) (trial, error) {
	m, err := p.make()
	if err != nil {
		return trial{}, err
	}
	t := trial{Case: judge.Case{Name: p.name}, tier: p.tier, about: p.about, save: p.save}
	return t.with(puzzle, m)
}

// with returns the trial with another input, saved in the same way.
func (t trial) with(puzzle *judge.Puzzle, m model) (trial, error) {
	var err error
	t.model, t.Text = m, []byte(t.save(m.String()))
	t.Want, err = puzzle.Reference(t.Text)
	return t, err
}

// A saving turns the text of an input into the bytes of a file.
type saving func(text string) string

func plainly(text string) string        { return text }
func noFinalNewline(text string) string { return strings.TrimSuffix(text, "\n") }

// awkwardSaves returns plans that save a real input as editors do.
func awkwardSaves(input func() (model, error)) []plan {
	return []plan{
		{Awkward, "no-final-newline", "the last line has no end", input, noFinalNewline},
		{Awkward, "crlf", "Windows line ends", input, func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }},
		{Awkward, "blank-last-line", "an empty line at the end", input, func(text string) string { return text + "\n" }},
		{Awkward, "bom", "a byte order mark at the start", input, func(text string) string { return "\ufeff" + text }},
	}
}
