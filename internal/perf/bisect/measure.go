package bisect

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/render"
)

// A result is one benchmark in one unit.
type result struct {
	Benchmark
	unit string
}

func resultOf(row *compare.Row) result {
	return result{Benchmark{row.Package, row.FullName()}, row.Unit}
}

// in reports whether a list has a result of r's benchmark.
func (r result) in(list []result) bool {
	return slices.ContainsFunc(list, func(other result) bool { return other.Benchmark == r.Benchmark })
}

func (r result) String() string { return r.Name + " " + r.unit }

// A measurement is the key under which a row is remembered.
type measurement struct {
	span
	result
	effort Effort
}

func (s *search) request(in span, results []result) Request {
	r := Request{Old: s.commits[in.from], New: s.commits[in.to]}
	for _, result := range results {
		if !slices.Contains(r.Benchmarks, result.Benchmark) {
			r.Benchmarks = append(r.Benchmarks, result.Benchmark)
		}
		if !slices.Contains(r.Units, result.unit) {
			r.Units = append(r.Units, result.unit)
		}
	}
	return r
}

// compare makes one comparison, of all benchmarks if wanted is nil. It remembers
// the rows, and returns the results that count and that both commits have.
func (s *search) compare(ctx context.Context, in span, wanted []result, effort Effort, explain bool) (compared []result, err error) {
	request := s.request(in, wanted)
	request.Effort, request.Explain = effort, explain
	request.Exact = wanted != nil && !slices.ContainsFunc(wanted, func(r result) bool { return !s.row(s.report.Ends.span, r).Exact })
	c, err := s.comparer.Compare(ctx, request)
	if err != nil {
		return nil, err
	}
	for _, r := range wanted {
		row := &compare.Row{Package: r.Package, Name: r.Name, Unit: r.unit, Verdict: compare.Missing}
		if slices.Contains(c.UnchangedPackages, r.Package) {
			row.Verdict = compare.Same
		}
		s.rows[measurement{in, r, effort}] = row
	}
	for _, row := range c.Rows {
		r := resultOf(row)
		if row.Compared() && (wanted == nil && row.Counts && !row.Restates() || slices.Contains(wanted, r)) {
			s.rows[measurement{in, r, effort}], compared = row, append(compared, r)
		}
	}
	outcome := "no result"
	if len(compared) > 0 {
		s.report.Comparisons++
		worst := slices.MaxFunc(compared, func(a, b result) int {
			return cmp.Compare(s.rows[measurement{in, a, effort}].Worsening(), s.rows[measurement{in, b, effort}].Worsening())
		})
		row := s.rows[measurement{in, worst, effort}]
		outcome = fmt.Sprintf("%s %s, %s", worst, render.Percent(row.Percent()), row.Verdict)
	} else if len(c.UnchangedPackages) > 0 {
		outcome = "the same binary"
		s.report.SameBinary = s.report.SameBinary || wanted == nil
	}
	if wanted == nil || explain {
		for _, remark := range c.Remarks {
			if !slices.Contains(s.report.Remarks, remark) {
				s.report.Remarks = append(s.report.Remarks, remark)
			}
		}
	}
	s.Note(fmt.Sprintf("%s against %s%s: %s", request.New, request.Old, [...]string{", in short runs", "", ", with more time"}[effort], outcome))
	return compared, nil
}

// row returns what is known of a result in a span, from the greatest effort, or nil.
func (s *search) row(in span, r result) *compare.Row {
	return cmp.Or(s.rows[measurement{in, r, Patient}], s.rows[measurement{in, r, Ordinary}], s.rows[measurement{in, r, Quick}])
}

// measure makes sure that each result has a row of at least this effort.
func (s *search) measure(ctx context.Context, in span, results []result, least Effort) error {
	for effort := least; effort <= max(least, Ordinary); effort++ {
		lacking := slices.DeleteFunc(slices.Clone(results), func(r result) bool {
			known := slices.ContainsFunc([]Effort{Quick, Ordinary, Patient}[least:], func(e Effort) bool { return s.rows[measurement{in, r, e}] != nil })
			return known || effort == Quick && !s.quick[r]
		})
		if len(lacking) > 0 {
			if _, err := s.compare(ctx, in, lacking, effort, false); err != nil {
				return err
			}
		}
	}
	return nil
}

// decide measures some results, and gives more time to those that are undecided
// and could hide a step. It stops at one that is suspect, as the span is then split anyway.
func (s *search) decide(ctx context.Context, in span, results []result) error {
	for _, effort := range []Effort{Quick, Ordinary, Patient} {
		if err := s.measure(ctx, in, results, effort); err != nil {
			return err
		}
		if len(s.having(in, results, isSuspect)) > 0 {
			break
		}
		results = worstBenchmarks(s.having(in, results, func(row *compare.Row) bool {
			return isUndecided(row) && (effort == Quick || mayBeWorse(row))
		}))
	}
	return nil
}

// worstBenchmarks cuts sorted results down to those of the first few benchmarks.
// On a noisy machine all may be undecided, and more time for each would take hours.
func worstBenchmarks(results []result) []result {
	const few = 2
	var kept []Benchmark
	return slices.DeleteFunc(results, func(r result) bool {
		if len(kept) < few && !slices.Contains(kept, r.Benchmark) {
			kept = append(kept, r.Benchmark)
		}
		return !slices.Contains(kept, r.Benchmark)
	})
}

// having returns the results whose rows pass a test, the worst first.
func (s *search) having(in span, results []result, test func(*compare.Row) bool) []result {
	kept := slices.DeleteFunc(slices.Clone(results), func(r result) bool { return !test(s.row(in, r)) })
	slices.SortStableFunc(kept, func(a, b result) int { return cmp.Compare(s.row(in, b).Worsening(), s.row(in, a).Worsening()) })
	return kept
}

func isWorse(row *compare.Row) bool     { return row.Verdict == compare.Worse }
func isUndecided(row *compare.Row) bool { return row.Verdict == compare.Undecided }

// lacksResult reports whether the benchmark fails or is absent at one of the commits.
func lacksResult(row *compare.Row) bool { return !row.Compared() && row.Verdict != compare.Same }

// isSuspect reports whether a range is worth searching: it is worse, or at least
// it has surely worsened and perhaps past the threshold.
func isSuspect(row *compare.Row) bool {
	least, _ := bounds(row)
	return isWorse(row) || isUndecided(row) && row.P != nil && least > 0
}

// mayBeWorse tells an undecided row that leans to worse, or has a wide interval,
// from one whose interval only just fails to rule out the threshold.
func mayBeWorse(row *compare.Row) bool {
	return row.P == nil || row.Inconclusive() || row.Worsening() > row.Threshold/2
}

// bounds returns the ends of a row's interval, turned so that positive is worse.
func bounds(row *compare.Row) (least, most float64) {
	if row.P == nil {
		return row.Worsening(), row.Worsening()
	}
	low, high := row.Interval()
	if row.Worsening() != row.Percent() {
		return -high, -low
	}
	return low, high
}
