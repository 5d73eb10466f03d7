package compare

import (
	"math"
	"slices"
	"sync"

	"github.com/aclements/go-moremath/stats"

	"github.com/foldhex/foldhex/internal/perf/results"
)

const (
	// MinSamples is the fewest samples on each side that always allow a test.
	MinSamples = 5

	trimmedShare = 0.2 // This share of the samples is trimmed at each end.

	// Where the two sides have no value in common, a gap of more than about 10%
	// within one is taken for an outlier, not for rounding.
	maxUnsharedStep = 0.1
)

// A change is how far new samples lie from old ones, with a t test.
//
// It is the difference of the means of their logarithms. Where outliers make that
// uncertain, it is the difference of the 20% trimmed means, with Yuen's error.
// Trimming always would leave five samples with too few degrees of freedom.
// Samples that are not all positive have no logarithm, and are compared as they are.
type change struct {
	difference, standardError, freedom float64
	// penalty multiplies the p-value, and divides the interval's error rate. It pays
	// for repeated looks, and for the choice between two estimates.
	penalty float64
	// slowdown is the factor that difference and standardError have been multiplied by.
	slowdown float64

	tested, paired bool
	count          int     // This is the number of pairs, or the size of the smaller side.
	noise          float64 // This is the standard deviation of one sample or pair, with nothing trimmed.

	logarithmic bool
	nonNegative bool    // Nothing can then fall by more than 100%.
	base        float64 // This is the old level, unless the change is logarithmic.
}

// measureChange compares two benchmarks in a unit that both have. Samples of the
// same rounds are compared in pairs, so that whatever slowed both cancels.
func measureChange(before, after *results.Benchmark, unit string) change {
	x, y := before.Samples[unit], after.Samples[unit]
	var c change
	if px, py := pairUp(before, after, unit); len(px) >= min(len(x), len(y)) {
		c = pairedChange(px, py)
	} else {
		c = unpairedChange(x, y)
	}
	// Running side by side adds the same time to both sides, which shrinks a change by that factor.
	c.slowdown = max(slowdown(before, unit), slowdown(after, unit))
	c.difference *= c.slowdown
	c.standardError *= c.slowdown
	c.noise *= c.slowdown
	return c
}

// slowdown returns the mean factor by which running side by side stretched b's samples. It is at least 1.
func slowdown(b *results.Benchmark, unit string) float64 {
	if !slices.ContainsFunc(b.Runs, func(run results.Run) bool { return run.Slowdown > 1 }) || !isTiming(unit) {
		return 1
	}
	var factors []float64
	for _, run := range b.RunsWith(unit) {
		factors = append(factors, max(run.Slowdown, 1))
	}
	return stats.Mean(factors)
}

// pairUp returns the samples of the rounds that both benchmarks took part in.
func pairUp(a, b *results.Benchmark, unit string) (x, y []float64) {
	waiting := map[results.Round][]float64{}
	for i, run := range a.RunsWith(unit) {
		if round := run.Round; round != (results.Round{}) {
			waiting[round] = append(waiting[round], a.Samples[unit][i])
		}
	}
	for i, run := range b.RunsWith(unit) {
		if partners := waiting[run.Round]; len(partners) > 0 {
			x, y = append(x, partners[0]), append(y, b.Samples[unit][i])
			waiting[run.Round] = partners[1:]
		}
	}
	return x, y
}

// exactChange returns the change between two values that have no noise.
func exactChange(before, after float64) change {
	return change{tested: true, penalty: 1, difference: after - before, base: before}
}

