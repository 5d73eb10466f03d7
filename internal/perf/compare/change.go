package compare

import (
	"math"
	"slices"
	"sync"

	"github.com/aclements/go-moremath/stats"

	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/results"
)

const (
	// MinSamples is the fewest samples on each side that always allow a test.
	MinSamples = 5

	fewSamples   = 10  // Below this many, a benchmark's own noise is too uncertain to trust alone.
	trimmedShare = 0.2 // This share of the samples is trimmed at each end.
)

// A change is how far new samples lie from old ones, with a t test.
//
// It is the difference of the means of their logarithms. Where outliers make that
// uncertain, it is the difference of the 20% trimmed means, with Yuen's error.
// Trimming always would leave five samples with too few degrees of freedom.
// Samples that are not all positive have no logarithm, and are compared as they are.
//
// Each departure from the textbook below is there because simulation_test.go errs in
// more than one run of 100 without it.
type change struct {
	difference, standardError, freedom float64
	// penalty multiplies the p-value, and divides the interval's error rate. It pays
	// for repeated looks, and for the choice between two estimates.
	penalty float64
	// slowdown is the factor that difference and standardError have been multiplied by.
	slowdown float64

	unit           string
	tested, paired bool
	count          int     // This is the number of pairs, or the size of the smaller side.
	noise          float64 // This is the standard deviation of a new sample less an old one, untrimmed.

	logarithmic bool
	nonNegative bool    // Nothing can then fall by more than 100%.
	base        float64 // This is the old level, unless the change is logarithmic.
}

// measureChange compares two benchmarks in a unit that both have. If every sample of the
// smaller side has a partner from its round, they are compared in pairs, so that whatever slowed both cancels.
func measureChange(before, after *results.Benchmark, unit string) (c change) {
	x, y := before.Samples[unit], after.Samples[unit]
	if px, py := pairUp(before, after, unit); len(px) == min(len(x), len(y)) {
		c = pairedChange(px, py)
	} else {
		c = unpairedChange(x, y)
	}
	c.unit = unit
	// Running side by side adds the same time to both sides, which shrinks a change by that factor.
	c.slowdown = max(slowdown(before, unit), slowdown(after, unit))
	c.difference *= c.slowdown
	c.standardError *= c.slowdown
	c.noise *= c.slowdown
	return c
}

