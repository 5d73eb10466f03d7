package check

import (
	"context"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/foldhex/foldhex/internal/outside/judge"
)

// A model is an input in a form that can be made smaller.
type model interface {
	// String returns the input's text.
	String() string
	// size describes it for people, as in "2 moves".
	size() string
	// smaller yields smaller inputs, with the largest cuts first. They follow every
	// rule that this one follows, so a failure stays within its tier.
	smaller() iter.Seq[model]
}

// Shrinking stops at the first of these limits. A fault that needs a large
// input, such as an overflow, would otherwise be shrunk one move at a time.
const (
	shrinkRuns  = 200
	shrinkBytes = 4 << 20 // of input
	shrinkTime  = 20 * time.Second
)

// shrink returns the smallest input it finds on which the solver fails in the same way.
func (c Check) shrink(ctx context.Context, f failure) (failure, error) {
	// After a timeout or a flood of output, each further run would take long. The two
	// readings of an ambiguous output are clearest on a whole input, where the numbers differ.
	if f.model == nil || f.verdict.Outcome == judge.TimedOut || f.verdict.Outcome == judge.TooLong || f.verdict.Readings != nil {
		return f, nil
	}
	tried := map[string]bool{}
	bytes, deadline := 0, time.Now().Add(shrinkTime)
	for progress := true; progress; {
		progress = false
		for m := range f.model.smaller() {
			if len(tried) == shrinkRuns || bytes > shrinkBytes || time.Now().After(deadline) {
				return f, nil
			}
			t := f.with(c.Puzzle, m)
			if tried[string(t.Text)] {
				continue
			}
			tried[string(t.Text)], bytes = true, bytes+len(t.Text)
			verdict, err := c.Puzzle.Try(ctx, c.Solver, t.Case)
			if err != nil {
				return f, err
			}
			if progress = symptom(verdict) == symptom(f.verdict); progress {
				f.trial, f.verdict = t, verdict
				break
			}
		}
	}
	return f, nil
}

var digits = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`0x[[:xdigit:]]+|\d+`) })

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

// subsets yields items without one half, then without one quarter, and so on
// down to single items. None is empty.
func subsets[T any](items []T) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for cut := len(items); cut > 1; {
			cut = (cut + 1) / 2
			for start := 0; start < len(items); start += cut {
				if !yield(slices.Concat(items[:start], items[min(start+cut, len(items)):])) {
					return
				}
			}
		}
	}
}
