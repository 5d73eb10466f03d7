package stats

import (
	"math"
	"slices"
	"sync"

	moremath "github.com/aclements/go-moremath/stats"
)

const (
	// ChangeConfidence is the level of a change's interval.
	ChangeConfidence = 0.99
	// ChangeSamples is the fewest samples on each side that always allow a test.
	ChangeSamples = 5

	trimmedShare = 0.2 // of the samples, at each end

	// Where the two sides have no value in common, a gap of more than about 10%
	// within one is taken for an outlier, not for rounding.
	maxUnsharedStep = 0.1
)

// A Change is how far new samples lie from old ones.
//
// It is the difference of the 20% trimmed means of their logarithms, tested with
// Yuen's t test. Trimming makes two outliers in ten harmless, and unlike a rank
// test it weighs the size of the difference against the noise. Samples that are
// not all positive have no logarithm, and are compared as they are.
type Change struct {
	// P is the two-sided p-value for no change.
	P float64
	// Tested is false if there were too few samples. P is then 1, and there is no interval.
	Tested bool

	difference, standardError, freedom float64
	nonNegative                        bool // so nothing can fall by more than 100%
	logarithmic                        bool
	base                               float64 // the old trimmed mean, unless logarithmic
}

// Percent returns the change as a percentage of the old value. It is infinite
// for a change from zero.
func (c Change) Percent() float64 { return c.percent(c.difference) }

// Interval returns the ends of the interval at ChangeConfidence, in percent.
func (c Change) Interval() (low, high float64) {
	margin := 0.0
	if c.standardError > 0 {
		margin = c.standardError * criticalT(c.freedom)
	}
	return c.percent(c.difference - margin), c.percent(c.difference + margin)
}

// criticalTs caches criticalT, which searches by bisection.
var criticalTs sync.Map

// criticalT returns how many standard errors the interval reaches to each side.
func criticalT(freedom float64) float64 {
	t, known := criticalTs.Load(freedom)
	if !known {
		t = moremath.InvCDF(moremath.TDist{V: freedom})((1 + ChangeConfidence) / 2)
		criticalTs.Store(freedom, t)
	}
	return t.(float64)
}

