package stats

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
	if Unpaired(samples, samples); !slices.Equal(samples, []float64{6, 1, 5, 2, 4, 3}) {
		t.Errorf("the samples became %v", samples)
	}
}

func TestRatio(t *testing.T) {
	a, b := Estimate{10, new(8.0), new(12.0)}, Estimate{2, new(1.0), new(4.0)}
	if diff := cmp.Diff(Estimate{5, new(2.0), new(12.0)}, Ratio(a, b), approx); diff != "" {
		t.Error(diff)
	}
	if Ratio(a, Estimate{Value: 2}).Bounded() {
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
		if r := Ratio(draw(3), draw(1)); *r.Low > 3 || *r.High < 3 {
			misses++
		}
	}
	if misses > 10 {
		t.Errorf("%d of 1000 intervals miss the true ratio", misses)
	}
}

func TestHolm(t *testing.T) {
	// Sorted, the factors are 5 to 1, and no value may fall below the one before.
	got := Holm([]float64{0.04, 0.001, 0.6, 0.035, 0.7})
	if diff := cmp.Diff([]float64{0.14, 0.005, 1, 0.14, 1}, got, approx); diff != "" {
		t.Error(diff)
	}
}

func TestSlope(t *testing.T) {
	if got := Slope([]float64{1, 10, 1000}, []float64{3, 300, 3e6}); !cmp.Equal(got, 2.0, approx) {
		t.Errorf("a square has the slope %v", got)
	}
}
