// Package check tries an outside solver on tiers of inputs, and shrinks an
// input that it fails to one small enough to follow by hand.
package check

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/trial"
)

// Corpus is the tier of the user's own inputs. Package trial has the others.
const Corpus = "corpus"

// Tiers lists the tiers' names, in the order in which they run.
func Tiers() []string { return []string{trial.Real, trial.Rules, trial.Awkward, Corpus} }

var tierTitles = map[string]string{
	trial.Real:    "inputs like the real ones",
	trial.Rules:   "inputs that the rules allow, but that break common assumptions",
	trial.Awkward: "awkward saves, and cases that the puzzle leaves open",
	Corpus:        "your own inputs",
}

// A Check says which solver to try on which inputs.
type Check struct {
	Puzzle *judge.Puzzle
	Solver judge.Solver
	Corpus string // a folder of the user's inputs with answers, or empty
	Only   string // the one tier to run, or empty for all
	Strict bool   // whether the awkward tier fails the check, rather than warns
	All    bool   // whether to shrink every failure, not just each tier's first
	SaveTo string // the folder for failing inputs; empty if they are not saved
	Roster string // the file that lists Solver, if it has a Folder

	failuresOnly bool // inputs that pass get no line
}

// An input is one case of a tier.
type input struct {
	judge.Case
	from trial.Input // Its Model is nil if the input cannot be shrunk.
}

func written(puzzle *judge.Puzzle, from trial.Input) input {
	text := from.Model.Text()
	if from.Save != nil {
		text = from.Save(text)
	}
	want, _ := puzzle.Reference(text) // A model always writes a valid input.
	return input{judge.Case{Name: from.Name, Text: text, Want: want}, from}
}

// A failure is an input and what went wrong in it.
type failure struct {
	input
	verdict judge.Verdict
	// unrelated means that the awkward save is not the cause, since the plain one fails too.
	unrelated bool
}

// Run writes its findings to w as they come.
func (c Check) Run(ctx context.Context, w io.Writer) (Result, error) {
	tiers, err := c.inputs()
	if err != nil {
		return Result{}, err
	}
	return c.run(ctx, w, tiers)
}

func (c *Check) run(ctx context.Context, w io.Writer, tiers [][]input) (Result, error) {
	result := Result{Name: c.Solver.Name, Verdict: Pass, Part: int(c.Solver.Part), Tiers: map[string]Score{}}
	var ran, failed, warned int
	for _, inputs := range tiers {
		tier := inputs[0].from.Tier
		failures, err := c.runTier(ctx, w, inputs)
		if err != nil {
			return Result{}, err
		} else if len(failures) > 0 && failures[0].verdict.Outcome == judge.Broken {
			v := failures[0].verdict
			result.Verdict, result.Why = Broken, v.Why
			_, err = fmt.Fprintf(w, "%s: %s\n%s", Broken, render.Printable(v.Why), v.Evidence())
			return result, err
		}
		ran, result.Tiers[tier] = ran+len(inputs), Score{len(inputs) - len(failures), len(inputs)}
		if c.warnsOnly(tier) {
			warned += len(failures)
		} else if failed += len(failures); failed > 0 && result.Verdict == Pass {
			result.Verdict, result.Why = Fail, failures[0].Name+": "+failures[0].verdict.Why
		}
		if tier == trial.Real && len(failures) == len(inputs) && miscalled(failures) != "" {
			_, err := fmt.Fprintf(w, "FAIL, and no other tier was run: %s\n", miscalled(failures))
			return result, err
		}
	}
	_, err := fmt.Fprintln(w, summary(ran, failed, warned))
	return result, err
}

func (c Check) warnsOnly(tier string) bool { return tier == trial.Awkward && !c.Strict }

// runTier returns the tier's failures. If the solver cannot be built or started, that is the only one.
func (c *Check) runTier(ctx context.Context, w io.Writer, inputs []input) ([]failure, error) {
	// The title waits for the first line below it.
	title := sync.OnceFunc(func() { fmt.Fprintf(w, "%s: %s\n", inputs[0].from.Tier, tierTitles[inputs[0].from.Tier]) })
	var failures []failure
	for _, t := range inputs {
		f, err := c.attempt(ctx, t)
		if err != nil || f.verdict.Outcome == judge.Broken {
			return []failure{f}, err
		} else if f.verdict.Outcome != judge.Right {
			failures = append(failures, f)
		}
		c.Solver.Learn(f.verdict)
		if f.verdict.Outcome != judge.Right || !c.failuresOnly {
			title()
			fmt.Fprintln(w, c.resultLine(t, f.verdict))
		}
	}
	if failures != nil || !c.failuresOnly {
		fmt.Fprintln(w)
	}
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

// attempt runs one input. It blames an awkward save only if the same input,
// saved plainly, is solved.
func (c Check) attempt(ctx context.Context, t input) (failure, error) {
	verdict, err := c.Puzzle.Try(ctx, c.Solver, t.Case)
	f := failure{input: t, verdict: verdict}
	if err != nil || verdict.Outcome == judge.Right || t.from.Save == nil {
		return f, err
	}
	plain := judge.Case{Text: t.from.Model.Text(), Want: t.Want}
	if verdict, err = c.Puzzle.Try(ctx, c.Solver, plain); verdict.Outcome != judge.Right {
		f.unrelated, f.verdict.Why = true, "fails, but so does the same input saved plainly"
	}
	return f, err
}

// inputs returns the inputs of each tier that is to run.
func (c Check) inputs() ([][]input, error) {
	chosen := lists.Where(c.Puzzle.Tiers(), func(from trial.Input) bool { return c.Only == "" || c.Only == from.Tier })
	all := lists.Each(chosen, func(from trial.Input) input { return written(c.Puzzle, from) })
	if c.Corpus != "" && (c.Only == "" || c.Only == Corpus) {
		cases, err := c.Puzzle.ReadCorpus(c.Corpus)
		if err != nil {
			return nil, err
		}
		for _, own := range cases {
			all = append(all, input{own, trial.Input{Tier: Corpus, Name: own.Name, Model: c.modelOf(own)}})
		}
	}
	return lists.Partition(all, func(t input) string { return t.from.Tier }), nil
}

// RealCases returns the inputs that any solver of the real puzzle must get right.
// They are the tier [trial.Real] and, for hex, a walk into each of the six wedges: a real
// input can end in any wedge, but that tier does not reach them all.
func RealCases(puzzle *judge.Puzzle) (cases []judge.Case) {
	for _, p := range puzzle.Tiers() {
		if p.Tier == trial.Real || strings.HasPrefix(p.Name, trial.WedgePrefix) {
			cases = append(cases, written(puzzle, p).Case)
		}
	}
	return cases
}

// modelOf parses a user's input for shrinking. Smaller inputs are judged by the
// reference, so there is no model where that disputes the user's answer.
func (c Check) modelOf(own judge.Case) trial.Model {
	want, err := c.Puzzle.Reference(own.Text)
	sameParts := want.Part1 == own.Want.Part1 && want.Part2 == own.Want.Part2
	if err != nil || own.Want.Refusal || !sameParts || !slices.Equal(want.Picture, own.Want.Picture) {
		return nil
	}
	m, _ := c.Puzzle.Parse(own.Text) // the reference has parsed it
	return m
}
