package stats

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

var effort = flag.Int("effort", 1, "multiplies the number of simulated runs")

// A noise draws one sample of a benchmark that takes about 100.
type noise struct {
	name string
	draw func(*rand.Rand) float64
}

func lognormal(r *rand.Rand, sigma float64) float64 { return 100 * math.Exp(sigma*r.NormFloat64()) }

var noises = []noise{
	{"lognormal", func(r *rand.Rand) float64 { return lognormal(r, 0.1) }},
	{"skewed", func(r *rand.Rand) float64 { return 90 + 15*r.ExpFloat64() }},
	{"outliers", func(r *rand.Rand) float64 {
		if r.IntN(10) == 0 {
			return lognormal(r, 0.03) * (1.5 + 2*r.Float64())
		}
		return lognormal(r, 0.03)
	}},
	{"ties", func(r *rand.Rand) float64 { return 10 * math.Round(lognormal(r, 0.07)/10) }},
	{"two-values", func(r *rand.Rand) float64 { return 100 + 10*float64(r.IntN(2)) }},
}

// A design is a way to sample two sides.
type design struct {
	n, m   int
	paired bool
}

var designs = []design{
	{5, 5, false}, {4, 6, false}, {9, 3, false}, {6, 6, false}, {10, 10, false}, {20, 20, false},
	{6, 20, false}, {20, 6, false}, {12, 12, true}, {40, 40, true},
}

func (d design) String() string { return fmt.Sprintf("%d+%d,paired=%v", d.n, d.m, d.paired) }

// simulate compares two sides, of which the new one takes factor times as long.
func (d design) simulate(r *rand.Rand, noise noise, factor float64) Change {
	before, after := make([]float64, d.n), make([]float64, d.m)
	for i := range before {
		before[i] = noise.draw(r)
	}
	for i := range after {
		after[i] = factor * noise.draw(r)
	}
	if d.paired {
		return Paired(before, after)
	}
	return Unpaired(before, after)
}

// exceeds reports whether count events in so many trials are too many for a
// rate, by more than three standard deviations.
func exceeds(count, trials int, rate float64) bool {
	expected := rate * float64(trials)
	return float64(count) > expected+3*math.Sqrt(expected)
}

// An alarm is any significant slowdown, however small: a threshold only lowers the rate.
func TestFalseAlarms(t *testing.T) {
	if testing.Short() {
		t.Skip("a long simulation")
	}
	for benchmarks, runs := range map[int]int{1: 500, 20: 50, 200: 5} {
		runs *= *effort
		total := 0
		for _, noise := range noises {
			for _, d := range designs {
				r := rand.New(rand.NewPCG(1, uint64(benchmarks)))
				alarms := 0
				for range runs {
					for range benchmarks {
						// Holm's correction finds something exactly when Bonferroni's does.
						if c := d.simulate(r, noise, 1); c.P*float64(benchmarks) <= 0.01 && c.Percent() > 0 {
							alarms++
							break
						}
					}
				}
				total += alarms
				t.Logf("%d benchmarks, %s, %v: %.2f%%", benchmarks, noise.name, d, 100*float64(alarms)/float64(runs))
				if runs >= 100 && exceeds(alarms, runs, 0.01) {
					t.Errorf("%d benchmarks, %s, %v: %d false alarms in %d runs", benchmarks, noise.name, d, alarms, runs)
				}
			}
		}
		if all := runs * len(noises) * len(designs); total*100 > all {
			t.Errorf("%d benchmarks: %d false alarms in %d runs", benchmarks, total, all)
		}
	}
}

// Ten samples a side of 20 benchmarks, each of which flips between two speeds.
func TestTwoSpeeds(t *testing.T) {
	flips := noise{draw: func(r *rand.Rand) float64 { return lognormal(r, 0.01) * (1 + 0.3*float64(r.IntN(2))) }}
	r := rand.New(rand.NewPCG(4, 4))
	runs, alarms := 1000**effort, 0
	for range 20 * runs {
		if c := (design{n: 10, m: 10}).simulate(r, flips, 1); c.P*20 <= 0.01 && c.Percent() > 0 {
			alarms++
		}
	}
	t.Logf("%d false alarms in %d runs", alarms, runs)
	if alarms*100 > runs {
		t.Error("too many")
	}
}

