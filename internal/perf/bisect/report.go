package bisect

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/checkout"
	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/render"
)

// A Report is what a search found. Its lists are in the order of the history.
type Report struct {
	Outcome  Outcome   `json:"outcome"`
	Culprits []Culprit `json:"culprits"`
	// Ends has no results if the benchmarks reach no change.
	Ends Range `json:"ends"`
	// Drifts are ranges that are worse, although no single commit in them was shown to be.
	Drifts []Range `json:"drifts"`
	// Undecided are ranges that could not be cleared.
	Undecided []Range `json:"undecided"`
	// Left are the ranges that an interrupted search did not finish. The first is the one it was working on.
	Left        []Range  `json:"left"`
	Comparisons int      `json:"comparisons"`
	Notes       []string `json:"notes"`

	doubts     []string // They say why some comparisons could clear nothing, whatever their results.
	conclusion string   // It gives the outcome in words.
}

// A Range is a run of commits, and how the last compares with the parent of the first.
type Range struct {
	Good    string         `json:"good"`
	Bad     string         `json:"bad"`
	Commits int            `json:"commits"`
	Results []*compare.Row `json:"results"` // The worst comes first.
	// Steps are the parts of a drift that worsened most, of those that were measured. The largest comes first.
	Steps []Range `json:"steps,omitempty"`

	span
	base, last checkout.Revision
}

func (r Range) describe() string {
	return fmt.Sprintf("the %s after %s, up to %s", render.Plural(r.Commits, "commit"), r.base, r.last)
}

// A Culprit is a step that was confirmed. It repeats the figures of its worst result.
type Culprit struct {
	Commit  string   `json:"commit"`
	Subject string   `json:"subject"`
	Change  *float64 `json:"change"`
	Low     *float64 `json:"low"`
	High    *float64 `json:"high"`
	// Candidates are all that may have made the step, where commits that do not build hide it.
	Candidates []string        `json:"candidates"`
	Name       string          `json:"name"`
	Unit       string          `json:"unit"`
	Causes     []compare.Cause `json:"causes"`
	Results    []*compare.Row  `json:"results"`

	step   Range
	titles []string // These are the candidates' titles.
}

// An Outcome sums up a report.
type Outcome string

// The outcomes.
const (
	Found        Outcome = "found"
	NotWorse     Outcome = "not-worse"
	Drift        Outcome = "drift"
	Inconclusive Outcome = "inconclusive"
	Interrupted  Outcome = "interrupted"
)

// rangeOf returns a span with the rows of some results.
func (s *search) rangeOf(in span, results ...result) Range {
	base, last := s.commits[in.from], s.commits[in.to]
	rows := render.NotNil(lists.Each(results, func(r result) *compare.Row { return s.answer(in, r).Row }))
	slices.SortStableFunc(rows, worstFirst)
	return Range{base.Commit, last.Commit, in.to - in.from, rows, nil, in, base, last}
}

// noteEnds records what the comparison of the ends says, besides its results.
func (r *Report) noteEnds(c *compare.Comparison) {
	r.Notes = append(r.Notes, c.Remarks...)
	for _, doubt := range c.Unaccounted {
		r.doubts = append(r.doubts, doubt.Reason)
	}
	for _, name := range c.FailedPackages {
		r.doubts = append(r.doubts, name+" fails at the bad end")
	}
	for _, row := range c.Rows {
		if row.Verdict == compare.Failed {
			r.doubts = append(r.doubts, row.FullName()+" fails at the bad end")
		} else if row.Reason == compare.OldFailed {
			r.doubts = append(r.doubts, row.FullName()+" fails or is skipped at the good end")
		}
	}
}

// reportOpen lists a span as undecided, for those of some results that are neither worse nor cleared there.
func (s *search) reportOpen(in span, results ...result) {
	open := s.having(in, results, answer.isOpen)
	if len(open) == 0 || s.err != nil {
		return
	}
	found, listed := s.rangeOf(in, open...), s.report.Undecided
	if i := slices.IndexFunc(listed, func(r Range) bool { return r.span == in }); i >= 0 {
		listed[i].Results = lists.Unique(append(listed[i].Results, found.Results...))
	} else {
		s.report.Undecided = append(listed, found)
	}
	doubts := lists.Distinct(open, func(r result) string { return s.answer(in, r).doubt })
	s.report.doubts = append(s.report.doubts, doubts...)
}

// reportCulprit lists a step at which some results are worse.
func (s *search) reportCulprit(in span, worse []result) {
	step := s.rangeOf(in, worse...)
	worst := step.Results[0]
	c := Culprit{
		Commit: step.Bad, Subject: step.last.Subject, Candidates: []string{}, Results: step.Results, step: step,
		Name: worst.Name, Unit: worst.Unit, Change: worst.Change, Low: worst.Low, High: worst.High,
		Causes: render.NotNil(worst.Causes),
	}
	if step.Commits > 1 {
		for _, commit := range s.commits[in.from+1 : in.to+1] {
			c.Candidates, c.titles = append(c.Candidates, commit.Commit), append(c.titles, title(commit))
		}
	}
	s.report.Culprits = append(s.report.Culprits, c)
}

