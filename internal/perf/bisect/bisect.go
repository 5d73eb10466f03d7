// Package bisect finds every commit of a history that made a benchmark worse.
//
// It halves a range that is worse until one step is left, compares that step
// with its parent, and then compares the ranges before and after it. So it
// finds a second step, which git bisect would not look for.
//
// Arithmetic on earlier results only chooses where to look next. Whatever the
// report says was measured between the very commits that it names.
package bisect

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/checkout"
	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/lists"
)

// A Comparer builds and measures two commits with the same benchmarks.
type Comparer interface {
	// Compare returns a [BrokenError] if either commit does not build. It need not
	// measure a benchmark that reaches no change, if it lists that as unreached.
	Compare(ctx context.Context, r Request) (*compare.Comparison, error)
}

// A BrokenError says that a commit does not build, or fails outside its benchmarks.
type BrokenError struct{ Err error }

func (e *BrokenError) Error() string { return e.Err.Error() }

// A Request asks for one comparison.
type Request struct {
	Old, New checkout.Revision
	// Benchmarks and Units, unless they are nil, limit the comparison.
	Benchmarks []Benchmark
	Units      []string
	// Patient gives an undecided benchmark several times as long.
	Patient bool
	// Exact says that all these results had no noise between the ends.
	Exact bool
	// Explain asks for the causes of what is worse.
	Explain bool
}

// A Benchmark is named by its package, and by its name with the GOMAXPROCS suffix.
type Benchmark struct{ Package, Name string }

// A span is the commits after index from, up to and including index to.
type span struct{ from, to int }

func (s span) holds(other span) bool { return s.from <= other.from && other.to <= s.to }

// A version is one benchmark at the commit with an index.
type version struct {
	Benchmark
	index int
}

type search struct {
	comparer Comparer
	commits  []checkout.Revision
	note     func(text string)

	answers  map[question]answer
	unusable map[version]bool // These benchmarks do not build, fail, or are absent.
	sameAs   map[version]int  // It gives an earlier commit from which the benchmark reaches no change.
	deadEnds []question       // These were followed, and held no culprit.

	// err has ended the search. No comparison is made after it, and so every
	// span that is still to be examined is reported as left.
	err    error
	report *Report
}

// Search examines a line of commits, from the good one to the bad one, and tells note of
// each comparison. If ctx ends, or a comparison fails after that of the ends, it also
// returns what it has found and the ranges that are left.
func Search(ctx context.Context, commits []checkout.Revision, comparer Comparer, note func(string)) (*Report, error) {
	if len(commits) < 2 {
		return nil, errors.New("the good and the bad end are the same commit")
	}
	s := &search{
		comparer: comparer, commits: commits, note: note,
		answers: map[question]answer{}, unusable: map[version]bool{}, sameAs: map[version]int{},
	}
	s.report = &Report{ // An empty list must not be null in JSON.
		Culprits: []Culprit{}, Drifts: []Range{}, Undecided: []Range{}, Left: []Range{}, Notes: []string{},
	}
	whole := span{0, len(commits) - 1}
	note("comparing the ends of " + s.rangeOf(whole).describe())
	all, err := s.ask(ctx, whole, nil, false)
	if s.err = err; err != nil && !errors.Is(err, context.Canceled) {
		return nil, err
	}
	isWorse := func() bool { return len(s.having(whole, all, answer.isWorse)) > 0 }
	if !isWorse() {
		s.compare(ctx, whole, firstBenchmarks(s.having(whole, all, answer.isUndecided)), true)
	}
	s.report.Ends = s.rangeOf(whole, all...)
	s.reportOpen(whole, all...)
	if isWorse() || s.err != nil {
		s.examine(ctx, whole, s.having(whole, all, answer.isSuspect))
	}
	s.reportDrifts(ctx)
	s.report.conclude(s.err != nil)
	return s.report, s.err
}

