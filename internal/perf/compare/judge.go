package compare

import (
	"math"

	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// judgeFamily gives verdicts to the compared rows whose unit can fail the run,
// or to the rest. Only those that needed a test share Alpha.
func (c *Comparison) judgeFamily(counts bool) {
	var tested, restated []*Row
	for _, row := range lists.Where(c.Rows, func(row *Row) bool { return row.Compared() && row.Counts == counts }) {
		row.Change, row.Paired = finite(row.Percent()), row.change.paired
		switch {
		case row.Exact:
			c.judge(row, row.change.p(0))
		case !row.change.tested:
			row.Verdict, row.Reason, row.Fails = Undecided, TooFewSamples, row.Counts
		case row.time != nil:
			restated = append(restated, row)
		default:
			tested = append(tested, row)
		}
	}
	for i, p := range correctedPs(lists.Each(tested, func(row *Row) *change { return row.change })) {
		c.judge(tested[i], p)
	}
	for _, row := range restated {
		c.judge(row, *row.time.P)
	}
}

// judge gives a row its verdict, from its corrected p-value.
func (c *Comparison) judge(row *Row, p float64) {
	low, high := row.Interval()
	row.Verdict, row.Low, row.High, row.P = Undecided, finite(low), finite(high), &p

	limit := row.Threshold + 1e-9 // Exactly the threshold is not past it.
	large := math.Abs(row.Percent()) > limit
	moved := large && p <= Alpha
	switch {
	case moved && row.direction == results.UnknownDirection:
		c.notef(`%s changed, but which way is better? Say so with a line such as "Unit %[1]s better=lower"`, row.Unit)
		row.Reason, row.Fails = NoDirection, row.Counts
	case moved && row.Worsening() > 0:
		row.Verdict, row.Fails = Worse, row.Counts
	case row.Old.Failure != "":
		row.Reason = OldFailed
	case (moved || row.worstCase() <= row.tolerance()) && row.meanWorsening() > row.tolerance():
		row.Reason = SomeRuns
	case moved:
		row.Verdict = Better
	case row.worstCase() <= limit:
		row.Verdict = Same
	case large && low*high > 0:
		row.Reason = ManyResults
	}
	if row.Unit == results.Time && row.Reason == "" && *row.New.Median < shortestWork {
		row.Reason = EmptyLoop
	}
	row.Fails = row.Fails || row.Verdict == Undecided && row.Counts && c.Options.Strict
}

// Compared reports whether both sides have samples, so that there is a change.
func (row *Row) Compared() bool { return row.change != nil }

// Restates reports whether the row is a throughput that adds nothing to its benchmark's time.
func (row *Row) Restates() bool { return row.time != nil && (row.time.Fails || !row.Fails) }

// Percent returns the change, which is infinite if it is from zero, and 0 if there is none.
func (row *Row) Percent() float64 {
	if row.change == nil {
		return 0
	}
	return row.change.percent(row.change.difference)
}

// Interval returns Low and High, which may be infinite. The row must have a P.
func (row *Row) Interval() (low, high float64) { return row.change.interval() }

// Worsening returns Percent, turned so that positive is worse.
func (row *Row) Worsening() float64 { return row.asWorsening(row.Percent()) }

// asWorsening turns a change so that positive is worse. In an unknown direction,
// any change may be.
func (row *Row) asWorsening(percent float64) float64 {
	if row.direction == results.UnknownDirection {
		return math.Abs(percent)
	}
	return -float64(row.direction) * percent
}

// worstCase returns the largest worsening that the interval allows.
func (row *Row) worstCase() float64 {
	low, high := row.Interval()
	return max(row.asWorsening(low), row.asWorsening(high))
}

// meanWorsening returns how far the plain mean has worsened, which no trimming hides.
func (row *Row) meanWorsening() float64 {
	if row.Exact || row.fromTime {
		return 0
	}
	plain := exactChange(*row.Old.Mean, *row.New.Mean)
	return row.asWorsening(plain.percent(plain.difference * row.change.slowdown))
}

// tolerance returns the worsening that an undecided result may hide in a run that passes.
func (row *Row) tolerance() float64 { return max(2*row.Threshold, 10) }

// Open reports whether more rounds could change the row's verdict in a way that matters.
func (row *Row) Open() bool {
	switch {
	case !row.Counts || row.change == nil || row.Exact || row.Reason == NoDirection || row.Reason == OldFailed:
		return false
	case row.Verdict == Same:
		// A gain may yet become significant.
		return row.change.count < 2*MinRounds && row.Worsening() < -max(row.Threshold, DefaultThreshold)
	}
	return row.Verdict == Undecided
}

// SamplesNeeded estimates how many samples on each side would settle an inconclusive
// row, if the change and the noise stay as they are.
func (row *Row) SamplesNeeded() int {
	c := *row.change
	for n := float64(c.count) * 1.5; ; n *= 1.25 {
		growth := n / float64(c.count)
		more := c
		more.standardError, more.freedom = c.standardError/math.Sqrt(growth), math.Round(c.freedom*growth)
		low, high := more.interval()
		significant := row.Worsening() > row.Threshold && more.p(0) <= Alpha/10 // The rest is for Holm's correction.
		if significant || max(row.asWorsening(low), row.asWorsening(high)) <= row.tolerance() || growth > 100 {
			return int(math.Ceil(n))
		}
	}
}

func finite(x float64) *float64 {
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return nil
	}
	return &x
}
