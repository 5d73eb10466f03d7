package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/stats"
)

// tieMargin is the difference in time that code layout alone can cause.
const tieMargin = 1.02

// Tied reports whether the ratio of a time to a better one shows no difference.
func Tied(ratio stats.Estimate) bool {
	return ratio.Value < tieMargin || ratio.Bounded() && *ratio.Low <= 1
}

// compareScores orders the better of two values first. In an unknown direction
// that is the lower.
func compareScores(a, b float64, direction results.Direction) int {
	if direction == results.HigherIsBetter {
		return cmp.Compare(b, a)
	}
	return cmp.Compare(a, b)
}

// rank sorts the entries, and gives each that has a score its status and ratio.
func (c *Case) rank(direction results.Direction) {
	slices.SortStableFunc(c.Entries, func(a, b *Entry) int {
		if a.score.Samples == 0 || b.score.Samples == 0 {
			return cmp.Compare(min(b.score.Samples, 1), min(a.score.Samples, 1))
		}
		return compareScores(a.score.Value, b.score.Value, direction)
	})
	best := c.Entries[0]
	for _, e := range c.Entries {
		if e.score.Samples == 0 {
			break
		}
		e.Ratio = ratio(e, best)
		lag := e.Ratio // at least 1, in either direction
		if direction == results.HigherIsBetter {
			lag = ratio(best, e)
		}
		if lag != nil {
			e.behind = lag.Value
		}
		timing := results.IsDuration(e.score.Unit) || results.IsRate(e.score.Unit)
		switch {
		case e == best:
			e.Status = Best
		case e.score.Value == best.score.Value || overlap(e.score.Estimate, best.score.Estimate), timing && lag != nil && Tied(*lag):
			e.Status = Tie
		case timing:
			e.Status = Slower
		default:
			e.Status = Worse
		}
	}
}

func overlap(a, b stats.Estimate) bool {
	return a.Bounded() && b.Bounded() && *a.Low <= *b.High && *b.Low <= *a.High
}

// ratio returns one entry's score over another's, or nil if that has no meaning.
func ratio(e, base *Entry) *stats.Estimate {
	a, b := e.score.Estimate, base.score.Estimate
	switch {
	case e.score.Samples == 0 || base.score.Samples == 0:
		return nil
	case e == base:
		return &stats.Estimate{Value: 1}
	case a.Value < 0 || b.Value <= 0:
		return nil
	case b.Bounded() && *b.Low <= 0:
		return &stats.Estimate{Value: a.Value / b.Value}
	}
	return new(stats.Ratio(a, b))
}

// rebase takes the ratios of each case against the named implementation. Cases
// in which it has no result get none.
func (r *Report) rebase(name string) error {
	if name == "" {
		return nil
	}
	isBase := func(e *Entry) bool { return e.Impl == name }
	if !r.any(isBase) { // files that share implementations add their names to them
		isBase = func(e *Entry) bool { return e.Impl == name+" ("+e.File+")" || e.File == name }
	}
	if !r.any(isBase) {
		impls := implsOf(r.Cases)
		return fmt.Errorf("no implementation is named %q; choose from %s", name, strings.Join(impls[:min(len(impls), 20)], ", "))
	}
	lacking := 0
	for _, c := range r.Cases {
		c.base = &Entry{Impl: name}
		if i := slices.IndexFunc(c.Entries, isBase); i >= 0 {
			c.base = c.Entries[i]
		}
		if c.base.score.Samples == 0 {
			lacking++
		}
		for _, e := range c.Entries {
			e.Ratio = ratio(e, c.base)
		}
	}
	if lacking > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("%s has no result in %d of %d cases, which therefore have no ratios", name, lacking, len(r.Cases)))
	}
	return nil
}
