package compare

import (
	"slices"

	"github.com/aclements/go-moremath/stats"

	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// An Outcome is the conclusion of a whole comparison.
type Outcome string

// The outcomes.
const (
	Pass         Outcome = "pass"
	Fail         Outcome = "fail"
	Inconclusive Outcome = "inconclusive" // Nothing fails, but something is not accounted for.
)

// Outcome decides the run. A pass needs something to be selected, and all of that to be accounted for.
// The benchmarks that the change cannot reach are, and so are those that both sides skip, which have no rows.
func (c *Comparison) Outcome() Outcome {
	anySelected := len(c.Rows)+len(c.Unreached)+len(c.Unaccounted) > 0
	anyDoubt := len(c.Unaccounted) > 0 || c.anyRow((*Row).Inconclusive)
	switch {
	case len(c.FailedPackages) > 0, len(c.UnitsWithoutData()) > 0, c.anyRow(func(row *Row) bool { return row.Fails }):
		return Fail
	case c.EmptyShard, anySelected && (!anyDoubt || c.Options.AllowUndecided):
		return Pass
	}
	return Inconclusive
}

// Inconclusive reports whether the row neither fails the run nor is accounted for.
// It then counts, is undecided, and could be much worse.
func (row *Row) Inconclusive() bool {
	switch {
	case row.Fails, !row.Counts, row.Restates():
		return false // It settles the run, or its unit cannot fail the run, or it restates one that can.
	case row.Verdict == Same, row.Verdict == Better, row.Verdict == New, row.Verdict == Missing:
		return false // A missing one that does not fail is allowed to be missing.
	}
	// Both sides must have measured it, and it must be shown not to be much worse.
	wasTested := row.P != nil && row.Reason != OldFailed
	accountedFor := wasTested && row.Reason != SomeRuns && row.worstCase() <= row.tolerance()
	return !accountedFor
}

func (c *Comparison) anyRow(test func(*Row) bool) bool { return slices.ContainsFunc(c.Rows, test) }

// standardUnits are those that cannot be a slip of the finger, even if no result has them.
var standardUnits = []string{AllUnits, results.Time, allocatedBytes, allocations, throughput}

// UnitsWithoutData returns those of Options.Units in which nothing was compared. They fail
// the run, since a mistyped unit or filter would otherwise pass anything.
func (c *Comparison) UnitsWithoutData() []string {
	compared := map[string]bool{}
	for _, row := range c.Rows {
		if row.Compared() && row.Counts {
			compared[row.Unit], compared[AllUnits] = true, true
			compared[results.Time] = compared[results.Time] || row.Untimed
		}
	}
	excused := c.hadNothingToCompare()
	return slices.DeleteFunc(slices.Clone(c.Options.Units), func(unit string) bool {
		hasUnit := func(b *results.Benchmark) bool { return b.Samples[unit] != nil }
		isReal := slices.Contains(standardUnits, unit) || slices.ContainsFunc(c.newBenchmarks, hasUnit)
		return compared[unit] || excused && isReal
	})
}

// hadNothingToCompare reports whether benchmarks were selected, and each has its reason not to
// be compared. New ones beside missing ones are no such reason: the files may just not fit.
func (c *Comparison) hadNothingToCompare() bool {
	if c.anyRow((*Row).Compared) {
		return false
	}
	anyMissing := c.anyRow(func(row *Row) bool { return row.Verdict == Missing })
	return c.EmptyShard || len(c.Unreached)+len(c.Unaccounted) > 0 || len(c.Rows) > 0 && !anyMissing
}

// A Geomean is the overall change of one unit, over the benchmarks that are positive on both sides.
type Geomean struct {
	Unit       string  `json:"unit"`
	Benchmarks int     `json:"benchmarks"`
	Old        float64 `json:"old"` // This and New are geometric means of the medians.
	New        float64 `json:"new"`
	Change     float64 `json:"change"` // It is in percent, and comes from the rows' changes.
}

// Geomeans returns one for each unit that has such benchmarks.
func (c *Comparison) Geomeans() []Geomean {
	rows := lists.Where(c.Rows, func(row *Row) bool {
		return row.Change != nil && *row.Change > -100 && *row.Old.Median > 0 && *row.New.Median > 0 && !row.Restates()
	})
	return lists.Each(lists.Partition(rows, func(row *Row) string { return row.Unit }), func(rows []*Row) Geomean {
		before := stats.GeoMean(lists.Each(rows, func(row *Row) float64 { return *row.Old.Median }))
		after := stats.GeoMean(lists.Each(rows, func(row *Row) float64 { return *row.New.Median }))
		ratio := stats.GeoMean(lists.Each(rows, func(row *Row) float64 { return 1 + *row.Change/100 }))
		return Geomean{rows[0].Unit, len(rows), before, after, 100 * (ratio - 1)}
	})
}
