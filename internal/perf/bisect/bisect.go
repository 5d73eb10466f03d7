// Package bisect finds every commit of a history that made a benchmark worse.
//
// It halves a range that is worse until one step is left, confirms that step
// against its parent, and then compares the ranges before and after it. So it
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
	// Compare returns a [BrokenError] if either commit does not build.
	Compare(ctx context.Context, r Request) (*compare.Comparison, error)
	// Unchanged reports whether the request's benchmarks are known to run the same code in both commits.
	Unchanged(ctx context.Context, r Request) (bool, error)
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
	Effort     Effort
	// Exact says that all these results had no noise between the ends.
	Exact bool
	// Explain asks for the causes of what is worse.
	Explain bool
}

// A Benchmark is named by its package, and by its name with the GOMAXPROCS suffix.
type Benchmark struct{ Package, Name string }

// Effort says how long a comparison may take.
type Effort int

// The efforts, from least to most.
const (
	Quick    Effort = iota // The runs are shorter than go test's, and only guide the search.
	Ordinary               // This is what foldhex ab does.
	Patient                // An undecided benchmark gets several times as long.
)

// Options adjust a search.
type Options struct {
	// NoQuick makes every run an ordinary one.
	NoQuick bool
	// Note is told of each comparison.
	Note func(text string)
}

// A span is the commits after index from, up to and including index to.
type span struct{ from, to int }

// A task is a span in which some results may have got worse.
type task struct {
	span
	suspects []result
}

type search struct {
	Options
	comparer Comparer
	commits  []checkout.Revision

	rows   map[measurement]*compare.Row
	broken map[int]bool
	// quick holds the results whose change quick runs have been shown to see.
	quick map[result]bool

	tasks    []task
	narrowed *span // is what is left of the first task, once that is known to be worse
	drifts   []task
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
		rows: map[measurement]*compare.Row{}, broken: map[int]bool{}, quick: map[result]bool{},
	}
	whole := span{0, len(commits) - 1}
	s.report.Ends = s.rangeOf(whole)
	s.Note("comparing the ends of " + s.report.Ends.describe())
	suspects, err := s.compareEnds(ctx, whole)
	if errors.Is(err, context.Canceled) {
		s.tasks = []task{{span: whole}}
		s.finish(true)
		return &s.report, err
	} else if err != nil {
		return nil, err
	}
	if len(suspects) > 0 {
		s.tasks = []task{{whole, suspects}}
	}
	for err == nil && len(s.tasks) > 0 {
		err = s.examine(ctx, s.tasks[0])
	}
	if err == nil {
		err = s.reportDrifts(ctx)
	}
	s.finish(err != nil)
	return &s.report, err
}

// compareEnds returns the results that are worse at the bad end.
func (s *search) compareEnds(ctx context.Context, whole span) ([]result, error) {
	const fewCommits = 4
	effort := Quick
	if s.NoQuick || whole.to <= fewCommits {
		effort = Ordinary
	}
	all, err := s.compare(ctx, whole, nil, effort, false)
	if err != nil {
		return nil, err
	}
	if len(all) == 0 && !s.report.SameBinary {
		return nil, errors.New("no benchmark has a result at both ends, in a unit that counts")
	}
	if effort == Quick {
		if err := s.checkQuickRuns(ctx, whole, all); err != nil {
			return nil, err
		}
	}
	if len(s.having(whole, all, isWorse)) == 0 {
		if err := s.measure(ctx, whole, worstBenchmarks(s.having(whole, all, isUndecided)), Patient); err != nil {
			return nil, err
		}
	}
	s.report.Ends.Results = s.resultsOf(whole, all)
	s.reportUndecided(whole, s.having(whole, all, isUndecided))
	if len(s.having(whole, all, isWorse)) == 0 {
		return nil, nil
	}
	return s.having(whole, all, isSuspect), nil
}

// checkQuickRuns compares the ends again in ordinary runs, and finds the results
// for which quick ones are good enough. A cost such as a full cache shows only in
// a long run. Of the benchmarks that quick runs found worse, the worst few stand
// for the rest, as long as they agree.
func (s *search) checkQuickRuns(ctx context.Context, whole span, all []result) error {
	worse := s.having(whole, all, isWorse)
	worst := worstBenchmarks(slices.Clone(worse))
	checked := slices.DeleteFunc(slices.Clone(all), func(r result) bool { return r.in(worse) && !r.in(worst) })
	if err := s.measure(ctx, whole, checked, Ordinary); err != nil {
		return err
	}
	agrees := func(r result) bool {
		short, long := s.rows[measurement{whole, r, Quick}], s.row(whole, r)
		_, most := bounds(short)
		least, _ := bounds(long)
		return isSuspect(long) && short.Worsening() >= least/2 && most >= 0.9*least
	}
	if slices.ContainsFunc(worst, func(r result) bool { return !agrees(r) }) {
		if err := s.measure(ctx, whole, all, Ordinary); err != nil {
			return err
		}
	}
	for _, r := range all {
		s.quick[r] = agrees(r)
	}
	return nil
}

