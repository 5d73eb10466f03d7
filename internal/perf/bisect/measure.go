package bisect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/render"
)

// This file makes the comparisons, and remembers their answers so that none is made twice.

func (s *search) answer(in span, r result) answer {
	return cmp.Or(s.answers[question{in, r}], unmeasured(r, false))
}

// having returns the results whose answers pass a test, the worst first.
func (s *search) having(in span, results []result, test func(answer) bool) []result {
	kept := lists.Where(results, func(r result) bool { return test(s.answer(in, r)) })
	slices.SortStableFunc(kept, func(a, b result) int { return worstFirst(s.answer(in, a).Row, s.answer(in, b).Row) })
	return kept
}

// decide measures some results, and gives more time to those that are undecided and
// could hide a step. That is needless if one is suspect, as the span is then split anyway.
func (s *search) decide(ctx context.Context, in span, results ...result) {
	if s.measure(ctx, in, results...); len(s.having(in, results, answer.isSuspect)) == 0 {
		mayHideStep := func(a answer) bool { return a.isUndecided() && mayBeWorse(a.Row) }
		s.compare(ctx, in, firstBenchmarks(s.having(in, results, mayHideStep)), true)
	}
}

// firstBenchmarks cuts results down to those of the first few benchmarks. On a
// noisy machine all may be undecided, and more time for each would take hours.
func firstBenchmarks(results []result) []result {
	const few = 2
	groups := lists.Partition(results, result.benchmark)
	return slices.Concat(groups[:min(few, len(groups))]...)
}

// measure makes sure that each result has an answer. One that names a culprit must have its causes too.
func (s *search) measure(ctx context.Context, in span, results ...result) {
	var lacking []result
	for _, r := range results {
		a, isKnown := s.answers[question{in, r}]
		switch {
		case !isKnown && s.origin(r.Benchmark, in.from) == s.origin(r.Benchmark, in.to):
			s.answers[question{in, r}] = unmeasured(r, true)
		case !isKnown, a.isWorse() && !a.explained && s.isStep(in, r):
			lacking = append(lacking, r)
		}
	}
	s.compare(ctx, in, lacking, false)
}

// origin returns the earliest commit at which a benchmark is known to run the same code as at another.
func (s *search) origin(b Benchmark, index int) int {
	if earlier, ok := s.sameAs[version{b, index}]; ok {
		return s.origin(b, earlier)
	}
	return index
}

// compare makes one comparison, unless there are no results to ask for or the search has ended.
func (s *search) compare(ctx context.Context, in span, results []result, patient bool) {
	if len(results) == 0 || s.err != nil {
		return
	}
	_, s.err = s.ask(ctx, in, results, patient)
	if broken, isBroken := errors.AsType[*BrokenError](s.err); isBroken {
		s.err = nil // The search steps over such a commit.
		s.note(fmt.Sprintf("%s against %s: it does not build or run", s.commits[in.to], s.commits[in.from]))
		for _, r := range results {
			s.answers[question{in, r}] = answer{Row: unmeasured(r, false).Row, doubt: broken.Error()}
		}
	}
}

// ask has the comparer measure some results, and remembers the answers. Between
// the ends the results are nil at first, which stands for all. It returns them.
func (s *search) ask(ctx context.Context, in span, results []result, patient bool) ([]result, error) {
	request := Request{Old: s.commits[in.from], New: s.commits[in.to], Patient: patient, Explain: in.to == in.from+1}
	if results != nil {
		request.Benchmarks = lists.Unique(lists.Each(results, result.benchmark))
		request.Units = lists.Distinct(results, func(r result) string { return r.unit })
		request.Exact = len(s.having(s.report.Ends.span, results, answer.isExact)) == len(results)
		request.Explain = slices.ContainsFunc(results, func(r result) bool { return s.isStep(in, r) })
	}
	c, err := s.comparer.Compare(ctx, request)
	if err != nil {
		return nil, err
	}
	counts := func(row *compare.Row) bool { return row.Compared() && row.Counts && !row.Restates() }
	counted := lists.Where(c.Rows, counts)
	s.tell(request, counted, len(c.Unreached) > 0)
	if results == nil {
		if len(counted)+len(c.Unreached)+len(c.Unaccounted) == 0 {
			return nil, errors.New("no benchmark has a result at both ends, in a unit that counts")
		}
		results = lists.Each(counted, resultOf)
		s.report.noteEnds(c)
	}
	for _, r := range results {
		a := answerIn(c, r)
		a.patient, a.explained = patient, request.Explain
		s.answers[question{in, r}] = a
		if a.unreached && a.doubt == "" {
			s.sameAs[version{r.Benchmark, in.to}] = in.from
		}
		if a.isWorse() && a.explained {
			s.report.Notes = append(s.report.Notes, c.Remarks...)
		}
	}
	return results, nil
}

// tell counts a comparison if it has measured anything, and tells the user what came of it.
func (s *search) tell(request Request, rows []*compare.Row, anyUnreached bool) {
	outcome, manner := "no result", ""
	if len(rows) > 0 {
		s.report.Comparisons++
		worst := slices.MinFunc(rows, worstFirst)
		outcome = fmt.Sprintf("%s %s, %s", resultOf(worst), render.Percent(worst.Percent()), worst.Verdict)
	} else if anyUnreached {
		outcome = "no change is reached"
	}
	if request.Patient {
		manner = ", with more time"
	}
	s.note(fmt.Sprintf("%s against %s%s: %s", request.New, request.Old, manner, outcome))
}

func worstFirst(a, b *compare.Row) int { return cmp.Compare(b.Worsening(), a.Worsening()) }