// slowdown returns the mean factor by which running side by side stretched b's samples. It is at least 1.
func slowdown(b *results.Benchmark, unit string) float64 {
	if !isTiming(unit) {
		return 1
	}
	return stats.Mean(lists.Each(b.RunsWith(unit), func(run results.Run) float64 { return max(run.Slowdown, 1) }))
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

// enoughSamples reports whether two sides that do not overlap would be more than chance.
func enoughSamples(n, m int) bool {
	smaller := min(n, m)
	return smaller >= MinSamples || smaller == 4 && n+m >= 10 || smaller == 3 && n+m >= 12
}

func unpairedChange(before, after []float64) change {
	c, x, y := newChange(before, after)
	c.tested = enoughSamples(len(x), len(y))
	c.noise = math.Sqrt(stats.Variance(x) + stats.Variance(y))
	estimate := func(a, b trimmed) change {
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
		return c.with(b.mean-a.mean, a.squaredError()+b.squaredError(), min(2*n-2, n+3))
	}
	plain, a, b := estimate(trim(x, 0), trim(y, 0)), trim(x, trimmedShare), trim(y, trimmedShare)
	strays := a.countNear(x, b.mean) + b.countNear(y, a.mean)
	if hasTwoSpeeds(strays, len(x)+len(y), 2) || c.count < fewSamples && strayBothWays(a, b) {
		return plain
	}
	return narrower(plain, estimate(a, b))
}

func pairedChange(before, after []float64) change {
	c, x, y := newChange(before, after)
	differences := make([]float64, len(x))
	for i := range x {
		differences[i] = math.Round((y[i]-x[i])*1e12) / 1e12 // Equal ratios must give equal differences.
	}
	c.paired, c.tested, c.penalty = true, c.count >= MinSamples, lookPenalty(c.count)
	c.noise = stats.StdDev(differences)
	estimate := func(d trimmed) change { return c.with(d.mean, d.squaredError(), d.kept-1) }
	plain, d := estimate(trim(differences, 0)), trim(differences, trimmedShare)
	// Trimming rounded values can leave only equal ones, which would hide all their noise.
	if d.variance == 0 || hasTwoSpeeds(d.countNear(differences, 0), c.count, 1) {
		return plain
	}
	return narrower(plain, estimate(d))
}

func (c change) with(difference, squaredError, freedom float64) change {
	c.difference, c.standardError, c.freedom = difference, math.Sqrt(squaredError), freedom
	return c
}

// hasTwoSpeeds reports whether so many samples lie at the other side's level that they are a second
// speed of the benchmark, and no outliers. That is when they about fill what trimming takes from one end of each set.
func hasTwoSpeeds(strays, samples, sets int) bool { return strays > samples/MinSamples-sets }

// strayBothWays reports whether samples lie about as far below their level as above it.
// A disturbance pushes runs one way only, so among a few that too suggests two speeds.
func strayBothWays(a, b trimmed) bool {
	above, below := max(a.most-a.mean, b.most-b.mean), max(a.mean-a.least, b.mean-b.least)
	return 2*min(above, below) > max(above, below)
}

// lookPenalty shares the error rate among the looks that follow each round. Looks
// at nearly the same samples mostly err together, so the penalty can be far below
// their number. It grows with the rounds, which keeps the total bounded however
// long measuring goes on. TestRepeatedLooks shows that the constants suffice.
func lookPenalty(rounds int) float64 { return 5 + float64(rounds)/6 }

// narrower returns the estimate with the narrower interval. The trimmed one pays for being a second try.
func narrower(plain, robust change) change {
	robust.penalty *= 2
	if !plain.tested || plain.margin(Alpha) <= robust.margin(Alpha) {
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
	return c, lists.Each(before, math.Log), lists.Each(after, math.Log)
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

// p returns the two-sided p-value for no change, if the noise is at least minNoise.
func (c change) p(minNoise float64) float64 {
	standardError := max(c.standardError, minNoise/math.Sqrt(float64(max(c.count, 1))))
	switch {
	case c.difference == 0:
		return 1
	case standardError == 0:
		return 0
	}
	return min(1, 2*c.penalty*stats.TDist{V: c.freedom}.CDF(-math.Abs(c.difference)/standardError))
}

// correctedPs returns the p-values of a family of changes, with Holm's correction.
//
// Among many benchmarks that flip between two speeds, one will by chance have a few fast runs
// on one side and a few slow ones on the other. Only the others show that. So one with few
// samples is taken to have at least half the variance of the typical one in its unit.
func correctedPs(family []*change) []float64 {
	minNoise := map[string]float64{}
	logarithmic := lists.Where(family, func(c *change) bool { return c.logarithmic })
	for _, peers := range lists.Partition(logarithmic, func(c *change) string { return c.unit }) {
		if noises := lists.Each(peers, func(c *change) float64 { return c.noise }); len(noises) > 2 {
			minNoise[peers[0].unit] = Median(noises).Value / math.Sqrt2
		}
	}
	return holm(lists.Each(family, func(c *change) float64 {
		if c.logarithmic && c.count < fewSamples {
			return c.p(minNoise[c.unit])
		}
		return c.p(0)
	}))
}

// A trimmed describes a set of samples without its extremes.
type trimmed struct {
	count, kept float64
	least, most float64 // These are the extremes themselves.
	mean        float64 // This is the mean of the samples kept.
	variance    float64 // It is winsorized: each extreme counts as the nearest sample kept.
}

// trim leaves out a share of the values at each end.
func trim(values []float64, share float64) trimmed {
	sorted := slices.Sorted(slices.Values(values))
	cut := int(share * float64(len(sorted)))
	kept := sorted[cut : len(sorted)-cut]
	t := trimmed{count: float64(len(sorted)), kept: float64(len(kept)), mean: stats.Mean(kept)}
	t.least, t.most = sorted[0], sorted[len(sorted)-1]
	low, high := kept[0], kept[len(kept)-1]
	t.variance = stats.Variance(lists.Each(sorted, func(v float64) float64 { return min(max(v, low), high) }))
	return t
}

// squaredError returns the square of the trimmed mean's standard error.
func (t trimmed) squaredError() float64 { return (t.count - 1) * t.variance / (t.kept * (t.kept - 1)) }

// countNear counts the values that lie at another level, if that is well apart from their mean.
func (t trimmed) countNear(values []float64, level float64) int {
	gap := math.Abs(level - t.mean)
	isApart := gap > 5*math.Sqrt(t.variance)
	return len(lists.Where(values, func(v float64) bool { return isApart && math.Abs(v-level) < gap/3 }))
}
