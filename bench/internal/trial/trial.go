// Package trial holds the inputs of the conformance suite and judges a solver
// on them.
//
// No expected result comes from a solver under test. An input is built from
// dots or moves that are already known, a few plain lines work out its answer,
// and a fault is planted at a known place. Every random choice is seeded, so a
// failure has the same name on every run.
package trial

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/internal/corpus"
)

// A Trial is one input and what a solver must make of it.
type Trial[A any] struct {
	corpus.Case[A]

	// Vast marks a sheet whose grid may not fit in memory. A solver that needs
	// the grid may refuse it with [foldhex.ErrTooLarge].
	Vast bool
}

// A Group is a set of trials that look for one kind of mistake.
type Group[A any] struct {
	Name   string
	Trials []Trial[A]
}

// A Solver answers the puzzle written in text.
type Solver[A any] func(text []byte) (A, error)

// Check runs solve on every group and reports the first failure in each: the
// others in a group mostly repeat it.
func Check[A any](groups []Group[A], solve Solver[A]) error {
	var failures []error
	var buf []byte
	for _, group := range groups {
		for i, t := range group.Trials {
			// The offset moves the text through every alignment.
			if err := t.run(solve, &buf, i%vectorSize); err != nil {
				failures = append(failures, fmt.Errorf("%s: %s: %w\n\tinput: %s", group.Name, t.Name, err, excerpt(t.Text)))
				break
			}
		}
	}
	return errors.Join(failures...)
}

// margin surrounds the text that a solver is given. It is wrong in both puzzles
// and goes on a number, so reading past either end changes the result.
var margin = bytes.Repeat([]byte("7"), 2*vectorSize)

// run gives solve a copy of the text, so that a solver that writes to its input
// is found out and spoils no later trial.
func (t Trial[A]) run(solve Solver[A], buf *[]byte, offset int) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	*buf = append(append(append((*buf)[:0], margin[:offset]...), t.Text...), margin...)
	text, after := (*buf)[offset:offset+len(t.Text)], (*buf)[offset+len(t.Text):]

	got, err := solve(text)
	switch {
	case !bytes.Equal(text, t.Text):
		return errors.New("the solver changed its input")
	case !bytes.Equal(after, margin):
		return errors.New("the solver wrote past the end of its input")
	}
	return t.Judge(got, err)
}

// Judge returns nil if a solver's result is the expected one, and else says how it differs.
func (t Trial[A]) Judge(got A, err error) error {
	switch {
	case t.Vast && errors.Is(err, foldhex.ErrTooLarge):
		return nil
	case t.Error != "" && err == nil:
		return fmt.Errorf("got an answer, want an error with %q", t.Error)
	case t.Error != "" && !strings.Contains(":"+err.Error(), t.Error):
		// The colon stands for the file name that the command puts before a position.
		return fmt.Errorf("got the error %q, want one with %q", err.Error(), t.Error)
	case t.Error != "":
		return nil
	case err != nil:
		return fmt.Errorf("got the error %q, want %s", err.Error(), brief(t.Answer))
	case !cmp.Equal(got, t.Answer):
		return fmt.Errorf("got %s, want %s", brief(got), brief(t.Answer))
	}
	return nil
}

// brief prints an answer, whose picture may have a million cells.
func brief(answer any) string {
	return fmt.Sprintf("%.300s", fmt.Sprintf("%+v", answer))
}

func excerpt(text []byte) string {
	const keep = 100
	if len(text) <= 2*keep {
		return fmt.Sprintf("%q", text)
	}
	return fmt.Sprintf("%q ... %q (%d bytes)", text[:keep], text[len(text)-keep:], len(text))
}

// Thin returns every nth trial of each group, beginning with the one at index first.
func Thin[A any](groups []Group[A], n, first int) []Group[A] {
	thinned := slices.Clone(groups)
	for g, group := range groups {
		thinned[g].Trials = nil
		for i := first % n; i < len(group.Trials); i += n {
			thinned[g].Trials = append(thinned[g].Trials, group.Trials[i])
		}
	}
	return thinned
}

// FromCases makes a trial of each input that came with an answer file.
func FromCases[A any](cases []corpus.Case[A]) []Trial[A] {
	trials := make([]Trial[A], len(cases))
	for i, c := range cases {
		trials[i].Case = c
	}
	return trials
}

func answered[A any](name string, text []byte, answer A) Trial[A] {
	return Trial[A]{Case: corpus.Case[A]{Name: name, Text: text, Want: corpus.Want[A]{Answer: answer}}}
}

func refused[A any](name string, text []byte, message string) Trial[A] {
	return Trial[A]{Case: corpus.Case[A]{Name: name, Text: text, Want: corpus.Want[A]{Error: message}}}
}
