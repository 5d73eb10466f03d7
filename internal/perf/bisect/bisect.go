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

// Options adjust a search.
type Options struct {
	// Note is told of each comparison.
	Note func(text string)
}

// A span is the commits after index from, up to and including index to.
type span struct{ from, to int }

func (s span) holds(other span) bool { return s.from <= other.from && other.to <= s.to }

// A task is a span in which some results may have got worse.
type task struct {
	span
	suspects []result
}

// A version is one benchmark at the commit with an index.
type version struct {
	Benchmark
	index int
}

type search struct {
	Options
	comparer Comparer
	commits  []checkout.Revision

	answers  map[question]answer
	broken   map[int]bool     // These commits do not build.
	unusable map[version]bool // These benchmarks fail, or are absent.
	sameAs   map[version]int  // It gives an earlier commit from which the benchmark reaches no change.

	tasks    []task
	narrowed span       // It is what is left of the first task, while that is being halved.
	deadEnds []question // These were followed, and held no culprit.
	report   Report
}

// Search examines a line of commits, from the good one to the bad one. If ctx
// ends, or a comparison fails after that of the ends, it also returns what it
// has found and the ranges that are left.
func Search(ctx context.Context, commits []checkout.Revision, comparer Comparer, o Options) (*Report, error) {
	if len(commits) < 2 {
		return nil, errors.New("the good and the bad end are the same commit")
	}
	s := &search{
		Options: o, comparer: comparer, commits: commits,
		answers: map[question]answer{}, broken: map[int]bool{}, unusable: map[version]bool{}, sameAs: map[version]int{},
	}
	whole := span{0, len(commits) - 1}
	s.report.Ends = s.rangeOf(whole)
	s.Note("comparing the ends of " + s.report.Ends.describe())
	suspects, err := s.compareEnds(ctx, whole)
	if err != nil && !errors.Is(err, context.Canceled) {
		return nil, err
	}
	s.tasks = []task{{whole, suspects}}
	for err == nil && len(s.tasks) > 0 {
		var rest []task
		if rest, err = s.examine(ctx, s.tasks[0]); err == nil {
			s.tasks, s.narrowed = append(rest, s.tasks[1:]...), span{}
		}
	}
	if err == nil {
		err = s.reportDrifts(ctx)
	}
	s.finish(err != nil)
	return &s.report, err
}

// compareEnds returns the results to follow. There are none unless one is worse at the bad end.
func (s *search) compareEnds(ctx context.Context, whole span) ([]result, error) {
	request := s.request(whole, nil)
	c, err := s.ask(ctx, request)
	if err != nil {
		return nil, err
	}
	var all []result
	for _, row := range countedRows(c) {
		all = append(all, resultOf(row))
	}
	s.record(whole, all, c, request)
	if len(all)+len(c.Unreached)+len(c.Unaccounted) == 0 {
		return nil, errors.New("no benchmark has a result at both ends, in a unit that counts")
	}
	s.reportEnds(c)
	if len(s.having(whole, all, answer.isWorse)) == 0 {
		err = s.compare(ctx, whole, firstBenchmarks(s.having(whole, all, answer.isUndecided)), true)
	}
	s.report.Ends.Results = s.rowsOf(whole, all)
	s.reportOpen(whole, all)
	if len(s.having(whole, all, answer.isWorse)) == 0 {
		return nil, err
	}
	return s.having(whole, all, answer.isSuspect), err
}

// examine follows one result of a task down to a culprit or a dead end. It returns the tasks that remain.
func (s *search) examine(ctx context.Context, t task) ([]task, error) {
	if err := s.decide(ctx, t.span, t.suspects); err != nil {
		return nil, err
	}
	suspects := s.having(t.span, t.suspects, answer.isSuspect)
	if len(suspects) == 0 {
		s.reportOpen(t.span, t.suspects)
		return nil, nil
	}
	// A result without noise, such as a count of allocations, is the surest guide.
	leader := slices.Concat(s.having(t.span, suspects, answer.isExact), suspects)[0]
	// Whatever is not cleared here is looked at again in the parts of the span.
	suspects = s.having(t.span, t.suspects, func(a answer) bool { return a.isWorse() || a.isOpen() })

	isCulprit, err := s.narrow(ctx, t.span, leader)
	if err == nil && isCulprit {
		isCulprit, err = s.confirm(ctx, s.narrowed, leader, suspects)
	}
	if err != nil {
		return nil, err
	}
	rest := []task{{span{t.from, s.narrowed.from}, suspects}, {span{s.narrowed.to, t.to}, suspects}}
	if !isCulprit {
		s.deadEnds = append(s.deadEnds, question{s.narrowed, leader})
		rest = append(rest, task{s.narrowed, where(suspects, func(r result) bool { return r != leader })})
	}
	return where(rest, func(t task) bool { return t.from < t.to }), nil
}

