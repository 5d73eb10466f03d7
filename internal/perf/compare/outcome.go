package compare

import (
	"slices"

	"github.com/foldhex/foldhex/internal/perf/results"
)

// An Outcome is the conclusion of a whole comparison.
type Outcome string

// The outcomes.
const (
	Pass         Outcome = "pass"
	Fail         Outcome = "fail"
	Inconclusive Outcome = "inconclusive" // Nothing fails, but something undecided could be much worse.
)

// Outcome sums up the verdicts.
func (c *Comparison) Outcome() Outcome {
	switch {
	case len(c.FailedPackages) > 0, len(c.UnitsWithoutData()) > 0, slices.ContainsFunc(c.Rows, func(row *Row) bool { return row.Fails }):
		return Fail
	case !c.Options.AllowUndecided && slices.ContainsFunc(c.Rows, (*Row).Inconclusive):
		return Inconclusive
	}
	return Pass
}

// UnitsWithoutData returns those of Options.Units in which nothing was compared,
// which fails the run. There are none if everything is new or known to be unchanged.
func (c *Comparison) UnitsWithoutData() []string {
	compared, onlyNew := map[string]bool{}, len(c.Rows) > 0
	for _, row := range c.Rows {
		onlyNew = onlyNew && row.Verdict == New
		if row.Compared() && row.Counts {
			compared[row.Unit], compared[AllUnits] = true, true
			compared[results.Time] = compared[results.Time] || row.Untimed
		}
	}
	if onlyNew || len(c.UnchangedPackages) > 0 && len(compared) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.Options.Units), func(unit string) bool { return compared[unit] })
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
		return row.Change == nil || *row.Change <= -100 || *row.Old.Median <= 0 || *row.New.Median <= 0 || row.Restates()
	})
	means := []Geomean{}
	for _, rows := range Partition(rows, func(row *Row) string { return row.Unit }) {
		var before, after, ratios []float64
		for _, row := range rows {
			before, after = append(before, *row.Old.Median), append(after, *row.New.Median)
			ratios = append(ratios, 1+*row.Change/100)
		}
		means = append(means, Geomean{rows[0].Unit, len(rows), GeoMean(before), GeoMean(after), 100 * (GeoMean(ratios) - 1)})
	}
	return means
}
