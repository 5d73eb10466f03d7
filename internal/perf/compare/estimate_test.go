package compare

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

var approx = cmpopts.EquateApprox(1e-9, 0)

func TestMedianNeedsSixSamplesForAnInterval(t *testing.T) {
	samples := []float64{6, 1, 5, 2, 4, 3}
	if diff := cmp.Diff(Estimate{3.5, new(1.0), new(6.0)}, Median(samples), approx); diff != "" {
		t.Error(diff)
	}
	if got := Median(samples[:IntervalSamples-1]); got.Bounded() || got.Value != 4 {
		t.Errorf("five samples give %+v, want a bare 4", got)
	}
	if unpairedChange(samples, samples); !slices.Equal(samples, []float64{6, 1, 5, 2, 4, 3}) {
		t.Errorf("the samples became %v", samples)
	}
}

func TestQuotient(t *testing.T) {
	a, b := Estimate{10, new(8.0), new(12.0)}, Estimate{2, new(1.0), new(4.0)}
	if diff := cmp.Diff(Estimate{5, new(2.0), new(12.0)}, quotient(a, b), approx); diff != "" {
		t.Error(diff)
	}
	if quotient(a, Estimate{Value: 2}).Bounded() {
		t.Error("a ratio to a bare value has an interval")
	}
}

func TestRatioIntervalHoldsTheTruth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(median float64) Estimate {
		samples := make([]float64, 10)
		for i := range samples {
			samples[i] = median * math.Exp(0.2*random.NormFloat64())
		}
		return Median(samples)
	}
	misses := 0
	for range 1000 {
		if r := quotient(draw(3), draw(1)); *r.Low > 3 || *r.High < 3 {
			misses++
		}
	}
	if misses > 10 {
		t.Errorf("%d of 1000 intervals miss the true ratio", misses)
	}
}

func TestHolm(t *testing.T) {
	// Sorted, the factors are 5 to 1, and no value may fall below the one before.
	got := holm([]float64{0.04, 0.001, 0.6, 0.035, 0.7})
	if diff := cmp.Diff([]float64{0.14, 0.005, 1, 0.14, 1}, got, approx); diff != "" {
		t.Error(diff)
	}
}

func TestSlope(t *testing.T) {
	square := []Point{{1, Estimate{Value: 3}}, {10, Estimate{Value: 300}}, {1000, Estimate{Value: 3e6}}}
	if got := slope(square); !cmp.Equal(got, 2.0, approx) {
		t.Errorf("a square has the slope %v", got)
	}
}

func TestChangeFromZero(t *testing.T) {
	zeros, ones := make([]float64, 12), append(slices.Repeat([]float64{1}, 11), 2)
	for _, c := range []change{exactChange(0, 1), unpairedChange(zeros, ones), pairedChange(zeros, ones)} {
		if c.p(0) > 1e-4 || !math.IsInf(c.percent(c.difference), 1) {
			t.Errorf("p = %v for %+v", c.p(0), c)
		}
	}
	if low, _ := unpairedChange([]float64{0, 0, 0, 1, 1}, zeros).interval(); low != -100 {
		t.Errorf("a count may have fallen by %v%%", -low)
	}
}

func TestEnoughSamples(t *testing.T) {
	for counts, want := range map[[2]int]bool{
		{5, 5}: true, {4, 6}: true, {9, 3}: true, {4, 5}: false, {3, 8}: false, {1, 1000}: false,
	} {
		if unpairedChange(make([]float64, counts[0]), make([]float64, counts[1])).tested != want {
			t.Errorf("%v samples: tested is not %v", counts, want)
		}
	}
}

// The logarithms are 0 to 4, and the same shifted by 5. Each variance is 2.5, so the
// standard error is 1. Tables give 3.3554 as the 99% point for 8 degrees of freedom.
func TestStudentByHand(t *testing.T) {
	var before, after []float64
	for i := range 5 {
		before, after = append(before, math.Exp(float64(i))), append(after, math.Exp(float64(i)+5))
	}
	low, high := unpairedChange(before, after).interval()
	got := []float64{math.Log1p(low / 100), math.Log1p(high / 100)}
	if diff := cmp.Diff([]float64{5 - 3.3554, 5 + 3.3554}, got, cmpopts.EquateApprox(0, 1e-3)); diff != "" {
		t.Error(diff)
	}
}
