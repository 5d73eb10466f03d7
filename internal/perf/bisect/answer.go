package bisect

import (
	"slices"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/gotest"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// A result is one benchmark in one unit.
type result struct {
	Benchmark
	unit string
}

func resultOf(row *compare.Row) result {
	return result{Benchmark{row.Package, row.FullName()}, row.Unit}
}

func (r result) benchmark() Benchmark { return r.Benchmark }
func (r result) String() string       { return r.Name + " " + r.unit }

// A question asks how a result changed over a span.
type question struct {
	span
	result
}

// An answer is what a comparison showed of one result.
type answer struct {
	*compare.Row
	unreached bool   // The benchmark reaches no change, so it was not measured.
	doubt     string // It says why the comparison cannot clear the span, whatever the row shows.
	patient   bool   // It has had more time already.
	explained bool   // If it is worse, its causes were asked for.
}

// unmeasured returns the answer for a result that has no row: it reaches no change, or else it is missing.
func unmeasured(r result, unreached bool) answer {
	row := &compare.Row{Package: r.Package, Name: r.Name, Unit: r.unit, Verdict: compare.Missing}
	if unreached {
		row.Verdict = compare.Same
	}
	return answer{Row: row, unreached: unreached}
}

// answerIn returns what a comparison shows of a result.
func answerIn(c *compare.Comparison, r result) answer {
	function := gotest.FunctionOf(r.Name)
	a := unmeasured(r, slices.Contains(c.Unreached, results.Name{Package: r.Package, Name: function}))
	if i := slices.IndexFunc(c.Rows, func(row *compare.Row) bool { return resultOf(row) == r }); i >= 0 {
		a = answer{Row: c.Rows[i]}
	}
	for _, doubt := range c.Unaccounted {
		inPackage := doubt.Package == "" || doubt.Package == r.Package
		if inPackage && (doubt.Name == "" || gotest.FunctionOf(doubt.Name) == function) {
			a.doubt = doubt.Reason
		}
	}
	return a
}

func (a answer) isWorse() bool { return a.Verdict == compare.Worse }
func (a answer) isExact() bool { return a.Exact }

// isAbsent reports whether the benchmark fails or is missing at one of the commits.
func (a answer) isAbsent() bool { return !a.Compared() && !a.unreached }

// isUndecided reports whether there is no verdict, although more time might give one.
func (a answer) isUndecided() bool {
	return a.Verdict == compare.Undecided && a.Compared() && !a.patient
}

// isOpen reports whether the span is neither worse nor cleared.
func (a answer) isOpen() bool {
	return !a.isWorse() && (a.Verdict == compare.Undecided || a.isAbsent() || a.doubt != "")
}

// isSuspect reports whether a span is worth searching: it is worse, or at least
// it has surely worsened and perhaps past the threshold.
func (a answer) isSuspect() bool {
	return a.isWorse() || a.Verdict == compare.Undecided && a.P != nil && a.hasSurelyWorsened()
}

func (a answer) hasSurelyWorsened() bool {
	least, _ := bounds(a.Row)
	return least > 0
}

// mayBeWorse tells an undecided row that leans to worse, or has a wide interval,
// from one whose interval only just fails to rule out the threshold.
func mayBeWorse(row *compare.Row) bool {
	return row.Verdict == compare.Undecided && (row.P == nil || row.Inconclusive() || row.Worsening() > row.Threshold/2)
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