// narrow halves a span, and leaves what is left in s.narrowed. It reports whether that is
// one step. If not, the loss is spread over both of its halves, or is hidden by noise.
func (s *search) narrow(ctx context.Context, whole span, leader result) (isStep bool, err error) {
	loss := s.answer(whole, leader).Worsening()
	for s.narrowed = whole; ; {
		middle, ok := s.middle(s.narrowed, leader.Benchmark)
		if !ok {
			return true, nil
		}
		s.Note(fmt.Sprintf("%s has got worse in %s", leader, s.rangeOf(s.narrowed).describe()))
		half, itsLoss, err := s.worseHalf(ctx, s.narrowed, middle, leader, loss)
		switch _, isBroken := errors.AsType[*BrokenError](err); {
		case errors.Is(err, errNoResult):
			s.unusable[version{leader.Benchmark, middle}] = true
			s.Note(fmt.Sprintf("stepping over %s, where %s has no result", s.commits[middle], leader.Name))
		case isBroken:
			s.broken[middle] = true
			s.Note(fmt.Sprintf("stepping over %s, which does not build or run", s.commits[middle]))
		case err != nil || half == span{}:
			return false, err
		default:
			s.narrowed, loss = half, itsLoss
		}
	}
}

// middle returns the commit nearest to the middle of a span at which a benchmark may run.
func (s *search) middle(in span, b Benchmark) (int, bool) {
	centre := (in.from + in.to) / 2
	for distance := range in.to - in.from {
		for _, i := range []int{centre - distance, centre + distance} {
			if in.from < i && i < in.to && !s.broken[i] && !s.unusable[version{b, i}] {
				return i, true
			}
		}
	}
	return 0, false
}

var errNoResult = errors.New("the benchmark has no result")

// worseHalf returns the half of a span in which to go on, or else an empty span.
// The losses of the whole and of that half are in percent.
func (s *search) worseHalf(ctx context.Context, in span, middle int, r result, loss float64) (span, float64, error) {
	left, right, only := span{in.from, middle}, span{middle, in.to}, []result{r}
	if err := s.measure(ctx, left, only); err != nil {
		return span{}, 0, err
	}
	// One comparison is usually enough, since what the left half lacks of the loss lies in the right.
	first := s.answer(left, r)
	rest := (100+loss)/(100+first.Worsening())*100 - 100
	switch {
	case first.isAbsent():
		return span{}, 0, errNoResult
	case first.isWorse():
		return left, first.Worsening(), nil
	case first.unreached || rest > 2*first.Threshold:
		return right, rest, nil
	case first.isSuspect():
		return left, first.Worsening(), nil
	}

	if err := s.measure(ctx, right, only); err != nil {
		return span{}, 0, err
	}
	larger, smaller := left, right
	if s.answer(right, r).Worsening() > first.Worsening() {
		larger, smaller = right, left
	}
	for _, half := range []span{larger, smaller} {
		if err := s.decide(ctx, half, only); err != nil {
			return span{}, 0, err
		}
		if a := s.answer(half, r); a.isSuspect() {
			return half, a.Worsening(), nil
		}
	}
	s.reportOpen(smaller, only)
	// There is no culprit here, but one commit may still have made most of the loss.
	const mostOfIt = 0.6
	if a := s.answer(larger, r); a.hasSurelyWorsened() && a.Worsening() > mostOfIt*loss {
		return larger, a.Worsening(), nil
	}
	s.reportOpen(larger, only)
	return span{}, 0, nil
}

// confirm compares a step with its parent, in each suspect unit of the
// leader's benchmark. It reports whether the step is a culprit.
func (s *search) confirm(ctx context.Context, step span, leader result, suspects []result) (bool, error) {
	units := where(suspects, func(r result) bool { return r.Benchmark == leader.Benchmark })
	err := s.measure(ctx, step, units)
	if err == nil && len(s.having(step, units, answer.isWorse)) == 0 && s.answer(step, leader).isUndecided() {
		err = s.compare(ctx, step, units, true)
	}
	if err != nil {
		return false, err
	}
	worse := s.having(step, units, answer.isWorse)
	if len(worse) == 0 {
		s.reportOpen(step, []result{leader})
		return false, nil
	}
	s.add(&s.report.Culprits, step, worse)
	s.Note("found " + title(s.commits[step.to]))
	return true, nil
}

// where returns the items that pass a test.
func where[T any](items []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !test(item) })
}