// examine finds one step or drift in the first task, and replaces the task with the rest of its span.
func (s *search) examine(ctx context.Context, t task) error {
	if err := s.decide(ctx, t.span, t.suspects); err != nil {
		return err
	}
	suspects := s.having(t.span, t.suspects, isSuspect)
	s.reportUndecided(t.span, s.having(t.span, t.suspects, lacksResult))
	if len(suspects) == 0 {
		s.reportUndecided(t.span, s.having(t.span, t.suspects, isUndecided))
		s.tasks = s.tasks[1:]
		return nil
	}
	// A result without noise, such as a count of allocations, is the surest guide.
	leader := suspects[max(0, slices.IndexFunc(suspects, func(r result) bool { return s.row(t.span, r).Exact }))]
	// What is undecided here is looked at again in the parts of the span.
	suspects = s.having(t.span, t.suspects, func(row *compare.Row) bool { return isWorse(row) || isUndecided(row) })
	s.narrowed = &span{t.from, t.to}
	isStep, err := s.narrow(ctx, leader)
	found, named := *s.narrowed, false
	if err == nil && isStep {
		named, err = s.confirm(ctx, found, leader, suspects)
	}
	if err != nil {
		return err
	}
	rest := []task{{span{t.from, found.from}, suspects}, {span{found.to, t.to}, suspects}}
	if !named {
		s.drifts = append(s.drifts, task{found, []result{leader}})
		rest = append(rest, task{found, slices.DeleteFunc(slices.Clone(suspects), func(r result) bool { return r == leader })})
	}
	rest = slices.DeleteFunc(rest, func(t task) bool { return t.from == t.to || len(t.suspects) == 0 })
	s.tasks, s.narrowed = append(rest, s.tasks[1:]...), nil
	return nil
}

// confirm compares a step with its parent in ordinary runs, and reports whether it is a culprit.
func (s *search) confirm(ctx context.Context, step span, leader result, suspects []result) (bool, error) {
	units := slices.DeleteFunc(slices.Clone(suspects), func(r result) bool { return r.Benchmark != leader.Benchmark })
	for _, effort := range []Effort{Ordinary, Patient} {
		if _, err := s.compare(ctx, step, units, effort, true); err != nil {
			return false, err
		}
		if worse := s.having(step, units, isWorse); len(worse) > 0 {
			s.reportCulprit(step, worse)
			return true, nil
		}
		if !isUndecided(s.row(step, leader)) {
			return false, nil
		}
	}
	s.reportUndecided(step, []result{leader})
	return false, nil
}

// narrow halves s.narrowed until it holds one step. It reports false if it stops
// at a range that is worse although neither half is.
func (s *search) narrow(ctx context.Context, leader result) (isStep bool, err error) {
	worsening := s.row(*s.narrowed, leader).Worsening()
	unusable := map[int]bool{} // The benchmark fails or is absent there.
	for {
		middle, ok := s.middle(*s.narrowed, unusable)
		if !ok {
			return true, nil
		}
		s.Note(fmt.Sprintf("%s has got worse in %s", leader, s.rangeOf(*s.narrowed).describe()))
		half, err := s.worseHalf(ctx, middle, leader, &worsening)
		switch _, isBroken := errors.AsType[*BrokenError](err); {
		case errors.Is(err, errNoResult):
			unusable[middle] = true
			s.Note(fmt.Sprintf("stepping over %s, where %s has no result", s.commits[middle], leader.Name))
		case isBroken:
			s.broken[middle] = true
			s.Note(fmt.Sprintf("stepping over %s, which does not build or run", s.commits[middle]))
		case err != nil || half == nil:
			return false, err
		default:
			s.narrowed = half
		}
	}
}

// middle returns the commit nearest to the middle of a span that is not known to be of no use.
func (s *search) middle(in span, unusable map[int]bool) (int, bool) {
	centre := (in.from + in.to) / 2
	for distance := range in.to - in.from {
		for _, i := range []int{centre - distance, centre + distance} {
			if in.from < i && i < in.to && !s.broken[i] && !unusable[i] {
				return i, true
			}
		}
	}
	return 0, false
}

var errNoResult = errors.New("the benchmark has no result")

// worseHalf returns a half of s.narrowed that is worse, if any, and updates the
// estimate of how much worse it is.
func (s *search) worseHalf(ctx context.Context, middle int, leader result, worsening *float64) (*span, error) {
	left, right, only := span{s.narrowed.from, middle}, span{middle, s.narrowed.to}, []result{leader}
	if same, err := s.comparer.Unchanged(ctx, s.request(right, only)); same || err != nil {
		return &left, err
	}
	for _, half := range []span{left, right} {
		if err := s.measure(ctx, half, only, Quick); err != nil {
			return nil, err
		}
		row := s.row(half, leader)
		switch rest := (100+*worsening)/(100+row.Worsening())*100 - 100; {
		case lacksResult(row):
			return nil, errNoResult
		case half == left && (!row.Compared() || !isWorse(row) && rest > 2*row.Threshold):
			*worsening = rest
			return &right, nil
		case isSuspect(row):
			*worsening = row.Worsening()
			return &half, nil
		}
	}
	halves := []span{left, right}
	if s.row(right, leader).Worsening() > s.row(left, leader).Worsening() {
		slices.Reverse(halves) // More time for the likelier half may be all that is needed.
	}
	for _, half := range halves {
		if err := s.decide(ctx, half, only); err != nil {
			return nil, err
		}
		if row := s.row(half, leader); isSuspect(row) {
			*worsening = row.Worsening()
			return &half, nil
		}
	}
	for _, half := range halves {
		s.reportUndecided(half, s.having(half, only, isUndecided))
	}
	return nil, nil
}
