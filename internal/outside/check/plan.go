package check

import (
	"cmp"
	"strings"

	"github.com/foldhex/foldhex/internal/outside/judge"
)

// A plan says how to make one trial.
type plan struct {
	tier, name, about string
	make              func() model
	save              saving
}

func (p plan) trial(puzzle *judge.Puzzle) trial {
	t := trial{Case: judge.Case{Name: p.name}, tier: p.tier, about: p.about, save: p.save}
	return t.with(puzzle, p.make())
}

// with returns the trial with another input, saved in the same way.
func (t trial) with(puzzle *judge.Puzzle, m model) trial {
	t.model, t.Text = m, []byte(t.save(m.String()))
	t.Want, _ = puzzle.Reference(t.Text) // a model always writes a valid input
	return t
}

// generated parses the output of one of this package's fixed recipes. The tests run
// all of them, so the panic cannot reach a user.
func generated(parse func([]byte) (model, error), text []byte, err error) model {
	m, parseErr := parse(text)
	if err := cmp.Or(err, parseErr); err != nil {
		panic(err)
	}
	return m
}

// A saving turns the text of an input into the bytes of a file.
type saving func(text string) string

func plainly(text string) string        { return text }
func noFinalNewline(text string) string { return strings.TrimSuffix(text, "\n") }

// awkwardSaves returns plans that save a real input as editors do.
func awkwardSaves(input func() model) []plan {
	return []plan{
		{Awkward, "no-final-newline", "the last line has no end", input, noFinalNewline},
		{Awkward, "crlf", "Windows line ends", input, func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }},
		{Awkward, "blank-last-line", "an empty line at the end", input, func(text string) string { return text + "\n" }},
		{Awkward, "bom", "a byte order mark at the start", input, func(text string) string { return "\ufeff" + text }},
	}
}
