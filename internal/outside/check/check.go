// Package check tries an outside solver on tiers of inputs, and shrinks an
// input that it fails to one small enough to follow by hand.
package check

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/foldhex/foldhex/internal/outside/judge"
)

// The tiers, in the order in which they run.
const (
	Real    = "real"
	Rules   = "rules"
	Awkward = "awkward"
	Corpus  = "corpus"
)

// Tiers lists the tiers' names.
func Tiers() []string { return []string{Real, Rules, Awkward, Corpus} }

var tierTitles = map[string]string{
	Real:    "inputs like the real ones",
	Rules:   "inputs that the rules allow, but that break common assumptions",
	Awkward: "awkward saves, and cases that the puzzle leaves open",
	Corpus:  "your own inputs",
}

// A Check is one solver's examination.
type Check struct {
	Puzzle *judge.Puzzle
	Solver judge.Solver
	Corpus string // a folder of the user's inputs with answers, or empty
	Only   string // the one tier to run, or empty for all
	Strict bool   // whether the awkward tier fails the check, rather than warns
	All    bool   // whether to shrink every failure, not just each tier's first
	SaveTo string // the folder for failing inputs
}

// A trial is one input of a tier.
type trial struct {
	judge.Case
	tier  string
	about string
	model model // what Text was written from; nil if it cannot be shrunk
	save  saving
}

// A failure is a trial and what went wrong in it.
type failure struct {
	trial
	verdict   judge.Verdict
	unrelated bool // to the awkward save, since the plain one fails too
}

// Run writes its findings to w as they come, and reports whether the solver passed.
func (c Check) Run(ctx context.Context, w io.Writer) (passed bool, err error) {
	trials, err := c.trials()
	if err != nil {
		return false, err
	}
	var ran, failed, warned int
	for _, tier := range Tiers() {
		own := slices.DeleteFunc(slices.Clone(trials), func(t trial) bool { return t.tier != tier })
		if len(own) == 0 || c.Only != "" && c.Only != tier {
			continue
		}
		failures, err := c.runTier(ctx, w, own)
		if err != nil {
			return false, err
		}
		ran += len(own)
		if c.warnsOnly(tier) {
			warned += len(failures)
		} else {
			failed += len(failures)
		}
		if tier != Real || len(failures) < len(own) {
			continue
		}
		if advice, found := miscalled(failures); found {
			_, err := fmt.Fprintf(w, "FAIL, and no other tier was run: %s\n", advice)
			return false, err
		}
	}
	_, err = fmt.Fprintln(w, summary(ran, failed, warned))
	return failed == 0, err
}

func (c Check) warnsOnly(tier string) bool { return tier == Awkward && !c.Strict }

func (c Check) runTier(ctx context.Context, w io.Writer, trials []trial) ([]failure, error) {
	tier := trials[0].tier
	fmt.Fprintf(w, "%s: %s\n", tier, tierTitles[tier])
	var failures []failure
	for _, t := range trials {
		f, err := c.attempt(ctx, t)
		if err != nil {
			return nil, err
		}
		if f.verdict.Outcome != judge.Right {
			failures = append(failures, f)
		}
		fmt.Fprintln(w, c.resultLine(t, f.verdict))
	}
	fmt.Fprintln(w)
	for _, f := range failures {
		if f.unrelated {
			continue
		}
		if err := c.explain(ctx, w, f); err != nil || !c.All {
			return failures, err
		}
	}
	return failures, nil
}

// attempt runs one trial. It blames an awkward save only if the same input,
// saved plainly, is solved.
func (c Check) attempt(ctx context.Context, t trial) (failure, error) {
	verdict, err := c.Puzzle.Try(ctx, c.Solver, t.Case)
	f := failure{trial: t, verdict: verdict}
	if err != nil || verdict.Outcome == judge.Right || t.tier != Awkward {
		return f, err
	}
	plain := judge.Case{Text: []byte(t.model.String()), Want: t.Want}
	if bytes.Equal(plain.Text, t.Text) {
		return f, nil
	}
	if verdict, err = c.Puzzle.Try(ctx, c.Solver, plain); verdict.Outcome != judge.Right {
		f.unrelated, f.verdict.Why = true, "fails, but so does the same input saved plainly"
	}
	return f, err
}

// trials returns the inputs of every tier.
func (c Check) trials() ([]trial, error) {
	plans, parse := hexPlans, parseWalk
	if c.Puzzle == judge.Fold {
		plans, parse = foldPlans, parseSheet
	}
	var trials []trial
	for _, p := range plans() {
		trials = append(trials, p.trial(c.Puzzle))
	}
	if c.Corpus == "" {
		return trials, nil
	}
	cases, err := c.Puzzle.ReadCorpus(c.Corpus)
	for _, own := range cases {
		trials = append(trials, trial{Case: own, tier: Corpus, model: c.modelOf(own, parse), save: plainly})
	}
	return trials, err
}

// modelOf parses a user's input for shrinking. Smaller inputs are judged by the
// reference, so there is no model where that disputes the user's answer.
func (c Check) modelOf(own judge.Case, parse func([]byte) (model, error)) model {
	want, err := c.Puzzle.Reference(own.Text)
	if err != nil || want.Part1 != own.Want.Part1 || want.Part2 != own.Want.Part2 || !slices.Equal(want.Picture, own.Want.Picture) {
		return nil
	}
	m, _ := parse(own.Text) // the reference has parsed it
	return m
}
