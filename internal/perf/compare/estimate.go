package compare

import (
	"math"
	"slices"

	"github.com/aclements/go-moremath/stats"
	"golang.org/x/perf/benchmath"

	"github.com/foldhex/foldhex/internal/perf/lists"
)

const (
	// medianConfidence is the level of a median's interval.
	medianConfidence = 0.95
	// IntervalSamples is the fewest samples that give an interval at that level.
	IntervalSamples = 6
)

// An Estimate is a value with its interval. Low and High are nil when there
// were too few samples for one.
type Estimate struct {
	Value float64  `json:"value"`
	Low   *float64 `json:"low"`
	High  *float64 `json:"high"`
}

// Bounded reports whether the estimate has an interval.
func (e Estimate) Bounded() bool { return e.Low != nil }

func (e Estimate) times(factor float64) Estimate {
	if !e.Bounded() {
		return Estimate{Value: e.Value * factor}
	}
	return Estimate{e.Value * factor, new(*e.Low * factor), new(*e.High * factor)}
}

// Median returns the median of at least one value, with the interval that
// benchstat gives.
func Median(values []float64) Estimate {
	sample := benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds)
	s := benchmath.AssumeNothing.Summary(sample, medianConfidence)
	if math.IsInf(s.Lo, 0) || math.IsInf(s.Hi, 0) {
		return Estimate{Value: s.Center}
	}
	return Estimate{s.Center, &s.Lo, &s.Hi}
}

// quotient divides one positive median by another. Its interval spans every
// quotient that the two intervals allow. It can miss only if one of them does,
// so it holds at least 90% of the time under any distribution, and about 99%
// of the time when the two are equally noisy.
func quotient(a, b Estimate) Estimate {
	ratio := Estimate{Value: a.Value / b.Value}
	if a.Bounded() && b.Bounded() && *b.Low > 0 {
		ratio.Low, ratio.High = new(*a.Low / *b.High), new(*a.High / *b.Low)
	}
	return ratio
}

// holm adjusts a family of p-values. Calling those at or below α significant
// raises any false alarm with a probability of at most α.
func holm(ps []float64) []float64 {
	sorted := slices.Sorted(slices.Values(ps))
	adjusted, highest := make([]float64, len(ps)), 0.0
	for rank, p := range sorted {
		highest = max(highest, min(1, p*float64(len(ps)-rank)))
		adjusted[rank] = highest
	}
	return lists.Each(ps, func(p float64) float64 {
		rank, _ := slices.BinarySearch(sorted, p)
		return adjusted[rank]
	})
}

// slope returns the k for which y = c·xᵏ fits best, by least squares on the
// logarithms. It needs two different sizes.
func slope(points []Point) float64 {
	centreX := stats.GeoMean(lists.Each(points, func(p Point) float64 { return p.Size }))
	centreY := stats.GeoMean(lists.Each(points, func(p Point) float64 { return p.Time.Value }))
	var covariance, variance float64
	for _, p := range points {
		dx := math.Log(p.Size / centreX)
		covariance += dx * math.Log(p.Time.Value/centreY)
		variance += dx * dx
	}
	return covariance / variance
}