// reportDrifts lists the stretches between culprits that are worse, although the search found only dead ends in them.
func (s *search) reportDrifts(ctx context.Context) {
	widen := func(q question) question { return question{s.betweenCulprits(q.span), q.result} }
	for _, q := range lists.Unique(lists.Each(s.deadEnds, widen)) {
		if s.measure(ctx, q.span, q.result); s.err == nil && s.answers[q].isWorse() && !s.hidesStep(q) {
			drift := s.rangeOf(q.span, q.result)
			drift.Steps = s.largestSteps(q)
			s.report.Drifts = append(s.report.Drifts, drift)
		}
	}
}

// betweenCulprits widens a span as far as the nearest culprits, or the ends.
func (s *search) betweenCulprits(in span) span {
	wide := s.report.Ends.span
	for _, culprit := range s.report.Culprits {
		if culprit.step.to <= in.from {
			wide.from = max(wide.from, culprit.step.to)
		} else if culprit.step.from >= in.to {
			wide.to = min(wide.to, culprit.step.from)
		}
	}
	return wide
}

// hidesStep reports whether an undecided range within a drift could hold a large step that makes half of it.
func (s *search) hidesStep(drift question) bool {
	return slices.ContainsFunc(s.report.Undecided, func(r Range) bool {
		a, isKnown := s.answers[question{r.span, drift.result}]
		if !isKnown || !drift.holds(r.span) || !a.isOpen() {
			return false
		}
		_, most := bounds(a.Row)
		return a.doubt != "" || most > max(s.answers[drift].Worsening()/2, 2*a.Threshold)
	})
}

// largestSteps returns the few parts of a drift that have worsened most, of those that were not halved further.
func (s *search) largestSteps(drift question) (steps []Range) {
	const few = 3
	parts := lists.Where(slices.Collect(maps.Keys(s.answers)), func(q question) bool {
		return q != drift && q.result == drift.result && drift.holds(q.span) && s.answers[q].hasSurelyWorsened()
	})
	for _, part := range parts {
		if !slices.ContainsFunc(parts, func(q question) bool { return q != part && part.holds(q.span) }) {
			steps = append(steps, s.rangeOf(part.span, part.result))
		}
	}
	slices.SortFunc(steps, func(a, b Range) int {
		return cmp.Or(worstFirst(a.Results[0], b.Results[0]), inOrder(a, b))
	})
	return steps[:min(few, len(steps))]
}

func inOrder(a, b Range) int { return cmp.Compare(a.from, b.from) }

// conclude puts the report in order, and sums it up.
func (r *Report) conclude(interrupted bool) {
	slices.SortFunc(r.Culprits, func(a, b Culprit) int { return inOrder(a.step, b.step) })
	slices.SortStableFunc(r.Drifts, inOrder)
	slices.SortStableFunc(r.Undecided, inOrder)
	unaccounted := lists.Each(r.doubts, func(doubt string) string { return "Not accounted for: " + doubt })
	r.Notes = lists.Unique(append(r.Notes, unaccounted...))
	r.Outcome, r.conclusion = r.sumUp(interrupted)
}

// sumUp returns the outcome, and a sentence that gives it to the user.
func (r *Report) sumUp(interrupted bool) (Outcome, string) {
	isUnexplained := func(row *compare.Row) bool { return row.Verdict == compare.Worse || mayBeWorse(row) }
	switch {
	case interrupted:
		return Interrupted, "The search did not finish."
	case len(r.Culprits) > 0:
		steps, comparisons := render.Plural(len(r.Culprits), "step"), render.Plural(r.Comparisons, "comparison")
		return Found, "Found " + steps + ", in " + comparisons + "."
	case len(r.Drifts) > 0:
		return Drift, "No single commit is worse than its parent by the threshold. A lower --threshold may name some."
	case len(r.doubts) > 0:
		return Inconclusive, "Bisect cannot tell, because something is not accounted for."
	case slices.ContainsFunc(r.Ends.Results, isUnexplained):
		return Inconclusive,
			"The comparisons are too noisy to name a commit. Give a longer --time, or use a quieter machine."
	case len(r.Ends.Results) == 0:
		return NotWorse, "The benchmarks reach no change between the two ends, so the bad end is no worse."
	}
	return NotWorse, "The bad end is no worse than the good end."
}

// title returns a commit's short hash and its subject.
func title(commit checkout.Revision) string {
	if commit.IsWorkingTree() {
		return commit.String()
	}
	return commit.Short() + " " + commit.Subject
}