// examine searches a span in which some results may have got worse. It follows one
// of them down to a culprit or a dead end, and then examines what lies around that.
func (s *search) examine(ctx context.Context, in span, results []result) {
	if in.from == in.to {
		return
	}
	s.decide(ctx, in, results...)
	if s.err != nil {
		s.report.Left = append(s.report.Left, s.rangeOf(in))
		return
	}
	suspects := s.having(in, results, answer.isSuspect)
	if len(suspects) == 0 {
		s.reportOpen(in, results...)
		return
	}
	// A result without noise, such as a count of allocations, is the surest guide.
	leader := slices.Concat(s.having(in, suspects, answer.isExact), suspects)[0]
	// Whatever is not cleared here is looked at again in the parts of the span.
	suspects = s.having(in, results, func(a answer) bool { return a.isWorse() || a.isOpen() })

	narrowed := s.narrow(ctx, in, leader)
	if !s.isStep(narrowed, leader) || !s.confirm(ctx, narrowed, leader, suspects) {
		s.deadEnds = append(s.deadEnds, question{narrowed, leader})
		s.examine(ctx, narrowed, lists.Where(suspects, func(r result) bool { return r != leader }))
	}
	s.examine(ctx, span{in.from, narrowed.from}, suspects)
	s.examine(ctx, span{narrowed.to, in.to}, suspects)
}

// narrow halves a span until one step is left. It stops sooner if the loss is
// spread over both halves, or is hidden by noise.
func (s *search) narrow(ctx context.Context, in span, r result) span {
	loss := s.answer(in, r).Worsening() // It is in percent, and may be an estimate.
	for !s.isStep(in, r) {
		s.note(fmt.Sprintf("%s has got worse in %s", r, s.rangeOf(in).describe()))
		middle := s.middle(in, r)
		left, right := span{in.from, middle}, span{middle, in.to}
		s.measure(ctx, left, r)
		// One comparison is usually enough, since what the left half lacks of the loss lies in the right.
		first := s.answer(left, r)
		rest := (100+loss)/(100+first.Worsening())*100 - 100
		switch {
		case s.err != nil:
			return in
		case first.isAbsent():
			s.unusable[version{r.Benchmark, middle}] = true
			s.note(fmt.Sprintf("stepping over %s, where %s has no result", s.commits[middle], r.Name))
		case !first.isWorse() && (first.unreached || rest > 2*first.Threshold):
			in, loss = right, rest
		case first.isSuspect():
			in, loss = left, first.Worsening()
		default:
			half, found := s.worseHalf(ctx, left, right, r, loss)
			if !found {
				return in
			}
			in, loss = half, s.answer(half, r).Worsening()
		}
	}
	return in
}

// middle returns the commit nearest to the middle of a span at which a benchmark
// may run. If there is none, it returns the span's last commit.
func (s *search) middle(in span, r result) int {
	centre := (in.from + in.to) / 2
	for distance := range in.to - in.from {
		for _, i := range []int{centre - distance, centre + distance} {
			if in.from < i && i < in.to && !s.unusable[version{r.Benchmark, i}] {
				return i
			}
		}
	}
	return in.to
}

// isStep reports whether a span cannot be halved.
func (s *search) isStep(in span, r result) bool { return s.middle(in, r) == in.to }

// worseHalf measures both halves of a span that has a loss, and returns the one in which to go on.
func (s *search) worseHalf(ctx context.Context, left, right span, r result, loss float64) (half span, found bool) {
	s.measure(ctx, right, r)
	larger, smaller := left, right
	if s.answer(right, r).Worsening() > s.answer(left, r).Worsening() {
		larger, smaller = right, left
	}
	for _, half := range []span{larger, smaller} {
		if s.decide(ctx, half, r); s.answer(half, r).isSuspect() {
			return half, true
		}
	}
	s.reportOpen(smaller, r)
	// There is no culprit here, but one commit may still have made most of the loss.
	const mostOfIt = 0.6
	if a := s.answer(larger, r); a.hasSurelyWorsened() && a.Worsening() > mostOfIt*loss {
		return larger, true
	}
	s.reportOpen(larger, r)
	return span{}, false
}

// confirm compares a step with its parent, in each suspect unit of the
// leader's benchmark. It reports whether the step is a culprit.
func (s *search) confirm(ctx context.Context, step span, leader result, suspects []result) bool {
	units := lists.Where(suspects, func(r result) bool { return r.Benchmark == leader.Benchmark })
	s.measure(ctx, step, units...)
	if len(s.having(step, units, answer.isWorse)) == 0 && s.answer(step, leader).isUndecided() {
		s.compare(ctx, step, units, true)
	}
	worse := s.having(step, units, answer.isWorse)
	if len(worse) == 0 {
		s.reportOpen(step, leader)
		return false
	}
	s.reportCulprit(step, worse)
	s.note("found " + title(s.commits[step.to]))
	return true
}
