package bisect

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/checkout"
	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/render"
)

// A Report is what a search found. Its lists are in the order of the history.
type Report struct {
	Ends Range
	// SameBinary says that the ends were not measured, because they cannot differ.
	SameBinary bool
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

	Comparisons int
	Remarks     []string
}

// A Range is a run of commits, and how the last compares with the parent of the first.
type Range struct {
	Base    checkout.Revision
	Commits []checkout.Revision
	Results []*compare.Row // The worst comes first.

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
	switch {
	case r.Interrupted:
		return Interrupted
	case len(r.Culprits) > 0:
		return Found
	case len(r.Drifts) > 0:
		return Drift
	case slices.ContainsFunc(r.Ends.Results, func(row *compare.Row) bool { return isWorse(row) || isUndecided(row) && mayBeWorse(row) }):
		return Inconclusive
	}
	return NotWorse
}

func (s *search) rangeOf(in span) Range {
	return Range{Base: s.commits[in.from], Commits: s.commits[in.from+1 : in.to+1], span: in}
}

func (s *search) resultsOf(in span, results []result) (rows []*compare.Row) {
	for _, r := range s.having(in, results, func(*compare.Row) bool { return true }) {
		rows = append(rows, s.row(in, r))
	}
	return rows
}

func (s *search) add(list *[]Range, in span, results []result) {
	if len(results) == 0 {
		return
	}
	i := slices.IndexFunc(*list, func(r Range) bool { return r.span == in })
	if i < 0 {
		i, *list = len(*list), append(*list, s.rangeOf(in))
	}
	(*list)[i].Results = append((*list)[i].Results, s.resultsOf(in, results)...)
}

func (s *search) reportUndecided(in span, results []result) { s.add(&s.report.Undecided, in, results) }

func (s *search) reportCulprit(step span, results []result) {
	s.add(&s.report.Culprits, step, results)
	s.Note("found " + title(s.commits[step.to]))
}

// reportDrifts joins each result's pieces of drift that no culprit separates, and measures them as a whole.
func (s *search) reportDrifts(ctx context.Context) error {
	slices.SortStableFunc(s.drifts, func(a, b task) int { return cmp.Compare(a.from, b.from) })
	var joined []task
	for _, piece := range s.drifts {
		i := slices.IndexFunc(joined, func(t task) bool {
			return t.suspects[0] == piece.suspects[0] && s.betweenCulprits(t.span) == s.betweenCulprits(piece.span)
		})
		if i < 0 {
			joined = append(joined, piece)
		} else {
			joined[i].to = max(joined[i].to, piece.to)
		}
	}
	for _, t := range joined {
		if t.to-t.from == 1 { // Quick runs suspected this commit, and ordinary ones did not confirm it.
			t.span = s.betweenCulprits(t.span)
		}
		if err := s.measure(ctx, t.span, t.suspects, Ordinary); err != nil {
			return err
		}
		// A step that could not be decided may be all there is to it.
		if !s.hidesStep(t) {
			s.add(&s.report.Drifts, t.span, s.having(t.span, t.suspects, isWorse))
		}
	}
	return nil
}

// hidesStep reports whether an undecided range within a drift could account for half of it.
func (s *search) hidesStep(drift task) bool {
	whole := s.row(drift.span, drift.suspects[0]).Worsening()
	return slices.ContainsFunc(s.report.Undecided, func(r Range) bool {
		return drift.from <= r.span.from && r.span.to <= drift.to && slices.ContainsFunc(r.Results, func(row *compare.Row) bool {
			_, most := bounds(row)
			return resultOf(row) == drift.suspects[0] && most > max(whole/2, 2*row.Threshold)
		})
	})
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

func (s *search) finish(interrupted bool) {
	r := &s.report
	r.Interrupted = interrupted
	for i, t := range s.tasks {
		left := []span{t.span}
		if i == 0 && s.narrowed != nil {
			left = []span{*s.narrowed, {t.from, s.narrowed.from}, {s.narrowed.to, t.to}}
		}
		for _, in := range left {
			if in.from < in.to {
				r.Left = append(r.Left, s.rangeOf(in))
			}
		}
	}
	for _, list := range [][]Range{r.Culprits, r.Drifts, r.Undecided} {
		slices.SortStableFunc(list, func(a, b Range) int { return cmp.Compare(a.span.from, b.span.from) })
	}
}

// title returns a commit's short hash and its subject.
func title(commit checkout.Revision) string {
	if commit.IsWorkingTree() {
		return commit.String()
	}
	return commit.Short() + " " + commit.Subject
}