func unpairedChange(before, after []float64) change {
	c, x, y := newChange(before, after)
	// With fewer samples, even two sides that do not overlap could be chance.
	c.tested = c.count >= MinSamples || c.count == 4 && len(x)+len(y) >= 10 || c.count == 3 && len(x)+len(y) >= 12
	c.noise = math.Sqrt((stats.Variance(x) + stats.Variance(y)) / 2)
	step := tieStep(x, y)
	estimate := func(share float64) (e change, a, b trimmed) {
		e, a, b = c, trim(x, share, step), trim(y, share, step)
		// A few samples often lie close together by chance, so the smaller set is
		// taken to be at least as noisy as the larger.
		if a.count < b.count {
			a.variance = max(a.variance, b.variance)
		} else if b.count < a.count {
			b.variance = max(a.variance, b.variance)
		}
		// Student's 2n-2 degrees of freedom need equal, bell-shaped noise, and n-1 need neither.
		// Only the smallest sets, which have none to spare, get the larger number.
		n := min(a.kept, b.kept)
		e.difference, e.freedom = b.mean-a.mean, min(2*n-2, n+3)
		e.standardError = math.Sqrt(a.squaredError() + b.squaredError())
		return e, a, b
	}
	plain, _, _ := estimate(0)
	robust, a, b := estimate(trimmedShare)
	strays := a.countNear(x, b.mean) + b.countNear(y, a.mean)
	// A disturbance pushes runs one way only, so a few runs far out on both ends suggest two speeds too.
	above, below := max(slices.Max(x)-a.mean, slices.Max(y)-b.mean), max(a.mean-slices.Min(x), b.mean-slices.Min(y))
	bothEnds := c.count < fewSamples && 2*min(above, below) > max(above, below)
	return choose(plain, robust, bothEnds || strays > (len(x)+len(y))/MinSamples-2)
}

func pairedChange(before, after []float64) change {
	c, x, y := newChange(before, after)
	differences := make([]float64, len(x))
	for i := range x {
		differences[i] = math.Round((y[i]-x[i])*1e12) / 1e12 // Equal ratios must give equal differences.
	}
	c.paired, c.tested, c.penalty = true, c.count >= MinSamples, lookPenalty(c.count)
	c.noise = stats.StdDev(differences)
	step := tieStep(differences, differences[:1])
	estimate := func(share float64) (change, trimmed) {
		e, d := c, trim(differences, share, step)
		// Yuen's error is a little small for one set whose count is no multiple
		// of five. Tukey and McLaughlin's is then the larger.
		keptShare := 1 - 2*share
		e.standardError = math.Sqrt(max(d.squaredError(), d.variance/(keptShare*keptShare*d.count)))
		e.difference, e.freedom = d.mean, d.kept-1
		return e, d
	}
	plain, _ := estimate(0)
	robust, d := estimate(trimmedShare)
	return choose(plain, robust, d.countNear(differences, 0) > c.count/MinSamples-1)
}

// lookPenalty shares the error rate among the looks that follow each round. Looks
// at nearly the same samples mostly err together, so the penalty can be far below
// their number. It grows with the rounds, which keeps the total bounded however
// long measuring goes on. TestRepeatedLooks shows that the constants suffice.
func lookPenalty(rounds int) float64 { return 5 + float64(rounds)/6 }

// choose returns the estimate with the narrower interval. If the samples flip
// between two speeds, what trimming removed was no outlier, and it is the plain one.
func choose(plain, robust change, twoSpeeds bool) change {
	robust.penalty *= 2
	if !plain.tested || twoSpeeds || plain.margin(Alpha) <= robust.margin(Alpha) {
		return plain
	}
	return robust
}

// newChange returns a change with no estimate, and the samples on the scale that it uses.
func newChange(before, after []float64) (c change, x, y []float64) {
	least := min(slices.Min(before), slices.Min(after))
	c = change{penalty: 1, count: min(len(before), len(after)), logarithmic: least > 0, nonNegative: least >= 0}
	if !c.logarithmic {
		c.base = stats.Mean(before)
		return c, before, after
	}
	return c, logarithms(before), logarithms(after)
}

func logarithms(values []float64) []float64 {
	logs := make([]float64, len(values))
	for i, v := range values {
		logs[i] = math.Log(v)
	}
	return logs
}

