package compare

import (
	"slices"

	"github.com/aclements/go-moremath/stats"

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

// A proof is the way in which a selected benchmark is accounted for.
type proof int

const (
	noProof    proof = iota
	measuredOK       // Both sides measured it, and it cannot be much worse.
	notCounted       // The result is in a unit that cannot fail the run, or restates one that can.
	added            // The old side is known not to have it.
	removed          // It is missing, and allowed to be.
	skipped          // Both sides declined to run it.
	unreached        // The change cannot reach it.
)

// Outcome decides the run. A pass needs a proof for everything that was selected.
func (c *Comparison) Outcome() Outcome {
	proofs := c.proofs()
	switch {
	case len(c.FailedPackages) > 0, len(c.UnitsWithoutData()) > 0, c.anyRow(func(row *Row) bool { return row.Fails }):
		return Fail
	case c.EmptyShard, len(proofs) > 0 && (!slices.Contains(proofs, noProof) || c.Options.AllowUndecided):
		return Pass
	}
	return Inconclusive
}

// proofs lists what accounts for each result, and for each selected benchmark that has none.
func (c *Comparison) proofs() []proof {
	proofs := slices.Concat(
		slices.Repeat([]proof{unreached}, len(c.Unreached)),
		slices.Repeat([]proof{skipped}, len(c.Skipped)),
		slices.Repeat([]proof{noProof}, len(c.Unaccounted)))
	for _, row := range c.Rows {
		proofs = append(proofs, row.proof())
	}
	return proofs
}

func (row *Row) proof() proof {
	switch {
	case row.Fails:
		return noProof
	case !row.Counts || row.Restates():
		return notCounted
	case row.Verdict == New:
		return added
	case row.Verdict == Missing:
		return removed
	case row.Verdict == Same, row.Verdict == Better:
		return measuredOK
	case row.P == nil, row.Reason == SomeRuns, row.Reason == OldFailed:
		return noProof
	case row.worstCase() <= row.tolerance():
		return measuredOK
	}
	return noProof
}

func (c *Comparison) anyRow(test func(*Row) bool) bool { return slices.ContainsFunc(c.Rows, test) }

// doubt records that nothing accounts for something, unless that is known already.
func (c *Comparison) doubt(d results.Doubt) {
	if !slices.Contains(c.Unaccounted, d) {
		c.Unaccounted = append(c.Unaccounted, d)
	}
}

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
		return compared[unit] || excused && (slices.Contains(standardUnits, unit) || c.newUnits[unit])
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
	rows := slices.DeleteFunc(slices.Clone(c.Rows), func(row *Row) bool {
		isPositive := row.Change != nil && *row.Change > -100 && *row.Old.Median > 0 && *row.New.Median > 0
		return !isPositive || row.Restates()
	})
	means := []Geomean{}
	for _, rows := range Partition(rows, func(row *Row) string { return row.Unit }) {
		var before, after, ratios []float64
		for _, row := range rows {
			before, after = append(before, *row.Old.Median), append(after, *row.New.Median)
			ratios = append(ratios, 1+*row.Change/100)
		}
		change := 100 * (stats.GeoMean(ratios) - 1)
		means = append(means, Geomean{rows[0].Unit, len(rows), stats.GeoMean(before), stats.GeoMean(after), change})
	}
	return means
}
