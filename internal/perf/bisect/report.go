package bisect

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/checkout"
	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/render"
)

// A Report is what a search found. Its lists are in the order of the history.
type Report struct {
	// Ends has no results if the benchmarks reach no change.
	Ends Range
	// Culprits are the steps that were confirmed. One of several commits holds
	// some that do not build, and any of them may have made the step.
	Culprits []Range
	// Drifts are ranges that are worse, although no single commit in them was shown to be.
	Drifts []Range
	// Undecided are ranges that could not be cleared.
	Undecided []Range
	// Left are the ranges that an interrupted search did not finish. The first is the one it was working on.
	Left        []Range
	Interrupted bool

	// Doubts say why some comparisons could clear nothing, whatever their results.
	Doubts      []string
	Comparisons int
	Remarks     []string
}

// A Range is a run of commits, and how the last compares with the parent of the first.
type Range struct {
	Base    checkout.Revision
	Commits []checkout.Revision
	Results []*compare.Row // The worst comes first.
	// Steps are the parts of a drift that worsened most, of those that were measured. The largest comes first.
	Steps []Range

	span span
}

// Last returns the newest commit of the range.
func (r Range) Last() checkout.Revision { return r.Commits[len(r.Commits)-1] }

func (r Range) describe() string {
	return fmt.Sprintf("the %s after %s, up to %s", render.Plural(len(r.Commits), "commit"), r.Base, r.Last())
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

// Outcome sums up the report.
func (r *Report) Outcome() Outcome {
	isUnexplained := func(row *compare.Row) bool { return row.Verdict == compare.Worse || mayBeWorse(row) }
	switch {
	case r.Interrupted:
		return Interrupted
	case len(r.Culprits) > 0:
		return Found
	case len(r.Drifts) > 0:
		return Drift
	case len(r.Doubts) > 0, slices.ContainsFunc(r.Ends.Results, isUnexplained):
		return Inconclusive
	}
	return NotWorse
}

func (s *search) rangeOf(in span) Range {
	return Range{Base: s.commits[in.from], Commits: s.commits[in.from+1 : in.to+1], span: in}
}

// rowsOf returns the rows of some results, the worst first.
func (s *search) rowsOf(in span, results []result) (rows []*compare.Row) {
	for _, r := range s.having(in, results, func(answer) bool { return true }) {
		rows = append(rows, s.answer(in, r).Row)
	}
	return rows
}

// add lists some results of a span, which is listed only once.
func (s *search) add(list *[]Range, in span, results []result) {
	if len(results) == 0 {
		return
	}
	i := slices.IndexFunc(*list, func(r Range) bool { return r.span == in })
	if i < 0 {
		i, *list = len(*list), append(*list, s.rangeOf(in))
	}
	addNew(&(*list)[i].Results, s.rowsOf(in, results)...)
}

func addNew[T comparable](list *[]T, items ...T) {
	for _, item := range items {
		if !slices.Contains(*list, item) {
			*list = append(*list, item)
		}
	}
}

// reportEnds records what the comparison of the ends says, besides its results.
func (s *search) reportEnds(c *compare.Comparison) {
	addNew(&s.report.Remarks, c.Remarks...)
	for _, doubt := range c.Unaccounted {
		addNew(&s.report.Doubts, doubt.Reason)
	}
	for _, name := range c.FailedPackages {
		addNew(&s.report.Doubts, name+" fails at the bad end")
	}
	for _, row := range c.Rows {
		if row.Verdict == compare.Failed {
			addNew(&s.report.Doubts, row.FullName()+" fails at the bad end")
		} else if row.Reason == compare.OldFailed {
			addNew(&s.report.Doubts, row.FullName()+" fails or is skipped at the good end")
		}
	}
}

// reportOpen lists a span as undecided, for those of some results that are neither worse nor cleared there.
func (s *search) reportOpen(in span, results []result) {
	open := s.having(in, results, answer.isOpen)
	s.add(&s.report.Undecided, in, open)
	for _, r := range open {
		if doubt := s.answer(in, r).doubt; doubt != "" {
			addNew(&s.report.Doubts, doubt)
		}
	}
}

// reportDrifts lists the stretches between culprits that are worse, although the search found only dead ends in them.
func (s *search) reportDrifts(ctx context.Context) error {
	var stretches []question
	for _, q := range s.deadEnds {
		addNew(&stretches, question{s.betweenCulprits(q.span), q.result})
	}
	for _, q := range stretches {
		if err := s.measure(ctx, q.span, []result{q.result}); err != nil {
			return err
		}
		if s.answers[q].isWorse() && !s.hidesStep(q) {
			drift := s.rangeOf(q.span)
			drift.Results, drift.Steps = []*compare.Row{s.answers[q].Row}, s.largestSteps(q)
			s.report.Drifts = append(s.report.Drifts, drift)
		}
	}
	return nil
}

// betweenCulprits widens a span as far as the nearest culprits, or the ends.
func (s *search) betweenCulprits(in span) span {
	wide := s.report.Ends.span
	for _, culprit := range s.report.Culprits {
		if culprit.span.to <= in.from {
			wide.from = max(wide.from, culprit.span.to)
		} else if culprit.span.from >= in.to {
			wide.to = min(wide.to, culprit.span.from)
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
	parts := where(slices.Collect(maps.Keys(s.answers)), func(q question) bool {
		return q != drift && q.result == drift.result && drift.holds(q.span) && s.answers[q].hasSurelyWorsened()
	})
	for _, part := range parts {
		if !slices.ContainsFunc(parts, func(q question) bool { return q != part && part.holds(q.span) }) {
			s.add(&steps, part.span, []result{part.result})
		}
	}
	slices.SortFunc(steps, func(a, b Range) int {
		return cmp.Or(cmp.Compare(b.Results[0].Worsening(), a.Results[0].Worsening()), inOrder(a, b))
	})
	return steps[:min(few, len(steps))]
}

func inOrder(a, b Range) int { return cmp.Compare(a.span.from, b.span.from) }

// finish lists the tasks that are left, and puts the report in order.
func (s *search) finish(interrupted bool) {
	r := &s.report
	r.Interrupted = interrupted
	for i, t := range s.tasks {
		left := []span{t.span}
		if i == 0 && s.narrowed != (span{}) {
			left = []span{s.narrowed, {t.from, s.narrowed.from}, {s.narrowed.to, t.to}}
		}
		for _, in := range left {
			if in.from < in.to {
				r.Left = append(r.Left, s.rangeOf(in))
			}
		}
	}
	for _, list := range [][]Range{r.Culprits, r.Drifts, r.Undecided} {
		slices.SortStableFunc(list, inOrder)
	}
}

// title returns a commit's short hash and its subject.
func title(commit checkout.Revision) string {
	if commit.IsWorkingTree() {
		return commit.String()
	}
	return commit.Short() + " " + commit.Subject
}
