package compare

import (
	"cmp"
	"slices"

	"github.com/aclements/go-moremath/stats"

	"github.com/foldhex/foldhex/internal/perf/results"
)

// measured reports whether b has samples to compare. After a wrong answer none
// can be trusted.
func measured(b *results.Benchmark) bool {
	return b != nil && len(b.Units) > 0 && b.Failure != results.Wrong
}

// completed reports whether every run of b gave a result.
func completed(b *results.Benchmark) bool {
	return measured(b) && (b.Failure == "" || b.Failure == results.Untimed)
}

// declined reports whether b was skipped or too large.
func declined(b *results.Benchmark) bool {
	return b != nil && b.Failure.Declined() && b.Failure != results.Untimed
}

// declinedByBoth reports whether neither side chose to run a benchmark. Without -v,
// go test does not mention most of those that skip.
func declinedByBoth(m match) bool {
	neverRan := declined(m.before) && !measured(m.before) && !measured(m.after)
	return neverRan && (m.after == nil || m.after.Failure == m.before.Failure)
}

// addRows adds a row for each unit of a benchmark that both files measured, and
// one row for any other.
func (c *Comparison) addRows(m match) {
	only := func(verdict Verdict, fails bool) *Row {
		row := c.addRow(m, mainUnit(m))
		row.Verdict, row.Counts, row.Fails = verdict, true, fails
		return row
	}
	isNew := m.before == nil && m.oldFailure == ""
	switch {
	case declinedByBoth(m):
		c.notef("%s is not compared: %s", m.before.Path(), m.before.Failure)
	case m.after == nil, m.before != nil && m.after.Failure == results.Skipped && !measured(m.after):
		only(Missing, !c.Options.AllowMissing)
	case isNew && (completed(m.after) || declined(m.after)):
		only(New, false)
	case !completed(m.after) && (m.before != nil || !declined(m.after)): // Only a newcomer may decline.
		only(Failed, true)
	case !measured(m.before):
		row := only(Undecided, c.Options.Strict)
		row.Reason, row.Old.Failure = OldFailed, cmp.Or(row.Old.Failure, m.oldFailure, results.Untimed)
	default:
		var time *Row
		for _, unit := range m.before.Units {
			if row := c.compareUnit(m, unit, time); unit == results.Time {
				time = row
			}
		}
		for _, unit := range m.after.Units {
			if m.before.Samples[unit] == nil {
				c.addRow(m, unit).Verdict = New
			}
		}
	}
}

// mainUnit returns the unit under which a whole benchmark is listed.
func mainUnit(m match) string {
	for _, b := range []*results.Benchmark{m.before, m.after} {
		if b != nil && len(b.Units) > 0 && len(b.Times()) == 0 {
			return b.Units[0]
		}
	}
	return results.Time
}

func (c *Comparison) addRow(m match, unit string) *Row {
	named := m.either()
	if named.Procs == 0 && m.before != nil {
		named = m.before
	}
	row := &Row{
		Package: m.either().Package, Name: named.Path(), Procs: named.Procs, Setting: m.setting, Unit: unit,
		Old: newSide(m.before, unit), New: newSide(m.after, unit), direction: c.units.Direction(unit),
		Untimed: m.before != nil && len(m.before.Times()) == 0, Threshold: DefaultThreshold,
	}
	chosen := func(unit string) bool { return slices.Contains(c.Options.Units, unit) }
	standsInForTime := row.Untimed && chosen(results.Time)
	row.Counts = chosen(unit) || row.direction != results.UnknownDirection && (chosen(AllUnits) || standsInForTime)
	for _, threshold := range c.Options.Thresholds {
		if m.either().Matches(threshold.Filter, unit) {
			row.Threshold, row.filter = threshold.Percent, threshold.Filter
		}
	}
	c.Rows = append(c.Rows, row)
	return row
}

func newSide(b *results.Benchmark, unit string) Side {
	if b == nil {
		return Side{}
	}
	side := Side{Samples: len(b.Samples[unit])}
	if !completed(b) {
		side.Failure = b.Failure
	}
	if side.Samples > 0 && measured(b) {
		side.Median, side.Mean = new(Median(b.Samples[unit]).Value), new(stats.Mean(b.Samples[unit]))
	}
	return side
}

// compareUnit adds the row of a unit that the old file has. If the new file has it
// too, the verdict waits for judgeFamily. The time's row is given if it has been added.
func (c *Comparison) compareUnit(m match, unit string, time *Row) *Row {
	row := c.addRow(m, unit)
	before, after := m.before.Samples[unit], m.after.Samples[unit]
	switch {
	case after == nil && unit == results.Time:
		row.Verdict, row.Fails = Failed, true
	case after == nil:
		row.Verdict, row.Fails = Missing, row.Counts && !c.Options.AllowMissing
	case c.units.Exact(unit):
		if !constant(before) || !constant(after) {
			c.notef("%s varies in %s, which is declared exact; the medians are compared", row.Name, unit)
		}
		row.change, row.Exact = new(exactChange(*row.Old.Median, *row.New.Median)), true
	case unit == throughput && time != nil && time.change != nil && time.change.logarithmic && sameBytes(m):
		// The time says the same without the rounding, and only one of the two needs a test.
		inverse := *time.change
		inverse.difference, inverse.unit = -inverse.difference, unit
		row.change, row.fromTime = &inverse, true
		if time.Counts && row.Counts {
			row.time = time
			if row.filter == nil {
				row.Threshold = time.Threshold
			}
		}
	case onlyRounding(m, row):
		row.change, row.Exact, row.Reason = new(exactChange(0, 0)), true, Rounding
	case isCount(unit, before, after):
		row.change, row.Exact = new(exactChange(before[0], after[0])), true
	default:
		row.change = new(measureChange(m.before, m.after, unit))
	}
	return row
}

// isCount reports whether samples show a unit to be free of noise, as allocs/op
// mostly is. Times and rates never are: equal ones come from a coarse clock.
func isCount(unit string, before, after []float64) bool {
	enough := MinSamples
	if unit == allocations || unit == allocatedBytes {
		enough = 2
	}
	return !isTiming(unit) && min(len(before), len(after)) >= enough && constant(before) && constant(after)
}

func isTiming(unit string) bool { return results.IsDuration(unit) || results.IsRate(unit) }

func constant(values []float64) bool { return slices.Min(values) == slices.Max(values) }
