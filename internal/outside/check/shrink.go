package check

import (
	"context"
	"strings"
	"time"

	"github.com/foldhex/foldhex/internal/lazyregexp"
	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/trial"
)

// shrinkTime bounds the shrinking of one input, beyond the limits of [trial.Shrink].
const shrinkTime = 20 * time.Second

// shrink returns the smallest input it finds on which the solver fails in the same way.
func (c Check) shrink(ctx context.Context, f failure) (_ failure, err error) {
	// An ambiguous output is clearest on a whole input, where the numbers differ.
	if f.from.Model == nil || f.verdict.Stopped() || f.verdict.Ambiguous {
		return f, nil
	}
	deadline := time.Now().Add(shrinkTime)
	trial.Shrink(f.from.Model, func(m trial.Model) bool {
		if err != nil || time.Now().After(deadline) {
			return false
		}
		from := f.from
		from.Model = m
		smaller := failure{input: written(c.Puzzle, from)}
		smaller.verdict, err = c.Puzzle.Try(ctx, c.Solver, smaller.Case)
		if err != nil || symptom(smaller.verdict) != symptom(f.verdict) {
			return false
		}
		f = smaller
		return true
	})
	return f, err
}

var digits = lazyregexp.New(`0x[[:xdigit:]]+|\d+`)

// symptom is what must stay the same while an input shrinks. Otherwise one
// fault would slide into another, such as a crash on dots that spell nothing.
func symptom(v judge.Verdict) string {
	switch v.Outcome {
	case judge.Crashed:
		return v.Why + digits().ReplaceAllString(string(v.Run.Stderr), "0")
	case judge.Unreadable:
		kind, _, _ := strings.Cut(v.Why, ":")
		return kind
	}
	return string(v.Outcome)
}
