package compare

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/results"
)

const (
	layoutMargin = 1.02 // Code layout alone can change a time by this factor.
	tieMargin    = 1.05 // A tie rules out a difference above this factor.
	// Without an interval, a rival is only called slower if it is this far behind.
	roughMargin  = 1.1
	maxLogMargin = 100 // This keeps the ends of any interval finite.
)

// Standing returns Slower, Tie or Undecided for the ratio of a time to a better one.
func Standing(ratio Estimate) Verdict {
	switch {
	case !ratio.Bounded() && ratio.Value >= roughMargin:
		return Slower
	case ratio.Bounded() && *ratio.Low > 1 && ratio.Value >= layoutMargin:
		return Slower
	case ratio.Bounded() && *ratio.High <= tieMargin && *ratio.Low >= 1/tieMargin:
		return Tie
	}
	return Undecided
}

// compareScores orders the better of two values first.
func compareScores(a, b float64, direction results.Direction) int {
	return -int(direction) * cmp.Compare(a, b)
}

// rank sorts the entries, and gives each that has a score and a rival its status and ratio.
func (c *Case) rank(direction results.Direction) {
	scored := lists.Where(c.Entries, (*Entry).hasScore)
	byMedian := func(a, b *Entry) int { return compareScores(a.score.Value, b.score.Value, direction) }
	slices.SortStableFunc(scored, byMedian)
	c.Entries = slices.Concat(scored, slices.DeleteFunc(c.Entries, (*Entry).hasScore))
	rivals := c.Entries[:len(scored)]
	if len(rivals) < 2 {
		return
	}
	// Ratios taken round by round are free of drift, and overrule the order of the medians.
	sortByRatio := func(entries []*Entry, base *Entry) {
		for _, e := range entries {
			e.Ratio = ratio(e, base)
		}
		if !slices.ContainsFunc(entries, func(e *Entry) bool { return e.Ratio == nil }) {
			slices.SortStableFunc(entries, func(a, b *Entry) int {
				return compareScores(a.Ratio.Value, b.Ratio.Value, direction)
			})
		}
	}
	sortByRatio(rivals, rivals[0])
	best := rivals[0]
	sortByRatio(rivals[1:], best)
	best.Status, best.Ratio, best.behind = Best, ratio(best, best), 1
	for _, e := range rivals[1:] {
		if e.Ratio != nil && compareScores(e.Ratio.Value, 1, direction) < 0 {
			e.Ratio.Value = 1 // Trimmed ratios can run in a circle among near equals.
		}
		lag := e.Ratio
		if direction == results.HigherIsBetter {
			lag = ratio(best, e)
		}
		if lag != nil {
			e.behind = max(lag.Value, 1)
		}
		e.Status = standing(e, best, lag)
		e.open = e.Status == Undecided || !e.score.Bounded()
		best.open = best.open || e.open
	}
	c.level(rivals, slices.IsSortedFunc(rivals, byMedian))
}

// level keeps a table from contradicting itself. A median moves with the machine's speed in the
// rounds that it comes from, and a ratio does not. Where the medians stand in another order than
// the ratios, or outside their intervals, each becomes the best one's median times its ratio.
func (c *Case) level(rivals []*Entry, mediansInOrder bool) {
	if slices.ContainsFunc(rivals, func(e *Entry) bool { return e.Ratio == nil || e.score.Value <= 0 }) {
		return
	}
	isFar := func(e *Entry) bool {
		quotient := e.score.Value / rivals[0].score.Value
		return e.Ratio.Bounded() && (quotient > *e.Ratio.High*tieMargin || quotient < *e.Ratio.Low/tieMargin)
	}
	if mediansInOrder && !slices.ContainsFunc(rivals, isFar) {
		return
	}
	c.Levelled = true
	for _, e := range rivals {
		factor := rivals[0].score.Value * e.Ratio.Value / e.score.Value
		e.score.Estimate = e.score.times(factor)
		for i, m := range e.Metrics { // Its other times and rates come from the same runs.
			switch bothTimings := isTiming(m.Unit) && isTiming(e.score.Unit); {
			case m.Unit == e.score.Unit, bothTimings && results.IsRate(m.Unit) == results.IsRate(e.score.Unit):
				e.Metrics[i].Estimate = m.times(factor)
			case bothTimings:
				e.Metrics[i].Estimate = m.times(1 / factor)
			}
		}
	}
}

// standing compares an entry with the best. The lag is how many times worse it is, or nil.
func standing(e, best *Entry, lag *Estimate) Verdict {
	unit := e.score.Unit
	a, b := e.source.Samples[unit], best.source.Samples[unit]
	overlap := slices.Min(a) <= slices.Max(b) && slices.Min(b) <= slices.Max(a)
	isNoiseless := !isTiming(unit) && constant(a) && constant(b)
	switch {
	case overlap && isNoiseless:
		return Tie
	case overlap && (lag == nil || !lag.Bounded()):
		return Undecided
	case !isNoiseless && lag != nil && Standing(*lag) != Slower:
		return Standing(*lag)
	case isTiming(unit):
		return Slower
	}
	return Worse
}

// ratio returns one entry's score over another's, or nil if that has no meaning.
func ratio(e, base *Entry) *Estimate {
	a, b := e.score.Estimate, base.score.Estimate
	switch {
	case !e.hasScore() || !base.hasScore():
		return nil
	case e == base:
		return &Estimate{Value: 1}
	case a.Value < 0 || b.Value <= 0:
		return nil
	case e.source.Runs[0].Round == results.Round{}:
		return new(quotient(a, b)) // This spares sorting the base's samples again for every rival.
	}
	return new(Ratio(e.source, base.source, e.score.Unit))
}

// Ratio divides one benchmark by another, in a unit in which both are positive. It is
// taken round by round if the two ran in the same rounds, and otherwise from the medians.
func Ratio(a, b *results.Benchmark, unit string) Estimate {
	if c := measureChange(b, a, unit); c.paired && c.tested && c.logarithmic {
		margin := min(c.margin(1-medianConfidence), maxLogMargin)
		low, high := math.Exp(c.difference-margin), math.Exp(c.difference+margin)
		return Estimate{math.Exp(c.difference), &low, &high}
	}
	return quotient(Median(a.Samples[unit]), Median(b.Samples[unit]))
}

// rebase takes the ratios of each case against the named implementation. Cases
// in which it has no result get none.
func (r *Ranking) rebase(name string) error {
	if name == "" {
		return nil
	}
	isBase := func(e *Entry) bool { return e.Impl == name }
	if !r.any(isBase) { // files that share implementations add their names to them
		isBase = func(e *Entry) bool { return e.Impl == name+" ("+e.File+")" || e.File == name }
	}
	if !r.any(isBase) {
		impls := implsOf(r.Cases)
		choices := strings.Join(impls[:min(len(impls), 20)], ", ")
		return fmt.Errorf("no implementation is named %q; choose from %s", name, choices)
	}
	for _, c := range r.Cases {
		c.Base = &Entry{Impl: name}
		if i := slices.IndexFunc(c.Entries, isBase); i >= 0 {
			c.Base = c.Entries[i]
		}
		for _, e := range c.Entries {
			e.Ratio = ratio(e, c.Base)
			c.Base.open = c.Base.open || e.open
		}
	}
	if lacking := len(lists.Where(r.Cases, func(c *Case) bool { return !c.Base.hasScore() })); lacking > 0 {
		r.notef("%s has no result in %d of %d cases, which therefore have no ratios", name, lacking, len(r.Cases))
	}
	return nil
}
