package bisect

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/render"
)

// This file makes the comparisons, and remembers their answers so that none is made twice.

func (s *search) answer(in span, r result) answer { return s.answers[question{in, r}] }

// having returns the results whose answers pass a test, the worst first.
func (s *search) having(in span, results []result, test func(answer) bool) []result {
	kept := where(results, func(r result) bool { return test(s.answer(in, r)) })
	slices.SortStableFunc(kept, func(a, b result) int {
		return cmp.Compare(s.answer(in, b).Worsening(), s.answer(in, a).Worsening())
	})
	return kept
}

// decide measures some results, and gives more time to those that are undecided and
// could hide a step. That is needless if one is suspect, as the span is then split anyway.
func (s *search) decide(ctx context.Context, in span, results []result) error {
	if err := s.measure(ctx, in, results); err != nil || len(s.having(in, results, answer.isSuspect)) > 0 {
		return err
	}
	mayHideStep := func(a answer) bool { return a.isUndecided() && mayBeWorse(a.Row) }
	return s.compare(ctx, in, firstBenchmarks(s.having(in, results, mayHideStep)), true)
}

// firstBenchmarks cuts results down to those of the first few benchmarks. On a
// noisy machine all may be undecided, and more time for each would take hours.
func firstBenchmarks(results []result) []result {
	const few = 2
	var kept []Benchmark
	return where(results, func(r result) bool {
		if len(kept) < few && !slices.Contains(kept, r.Benchmark) {
			kept = append(kept, r.Benchmark)
		}
		return slices.Contains(kept, r.Benchmark)
	})
}

// measure makes sure that each result has an answer. One that names a culprit must have its causes too.
func (s *search) measure(ctx context.Context, in span, results []result) error {
	var lacking []result
	for _, r := range results {
		a, isKnown := s.answers[question{in, r}]
		switch {
		case !isKnown && s.origin(r.Benchmark, in.from) == s.origin(r.Benchmark, in.to):
			row := &compare.Row{Package: r.Package, Name: r.Name, Unit: r.unit, Verdict: compare.Same}
			s.answers[question{in, r}] = answer{Row: row, unreached: true}
		case !isKnown, a.isWorse() && !a.explained && s.isStep(in, r):
			lacking = append(lacking, r)
		}
	}
	return s.compare(ctx, in, lacking, false)
}

// origin returns the earliest commit at which a benchmark is known to run the same code as at another.
func (s *search) origin(b Benchmark, index int) int {
	if earlier, ok := s.sameAs[version{b, index}]; ok {
		return s.origin(b, earlier)
	}
	return index
}

// isStep reports whether a span cannot be halved.
func (s *search) isStep(in span, r result) bool {
	_, hasMiddle := s.middle(in, r.Benchmark)
	return !hasMiddle
}

// compare makes one comparison, unless there are no results to ask for.
func (s *search) compare(ctx context.Context, in span, results []result, patient bool) error {
	if len(results) == 0 {
		return nil
	}
	request := s.request(in, results)
	request.Patient = patient
	c, err := s.ask(ctx, request)
	if err == nil {
		s.record(in, results, c, request)
	}
	return err
}

// request asks for some results, or for all if they are nil.
func (s *search) request(in span, results []result) Request {
	request := Request{Old: s.commits[in.from], New: s.commits[in.to], Exact: results != nil}
	request.Explain = in.to == in.from+1
	for _, r := range results {
		if !slices.Contains(request.Benchmarks, r.Benchmark) {
			request.Benchmarks = append(request.Benchmarks, r.Benchmark)
		}
		if !slices.Contains(request.Units, r.unit) {
			request.Units = append(request.Units, r.unit)
		}
		request.Exact = request.Exact && s.answer(s.report.Ends.span, r).isExact()
		request.Explain = request.Explain || s.isStep(in, r)
	}
	return request
}

// ask passes a request to the comparer, and tells the user what came of it.
func (s *search) ask(ctx context.Context, request Request) (*compare.Comparison, error) {
	c, err := s.comparer.Compare(ctx, request)
	if err != nil {
		return nil, err
	}
	outcome, manner := "no result", ""
	if rows := countedRows(c); len(rows) > 0 {
		s.report.Comparisons++
		worst := slices.MaxFunc(rows, func(a, b *compare.Row) int { return cmp.Compare(a.Worsening(), b.Worsening()) })
		outcome = fmt.Sprintf("%s %s, %s", resultOf(worst), render.Percent(worst.Percent()), worst.Verdict)
	} else if len(c.Unreached) > 0 {
		outcome = "no change is reached"
	}
	if request.Patient {
		manner = ", with more time"
	}
	s.Note(fmt.Sprintf("%s against %s%s: %s", request.New, request.Old, manner, outcome))
	return c, nil
}

// countedRows returns the rows that both commits have, in the units that count.
func countedRows(c *compare.Comparison) []*compare.Row {
	return where(c.Rows, func(row *compare.Row) bool { return row.Compared() && row.Counts && !row.Restates() })
}

// record remembers what a comparison shows of some results.
func (s *search) record(in span, results []result, c *compare.Comparison, request Request) {
	for _, r := range results {
		a := answerIn(c, r)
		a.patient, a.explained = request.Patient, request.Explain
		s.answers[question{in, r}] = a
		if a.unreached && a.doubt == "" {
			s.sameAs[version{r.Benchmark, in.to}] = in.from
		}
		if a.isWorse() && a.explained {
			addNew(&s.report.Remarks, c.Remarks...)
		}
	}
}
