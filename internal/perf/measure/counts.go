package measure

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// Faster code runs more iterations. If its state grows with each, or its set-up is spread over
// them, it then shows other counts, such as B/op, although it allocates exactly as before.
// So a count that has changed is measured again with the same b.N on both sides.

// confirmCounts does that for the rows of a comparison, and reports whether it has replaced any samples.
func (c *Comparison) confirmCounts(ctx context.Context, verdicts *compare.Comparison) (replaced bool, err error) {
	units := map[*benchmark][]string{}
	for _, row := range verdicts.Rows {
		isCount := !results.IsDuration(row.Unit) && !results.IsRate(row.Unit)
		b := c.find(row.Package, row.FullName())
		if isCount && row.Counts && row.Compared() && row.Verdict != compare.Same && b != nil && !b.countsChecked {
			units[b] = append(units[b], row.Unit)
		}
	}
	for b, units := range units {
		b.countsChecked = true
		pairs, err := c.atEqualN(ctx, b, units)
		if _, failed := errors.AsType[*run.Failure](err); err != nil && !failed {
			return replaced, err
		}
		for _, pair := range pairs {
			for side, v := range b.variants {
				v.atEqualN, replaced = append(v.atEqualN, pair[side]), true
			}
		}
	}
	return replaced, nil
}

// atEqualN returns pairs of samples with the same b.N, in those units that depend on it. There may be none.
func (c *Comparison) atEqualN(ctx context.Context, b *benchmark, units []string) (pairs [][]run.Sample, err error) {
	before, after := b.variants[oldSide], b.variants[newSide]
	ordinary := []run.Sample{before.Samples[0], after.Samples[0]}
	oldN, newN := ordinary[oldSide].Iterations, ordinary[newSide].Iterations
	n := equalN(oldN, newN)
	if n == 0 {
		return nil, nil
	}
	first, err := run.Once(ctx, 0, false, before.Fixed(n), after.Fixed(n))
	if units = differingUnits(units, ordinary, first); err != nil || len(units) == 0 {
		return nil, err
	}
	// These runs lack their siblings, so they count only if they can repeat the ordinary figures.
	control, err := run.Once(ctx, 0, false, before.Fixed(oldN), after.Fixed(newN))
	if units = without(units, differingUnits(units, ordinary, control)); err != nil || len(units) == 0 {
		return nil, err
	}
	c.remark("%s depends on b.N in %s, so that was compared at %d iterations on both sides.", b.path, some(units), n)
	isOther := func(v results.Value) bool { return !slices.Contains(units, v.Unit) }
	for round := range compare.MinRounds {
		pair, err := run.Once(ctx, round, false, before.Fixed(n), after.Fixed(n))
		if err != nil {
			return nil, err
		}
		for i := range pair {
			pair[i].Values = slices.DeleteFunc(pair[i].Values, isOther)
		}
		pairs = append(pairs, pair)
	}
	return pairs, nil
}

// equalN returns the b.N at which to compare two runs, or 0 if theirs are close enough.
// It is the larger one, unless that would take the slower side too long.
func equalN(a, b int) int {
	fewer, more := min(a, b), max(a, b)
	if more <= fewer+fewer/50 {
		return 0
	}
	return min(more, 2*fewer)
}

// differingUnits returns the units in which the samples of either side differ between two pairs of runs.
func differingUnits(units []string, a, b []run.Sample) []string {
	const tolerance = 0.02
	return lists.Where(units, func(unit string) bool {
		for side := range b {
			if x, y := a[side].Value(unit), b[side].Value(unit); math.Abs(x-y) > tolerance*math.Abs(x) {
				return true
			}
		}
		return false
	})
}