func (c Change) percent(difference float64) float64 {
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

// Exact returns the change between two values that have no noise.
func Exact(before, after float64) Change {
	c := Change{P: 1, Tested: true, difference: after - before, base: before}
	if after != before {
		c.P = 0
	}
	return c
}

// Unpaired compares two independent sets of at least one sample each.
func Unpaired(before, after []float64) Change {
	c, x, y := newChange(before, after)
	a, b := trimBoth(x, y)
	c.difference = b.mean - a.mean
	if !Testable(len(x), len(y)) {
		return c
	}
	if twoLevels(a, b) {
		a.variance, b.variance = max(a.variance, a.fullVariance), max(b.variance, b.fullVariance)
	}
	// A few samples often lie close together by chance, so the smaller set is
	// taken to be at least as noisy as the larger.
	if a.count > b.count {
		a, b = b, a
	}
	if a.count < b.count {
		a.variance = max(a.variance, b.variance)
	}
	u, v := a.squaredError(), b.squaredError()
	freedom := (u + v) * (u + v) / (u*u/a.freedom + v*v/b.freedom) // Welch's
	c.test(u+v, freedom, separationChance(len(x), len(y)))
	return c
}

// trimBoth trims two sets by 20%. Large sets are trimmed by 10%, which wastes
// fewer samples, unless that lets outliers in.
func trimBoth(x, y []float64) (a, b trimmed) {
	const largeSet, outlierFactor = 20, 1.5
	step := tieStep(x, y)
	a, b = trim(x, trimmedShare, step), trim(y, trimmedShare, step)
	if min(len(x), len(y)) < largeSet {
		return a, b
	}
	lightA, lightB := trim(x, trimmedShare/2, step), trim(y, trimmedShare/2, step)
	if lightA.squaredError()+lightB.squaredError() > outlierFactor*(a.squaredError()+b.squaredError()) {
		return a, b
	}
	// Choosing by the data flatters the error a little, which the lower degrees of freedom make up for.
	lightA.freedom, lightB.freedom = a.freedom, b.freedom
	return lightA, lightB
}

// twoLevels reports whether two sets lie well apart, yet each has a sample at the
// other's level. Both then flip between two speeds, and what trimming removed
// was no outlier. A real slowdown leaves no sample at the faster level.
func twoLevels(a, b trimmed) bool {
	if a.mean > b.mean {
		a, b = b, a
	}
	gap := b.mean - a.mean
	return gap > 5*math.Sqrt(max(a.variance, b.variance)) && a.largest > b.mean-gap/3 && b.smallest < a.mean+gap/3
}

// Paired compares samples that were measured in pairs, before[i] with after[i].
// Whatever slows both of a pair cancels.
func Paired(before, after []float64) Change {
	c, x, y := newChange(before, after)
	differences := make([]float64, len(x))
	for i := range x {
		differences[i] = y[i] - x[i]
	}
	d := trim(differences, trimmedShare, tieStep(x, y))
	c.difference = d.mean
	if len(x) >= ChangeSamples {
		sameSignChance := math.Pow(2, 1-d.count)
		if slices.Max(x) < slices.Min(y) || slices.Max(y) < slices.Min(x) {
			sameSignChance = separationChance(len(x), len(y))
		}
		// Yuen's error is a little small for one set whose count is no multiple
		// of five. Tukey and McLaughlin's is then the larger.
		const keptShare = 1 - 2*trimmedShare
		c.test(max(d.squaredError(), d.variance/(keptShare*keptShare*d.count)), d.freedom, sameSignChance)
	}
	return c
}

// Testable reports whether n and m samples allow a test: 5 and 5, 4 and 6, or 3 and 9.
func Testable(n, m int) bool { return min(n, m) >= 3 && separationChance(n, m) <= 1-ChangeConfidence }

// separationChance returns the probability that n and m samples of one
// distribution do not overlap at all.
func separationChance(n, m int) float64 {
	chance := 2.0
	for i := 1; i <= min(n, m) && chance > 0; i++ {
		chance *= float64(i) / float64(max(n, m)+i)
	}
	return chance
}

// newChange returns an untested change, and the samples on the scale it uses.
func newChange(before, after []float64) (c Change, x, y []float64) {
	c = Change{P: 1, logarithmic: slices.Min(before) > 0 && slices.Min(after) > 0}
	if !c.logarithmic {
		c.nonNegative = slices.Min(before) >= 0 && slices.Min(after) >= 0
		c.base = trim(before, trimmedShare, 0).mean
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

// test sets the p-value. Samples without any spread give no t statistic, and
// have the p-value pIfConstant.
func (c *Change) test(squaredError, freedom, pIfConstant float64) {
	freedom = math.Floor(freedom*4+1e-9) / 4 // a little cautious, and few values to cache
	c.Tested, c.standardError, c.freedom = true, math.Sqrt(squaredError), freedom
	switch {
	case c.difference == 0:
	case squaredError == 0:
		c.P = pIfConstant
	default:
		c.P = 2 * moremath.TDist{V: freedom}.CDF(-math.Abs(c.difference)/c.standardError)
	}
}

// tieStep returns the size of the steps to which samples seem to be rounded: the
// smallest gap within either set. It is 0 if no two samples are equal.
func tieStep(x, y []float64) float64 {
	count := len(x) + len(y)
	x, y = distinct(x), distinct(y)
	all := len(distinct(slices.Concat(x, y)))
	if all == count || len(x)+len(y) == 2 {
		return 0
	}
	step := math.Inf(1)
	if all == len(x)+len(y) {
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
	freedom     float64 // the degrees of freedom of variance
	mean        float64 // of the samples kept
	variance    float64 // winsorized: each extreme counts as the nearest sample kept

	smallest, largest, fullVariance float64 // of all samples
}

// trim leaves out a share of the values at each end. They are rounded to steps of
// a given size, or 0.
func trim(values []float64, share, step float64) trimmed {
	sorted := slices.Sorted(slices.Values(values))
	cut := int(share * float64(len(sorted)))
	kept := sorted[cut : len(sorted)-cut]
	t := trimmed{count: float64(len(sorted)), kept: float64(len(kept)), mean: moremath.Mean(kept)}
	t.freedom = t.kept - 1
	t.smallest, t.largest, t.fullVariance = sorted[0], sorted[len(sorted)-1], moremath.Variance(sorted)

	// Trimming rounded values can leave only equal ones, which hides their
	// noise. Up to half a step of it is added back.
	rounding := min(t.fullVariance, step*step/4)
	low, high := kept[0], kept[len(kept)-1]
	for i, v := range sorted {
		sorted[i] = min(max(v, low), high)
	}
	t.variance = moremath.Variance(sorted) + rounding
	return t
}

// squaredError returns the square of the trimmed mean's standard error.
func (t trimmed) squaredError() float64 { return (t.count - 1) * t.variance / (t.kept * (t.kept - 1)) }