func TestIntervalsCover(t *testing.T) {
	runs := 300 * *effort
	for _, noise := range noises {
		for _, d := range designs {
			for _, factor := range []float64{1, 1.13} {
				r := rand.New(rand.NewPCG(2, 2))
				misses, truth := 0, 100*(factor-1)
				for range runs {
					if low, high := d.simulate(r, noise, factor).Interval(); low > truth+1e-9 || high < truth-1e-9 {
						misses++
					}
				}
				t.Logf("%s, %v, ×%v: %.2f%% miss", noise.name, d, factor, 100*float64(misses)/float64(runs))
				if exceeds(misses, runs, 1-ChangeConfidence) {
					t.Errorf("%s, %v, ×%v: %d of %d intervals miss", noise.name, d, factor, misses, runs)
				}
			}
		}
	}
}

// Twelve pairs under a drift of 30%, each side with 2% noise of its own, among ten comparisons.
func TestPairsCancelDrift(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	caught, widths := 0, make([]float64, 1000)
	for run := range widths {
		var before, after []float64
		for range 12 {
			drift := lognormal(r, 0.3)
			before, after = append(before, drift*lognormal(r, 0.02)), append(after, 1.1*drift*lognormal(r, 0.02))
		}
		c := Paired(before, after)
		if c.P*10 <= 0.01 && c.Percent() > 5 {
			caught++
		}
		low, high := c.Interval()
		widths[run] = (high - low) / 2
	}
	t.Logf("caught %d of 1000, median interval ±%.1f%%", caught, Median(widths).Value)
	if caught < 950 {
		t.Errorf("caught %d of 1000 slowdowns by 10%%", caught)
	}
}

func TestTestable(t *testing.T) {
	for counts, want := range map[[2]int]bool{{5, 5}: true, {4, 6}: true, {9, 3}: true, {4, 5}: false, {3, 8}: false, {1, 1000}: false} {
		if Testable(counts[0], counts[1]) != want {
			t.Errorf("Testable%v is not %v", counts, want)
		}
	}
}

func TestChangeFromZero(t *testing.T) {
	zeros, ones := make([]float64, 12), append(slices.Repeat([]float64{1}, 11), 2)
	for _, c := range []Change{Exact(0, 1), Unpaired(zeros, ones), Paired(zeros, ones)} {
		if c.P > 1e-5 || !math.IsInf(c.Percent(), 1) {
			t.Errorf("p = %v for %v%%", c.P, c.Percent())
		}
	}
	if low, _ := Unpaired([]float64{0, 0, 0, 1, 1}, zeros).Interval(); low != -100 {
		t.Errorf("a count may have fallen by %v%%", -low)
	}
	if c := Unpaired(zeros, zeros); c.P != 1 || c.Percent() != 0 {
		t.Errorf("zeros: p = %v for %v%%", c.P, c.Percent())
	}
}

// Both sets keep the logarithms 2 to 7 of 0 to 9, one shifted by 5.5. The
// winsorized variance is 42.5/9, so t = 5.5/√(2·42.5/30) with 10 degrees of
// freedom, for which tables give 3.1693 as the 99% point.
func TestYuenByHand(t *testing.T) {
	var before, after []float64
	for i := range 10 {
		before, after = append(before, math.Exp(float64(i))), append(after, math.Exp(float64(i)+5.5))
	}
	low, high := Unpaired(before, after).Interval()
	margin := 3.1693 * math.Sqrt(2*42.5/30)
	got := []float64{math.Log1p(low / 100), math.Log1p(high / 100)}
	if diff := cmp.Diff([]float64{5.5 - margin, 5.5 + margin}, got, cmpopts.EquateApprox(0, 1e-3)); diff != "" {
		t.Error(diff)
	}
}
