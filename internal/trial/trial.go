// Package trial holds the inputs on which solvers are tested: the tiers, which
// ask only for right answers, and the groups of the conformance suite, which ask
// for every rule. It judges a Go function on them, and shrinks an input that fails.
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
	"math/rand/v2"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/internal/corpus"
)

// A Trial is one input and what a solver must make of it.
type Trial[A any] = corpus.Case[A]

func answered[A any](name string, text []byte, answer A) Trial[A] {
	return Trial[A]{Name: name, Text: text, Want: corpus.Want[A]{Answer: answer}}
}

// A Group is a set of trials that look for one kind of mistake.
type Group[A any] struct {
	Name   string
	Trials []Trial[A]
}

// A Solver answers the puzzle written in text.
type Solver[A any] = func(text []byte) (A, error)

// A Puzzle knows the answer to any input, so it can judge a solver on inputs that it shrinks.
type Puzzle[A any] struct {
	tiers func() []Input
	parse func(text []byte) (Model, error)
	// sized returns an input whose data, the dots or the moves, takes size bytes with end after each.
	sized func(rng *rand.Rand, size int, end string) ([]byte, A)
	// The data is written with the alphabet, and usually has the separator for its end.
	alphabet, separator string
	// blame returns the offset at which an error must be reported, given that of a bad byte.
	blame func(text []byte, offset int) int
}

func (Puzzle[A]) answer(m Model) A { return m.(interface{ answer() A }).answer() }

// CheckAnswers runs solve on the tiers [Real] and [Rules].
func (p Puzzle[A]) CheckAnswers(solve Solver[A]) error {
	var groups []Group[A]
	for _, in := range p.tiers() {
		if in.Tier != Awkward {
			groups = append(groups, p.group(in.Name, func(g *builder[A]) { g.add(in.Model, "%s", in.About) }))
		}
	}
	// With no room behind the text, a solver may append to it.
	return p.Check(groups, func(text []byte) (A, error) { return solve(slices.Clip(text)) })
}

// Check runs solve on every group. The error shows the shortest failing input of
// the first group that has one, and names other groups that fail.
func (p Puzzle[A]) Check(groups []Group[A], solve Solver[A]) error {
	var failed, details []string
	for _, group := range groups {
		byLength := func(a, b Trial[A]) int { return len(a.Text) - len(b.Text) }
		for i, t := range slices.SortedStableFunc(slices.Values(group.Trials), byLength) {
			run := func(t Trial[A]) fault { return p.judge(solve, t, i%vectorSize) }
			if f := run(t); f != nil {
				if failed == nil {
					details = p.explain(group.Name, t, f, run)
				}
				failed = append(failed, group.Name)
				break
			}
		}
	}
	if failed == nil {
		return nil
	}
	return report(details, failed, len(groups))
}

// A fault says how a solver failed on an input, in a few lines. Two faults have the same
// symptom if their first lines agree up to the colon, as in "Part1:".
type fault []string

func faultf(format string, args ...any) fault { return fault{fmt.Sprintf(format, args...)} }

func (f fault) symptom() string {
	symptom, _, _ := strings.Cut(f[0], ": ")
	return symptom
}

// margin surrounds the text that a solver is given. It is wrong in both puzzles
// and goes on a number, so reading past either end changes the result.
var margin = bytes.Repeat([]byte("7"), 2*vectorSize)

// judge returns nil if the solver passes. It gives the solver a copy of the text, so that one that
// writes to its input is found out and spoils no later trial. The offset sets the copy's alignment.
func (Puzzle[A]) judge(solve Solver[A], t Trial[A], offset int) (f fault) {
	defer func() {
		if cause := recover(); cause != nil {
			f = faultf("panic at %s: %.200v", panicSite(), cause)
		}
	}()
	buf := slices.Concat(margin[:offset], t.Text, margin)[offset:]
	text, after := buf[:len(t.Text)], buf[len(t.Text):]
	got, err := solve(text)
	switch {
	case !bytes.Equal(text, t.Text):
		return fault{"the solver changed its input"}
	case !bytes.Equal(after, margin):
		return fault{"the solver wrote past the end of its input"}
	case t.Error != "" && err == nil:
		return faultf("got an answer, want an error with %q", t.Error)
	case t.Error != "" && strings.Contains(":"+err.Error(), t.Error):
		return nil // The colon stands for the file name that the command puts before a position.
	case t.Error != "":
		return fault{fmt.Sprintf("got the error: %.200v", err), fmt.Sprintf("want one with %q", t.Error)}
	case errors.Is(err, foldhex.ErrTooLarge) && isVast(t.Text):
		return nil
	case err != nil:
		return faultf("want an answer, got the error: %.200v", err)
	}
	return Difference(got, t.Answer)
}

// panicSite returns the file and line that raised the panic which its caller is recovering from.
func panicSite() string {
	const ownFrames = 2 // this function and the deferred one
	for depth := ownFrames; ; depth++ {
		pc, file, line, found := runtime.Caller(depth)
		if !found || !strings.HasPrefix(runtime.FuncForPC(pc).Name(), "runtime.") {
			return fmt.Sprintf("%s:%d", path.Base(file), line)
		}
	}
}
