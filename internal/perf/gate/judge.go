package gate

import (
	"math"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/stats"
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

// addRows adds a row for each unit of a benchmark that both files measured, and
// one row for any other.
func (r *Result) addRows(m match) {
	only := func(verdict Verdict, fails bool) {
		row := r.addRow(m, mainUnit(m))
		row.Verdict, row.judged, row.Fails = verdict, true, fails
	}
	switch {
	case declined(m.before) && (m.after == nil && !measured(m.before) || declined(m.after) && m.after.Failure == m.before.Failure):
		r.notef("%s is not compared: %s", m.before.Path(), m.before.Failure)
	case m.after == nil:
		only(Missing, !r.options.AllowMissing)
	case m.before == nil && declined(m.after):
		only(New, false)
	case !completed(m.after):
		only(Failed, true)
	case !measured(m.before):
		only(New, false)
	default:
		if !completed(m.before) {
			r.notef("%s has a failed run in the old file (%s); its other runs are compared", m.before.Path(), m.before.Failure)
		}
		for _, unit := range m.before.Units {
			r.compare(m, unit)
		}
		for _, unit := range m.after.Units {
			if m.before.Samples[unit] == nil {
				r.addRow(m, unit).Verdict = New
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

func (r *Result) addRow(m match, unit string) *Row {
	named := m.either()
	if named.Procs == 0 && m.before != nil {
		named = m.before
	}
	row := &Row{
		Package: m.either().Package, Name: named.Path(), Procs: named.Procs, Setting: m.setting, Unit: unit,
		Old: newSide(m.before, unit), New: newSide(m.after, unit), direction: r.units.Direction(unit),
	}
	chosen := r.options.Units
	row.untimed = m.before != nil && len(m.before.Times()) == 0
	row.judged = slices.Contains(chosen, unit) ||
		row.untimed && (slices.Contains(chosen, results.Time) || slices.Contains(chosen, AllUnits)) ||
		slices.Contains(chosen, AllUnits) && row.direction != results.UnknownDirection
	r.Rows = append(r.Rows, row)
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
		side.Median = new(stats.Median(b.Samples[unit]).Value)
	}
	return side
}

// compare adds the row of a unit that the old file has. If the new file has it
// too, the verdict waits for judgeFamily.
func (r *Result) compare(m match, unit string) {
	row := r.addRow(m, unit)
	before, after := m.before.Samples[unit], m.after.Samples[unit]
	pairing := m.before.Get(results.PairingKey)
	switch {
	case after == nil && unit == results.Time:
		row.Verdict, row.Fails = Failed, true
	case after == nil:
		row.Verdict, row.Fails = Missing, row.judged && !r.options.AllowMissing
	case r.units.Exact(unit), isCount(unit, before, after):
		if !constant(before) || !constant(after) {
			r.notef("%s varies in %s, which is declared exact; the medians are compared", row.Name, unit)
		}
		row.change, row.exact = new(stats.Exact(*row.Old.Median, *row.New.Median)), true
	case unit == "B/op" && mostlyZero(before) && mostlyZero(after):
		row.change, row.exact = new(stats.Exact(0, 0)), true
	case pairing != "" && pairing == m.after.Get(results.PairingKey) && len(before) == len(after):
		row.change, row.Paired = new(stats.Paired(before, after)), true
	default:
		row.change = new(stats.Unpaired(before, after))
	}
}

// isCount reports whether samples show a unit to be free of noise, as allocs/op
// mostly is. Times and rates never are: equal ones come from a coarse clock.
func isCount(unit string, before, after []float64) bool {
	return !results.IsDuration(unit) && !results.IsRate(unit) &&
		stats.Testable(len(before), len(after)) && constant(before) && constant(after)
}

// mostlyZero reports whether no more samples are above 0 than the test would trim. In bytes, those come
// from the runtime's own allocations, and would leave no upper end to a change from zero.
func mostlyZero(values []float64) bool {
	above := len(slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return v == 0 }))
	return len(values) >= stats.ChangeSamples && 5*above <= len(values)
}

func constant(values []float64) bool { return slices.Min(values) == slices.Max(values) }

// judgeFamily gives verdicts to the compared rows whose unit can fail the run,
// or to the rest. Only those that needed a test share Alpha.
func (r *Result) judgeFamily(judged bool) {
	var tested []*Row
	var ps []float64
	for _, row := range r.Rows {
		switch {
		case row.change == nil || row.judged != judged:
		case row.exact || !row.change.Tested:
			r.judge(row, row.change.P)
		default:
			tested, ps = append(tested, row), append(ps, row.change.P)
		}
	}
	for i, p := range stats.Holm(ps) {
		r.judge(tested[i], p)
	}
}

// judge gives a row its verdict, from its corrected p-value.
func (r *Result) judge(row *Row, p float64) {
	row.Change, row.Verdict = finite(row.change.Percent()), Undecided
	if !row.change.Tested {
		row.Fails = row.judged
		return
	}
	row.low, row.high = row.change.Interval()
	row.Low, row.High, row.P = finite(row.low), finite(row.high), &p

	const rounding = 1e-9 // so that exactly the threshold is not past it
	limit := r.options.Threshold + rounding
	moved := p <= Alpha && math.Abs(row.change.Percent()) > limit
	known := row.direction != results.UnknownDirection
	switch {
	case moved && !known:
		r.notef("%s changed, but which way is better? Declare it with a line such as \"Unit %[1]s better=lower\"", row.Unit)
		row.Fails = slices.Contains(r.options.Units, row.Unit)
	case moved && row.worsening() > 0:
		row.Verdict, row.Fails = Worse, row.judged
	case moved:
		row.Verdict = Better
	case max(row.asWorsening(row.low), row.asWorsening(row.high)) <= limit:
		row.Verdict = Same
	}
	row.Fails = row.Fails || row.Verdict == Undecided && row.judged && r.options.Strict
}

// asWorsening turns a change so that positive is worse. In an unknown direction,
// any change may be.
func (row *Row) asWorsening(percent float64) float64 {
	if row.direction == results.UnknownDirection {
		return math.Abs(percent)
	}
	return -float64(row.direction) * percent
}

func (row *Row) worsening() float64 {
	if row.change == nil {
		return 0
	}
	return row.asWorsening(row.change.Percent())
}

func finite(x float64) *float64 {
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return nil
	}
	return &x
}