// percent turns a difference into a percentage of the old level. It is infinite for a change from zero.
func (c change) percent(difference float64) float64 {
	if c.logarithmic {
		return 100 * math.Expm1(difference)
	}
	if c.nonNegative {
		difference = max(difference, -c.base)
	}
	if difference == 0 {
		return 0
	}
	return 100 * (difference / math.Abs(c.base))
}

// interval returns the ends, in percent, of an interval that misses at the rate Alpha.
func (c change) interval() (low, high float64) {
	margin := c.margin(Alpha)
	return c.percent(c.difference - margin), c.percent(c.difference + margin)
}

// criticalTs caches quantiles of the t distribution, which are found by bisection.
var criticalTs sync.Map

// margin returns half the width of an interval that misses at the rate alpha.
func (c change) margin(alpha float64) float64 {
	if c.standardError == 0 {
		return 0
	}
	key := [2]float64{c.freedom, 1 - alpha/c.penalty/2}
	t, known := criticalTs.Load(key)
	if !known {
		t = stats.InvCDF(stats.TDist{V: key[0]})(key[1])
		criticalTs.Store(key, t)
	}
	return t.(float64) * c.standardError
}

// p returns the two-sided p-value for no change, if one sample's noise is at least minNoise.
func (c change) p(minNoise float64) float64 {
	standardError := c.standardError
	if c.paired && minNoise > 0 {
		standardError = max(standardError, minNoise/math.Sqrt(float64(c.count)))
	} else if minNoise > 0 {
		standardError = max(standardError, minNoise*math.Sqrt(2/float64(c.count)))
	}
	switch {
	case c.difference == 0:
		return 1
	case standardError == 0:
		return 0
	}
	return min(1, 2*c.penalty*stats.TDist{V: c.freedom}.CDF(-math.Abs(c.difference)/standardError))
}

// tieStep returns the size of the steps to which samples seem to be rounded: the
// smallest gap within either set. It is 0 if no two samples of a set are equal.
func tieStep(x, y []float64) float64 {
	count := len(x) + len(y)
	x, y = distinct(x), distinct(y)
	if len(x)+len(y) == count || len(x)+len(y) == 2 {
		return 0
	}
	step := math.Inf(1)
	if len(distinct(slices.Concat(x, y))) == len(x)+len(y) {
		step = maxUnsharedStep
	}
	for _, values := range [][]float64{x, y} {
		for i := range values[1:] {
			step = min(step, values[i+1]-values[i])
		}
	}
	return step
}

func distinct(values []float64) []float64 {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

// A trimmed describes a set of samples without its extremes.
type trimmed struct {
	count, kept float64
	mean        float64 // This is the mean of the samples kept.
	variance    float64 // It is winsorized: each extreme counts as the nearest sample kept.
}

// trim leaves out a share of the values at each end. They are rounded to steps of
// a given size, or 0.
func trim(values []float64, share, step float64) trimmed {
	sorted := slices.Sorted(slices.Values(values))
	cut := int(share * float64(len(sorted)))
	kept := sorted[cut : len(sorted)-cut]
	t := trimmed{count: float64(len(sorted)), kept: float64(len(kept)), mean: stats.Mean(kept)}

	// Trimming rounded values can leave only equal ones, which hides their
	// noise. Up to half a step of it is kept.
	rounding := min(stats.Variance(sorted), step*step/4)
	low, high := kept[0], kept[len(kept)-1]
	for i, v := range sorted {
		sorted[i] = min(max(v, low), high)
	}
	t.variance = max(stats.Variance(sorted), rounding)
	return t
}

// squaredError returns the square of the trimmed mean's standard error.
func (t trimmed) squaredError() float64 { return (t.count - 1) * t.variance / (t.kept * (t.kept - 1)) }

// countNear counts the values that lie at another level, if that is well apart from their mean.
func (t trimmed) countNear(values []float64, level float64) (n int) {
	gap := math.Abs(level - t.mean)
	for _, v := range values {
		if gap > 5*math.Sqrt(t.variance) && math.Abs(v-level) < gap/3 {
			n++
		}
	}
	return n
}
