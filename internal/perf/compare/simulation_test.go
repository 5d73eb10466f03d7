package compare

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/foldhex/foldhex/internal/perf/results"
)

var effort = flag.Int("effort", 1, "multiplies the number of simulated runs")

// A noise draws one sample near 100, with about the given relative spread.
type noise struct {
	name string
	draw func(r *rand.Rand, spread float64) float64
}

func lognormal(r *rand.Rand, spread float64) float64 { return 100 * math.Exp(spread*r.NormFloat64()) }

var noises = []noise{
	{"lognormal", lognormal},
	{"skewed", func(r *rand.Rand, spread float64) float64 { return 100 * (1 - spread + spread*r.ExpFloat64()) }},
	{"tied", func(r *rand.Rand, spread float64) float64 {
		return 100 * math.Exp(spread*math.Round(r.NormFloat64()))
	}},
	{"two speeds", func(r *rand.Rand, spread float64) float64 {
		return lognormal(r, spread/15) * math.Exp(2*spread*float64(r.IntN(2)))
	}},
	{"outliers", func(r *rand.Rand, spread float64) float64 {
		if r.IntN(10) == 0 {
			return lognormal(r, spread/3) * (1 + spread*(1+4*r.Float64()))
		}
		return lognormal(r, spread/3)
	}},
}

// A trial is a made-up pair of files, in which the first benchmark's new side takes factor times as long.
type trial struct {
	noise
	random         *rand.Rand
	spread, factor float64
	sides          [2]results.File
}

func newTrial(r *rand.Rand, n noise, spread, factor float64, benchmarks int) *trial {
	t := &trial{noise: n, random: r, spread: spread, factor: factor}
	config := &results.Config{}
	for i := range 2 * benchmarks {
		side := &t.sides[i%2]
		side.Benchmarks = append(side.Benchmarks, &results.Benchmark{Name: fmt.Sprint(i / 2), Procs: 1, Config: config})
	}
	return t
}

func (t *trial) sample(side, benchmark int, drift float64, round results.Round) {
	value := drift * t.draw(t.random, t.spread)
	if side == 1 && benchmark == 0 {
		value *= t.factor
	}
	b := t.sides[side].Benchmarks[benchmark]
	b.Add(results.Run{Values: []results.Value{{Value: value, Unit: results.Time}}, Round: round, Config: b.Config})
}

// gate takes n old and m new samples of each benchmark, and compares them once.
func (t *trial) gate(n, m int, threshold float64) *Comparison {
	for benchmark := range t.sides[0].Benchmarks {
		for i := range n + m {
			t.sample(min(i/n, 1), benchmark, 1, results.Round{})
		}
	}
	return Compare(&t.sides[0], &t.sides[1], Options{Thresholds: []Threshold{{Percent: threshold}}})
}

// ab measures in rounds, under a drift of 20%, for as long as a benchmark is open.
func (t *trial) ab(maxRounds int, threshold float64) (c *Comparison) {
	closed := map[string]bool{}
	for round := 1; round <= maxRounds; round++ {
		for i, b := range t.sides[0].Benchmarks {
			if drift := lognormal(t.random, 0.2); !closed[b.Name] {
				t.sample(0, i, drift, results.Round{Experiment: "e", Number: round})
				t.sample(1, i, drift, results.Round{Experiment: "e", Number: round})
			}
		}
		if round < MinRounds {
			continue
		}
		c = Compare(&t.sides[0], &t.sides[1], Options{Thresholds: []Threshold{{Percent: threshold}}})
		for _, row := range c.Rows {
			closed[row.Name] = !row.Open()
		}
		if !slices.ContainsFunc(c.Rows, (*Row).Open) {
			break
		}
	}
	return c
}

func planted(c *Comparison) *Row {
	return c.Rows[slices.IndexFunc(c.Rows, func(row *Row) bool { return row.Name == "0" })]
}

// rate returns the percentage of seeded runs in which something happens.
func rate(runs int, happens func(r *rand.Rand) bool) float64 {
	r, count := rand.New(rand.NewPCG(1, 2)), 0
	for range runs {
		if happens(r) {
			count++
		}
	}
	return 100 * float64(count) / float64(runs)
}

// atMostOnePercent allows each rate three standard errors of chance, and their mean none.
func atMostOnePercent(t *testing.T, runs int, rates map[string]float64) {
	t.Helper()
	sum := 0.0
	for name, percent := range rates {
		t.Logf("%s: %.2f%%", name, percent)
		if sum += percent; percent > 1+30/math.Sqrt(float64(runs)) {
			t.Errorf("%s: %.2f%% of %d runs", name, percent, runs)
		}
	}
	if mean := sum / float64(len(rates)); mean > 1 {
		t.Errorf("%.2f%% on average", mean)
	}
}

// The threshold is 0, because any other only lowers the rate.
func TestFalseAlarms(t *testing.T) {
	runs, rates := 100**effort, map[string]float64{}
	for _, n := range noises {
		for _, benchmarks := range []int{1, 4, 20} {
			for _, counts := range [][2]int{{5, 5}, {6, 6}, {10, 10}, {9, 3}, {20, 6}} {
				rates[fmt.Sprint(n.name, ", benchmarks ", benchmarks, ", samples ", counts)] = rate(runs, func(r *rand.Rand) bool {
					return newTrial(r, n, 0.15, 1, benchmarks).gate(counts[0], counts[1], 0).Outcome() == Fail
				})
			}
		}
	}
	atMostOnePercent(t, runs, rates)
}

// At a threshold of 0 hardly anything is the same, so the looks go on to the end.
func TestRepeatedLooks(t *testing.T) {
	runs, rates := 100**effort, map[string]float64{}
	for _, n := range noises {
		for _, benchmarks := range []int{1, 4} {
			rates[fmt.Sprint(n.name, ", benchmarks ", benchmarks)] = rate(runs, func(r *rand.Rand) bool {
				return newTrial(r, n, 0.05, 1, benchmarks).ab(45, 0).Outcome() == Fail
			})
		}
	}
	atMostOnePercent(t, runs, rates)
}

func TestDoublingNeverPasses(t *testing.T) {
	for _, n := range noises {
		for _, samples := range []int{5, 6} {
			for _, spread := range []float64{0.1, 0.25} {
				caught := rate(50**effort, func(r *rand.Rand) bool {
					c := newTrial(r, n, spread, 2, 20).gate(samples, samples, 5)
					if row := planted(c); !row.Fails && !row.Inconclusive() {
						t.Errorf("%s: %+v", n.name, row)
					}
					return planted(c).Verdict == Worse
				})
				t.Logf("%s, %d samples, noise %v: %.1f%% caught", n.name, samples, spread, caught)
				if spread == 0.1 && caught < 90 {
					t.Error("too few")
				}
			}
		}
	}
}

func TestRoundsStopWhenDecided(t *testing.T) {
	for _, test := range []struct{ pairSpread, factor, threshold, caught, rounds float64 }{
		{0.01, 1.1, 5, 99, 6.5}, {0.02, 1.1, 5, 99, 8}, {0.04, 1.1, 5, 95, 15},
		{0.01, 1.03, 1, 99, 16}, {0.02, 1.03, 1, 95, 24}, {0.03, 1.03, 1, 65, 25},
	} {
		for _, n := range noises[:2] {
			runs, rounds := 100**effort, 0
			caught := rate(runs, func(r *rand.Rand) bool {
				c := newTrial(r, n, test.pairSpread/math.Sqrt2, test.factor, 4).ab(25, test.threshold)
				for _, row := range c.Rows {
					rounds += row.New.Samples
				}
				return planted(c).Verdict == Worse
			})
			mean := float64(rounds) / float64(4*runs)
			t.Logf("%s, %+v: %.1f%% caught, in %.1f rounds a benchmark", n.name, test, caught, mean)
			if caught < test.caught || mean > test.rounds {
				t.Error("too few, or too late")
			}
		}
	}
}

// An interval that ends below the truth could make a real loss "the same".
func TestIntervalsReachTheTruth(t *testing.T) {
	runs, rates := 300**effort, map[string]float64{}
	for _, n := range noises {
		for _, samples := range []int{5, 6, 10, 20} {
			rates[fmt.Sprint(n.name, ", samples ", samples)] = rate(runs, func(r *rand.Rand) bool {
				return *planted(newTrial(r, n, 0.1, 1.13, 1).gate(samples, samples, 5)).High < 13-1e-9
			})
		}
		rates[n.name+", in rounds"] = rate(runs, func(r *rand.Rand) bool {
			return *planted(newTrial(r, n, 0.03, 1.05, 1).ab(25, 5)).High < 5-1e-9
		})
	}
	atMostOnePercent(t, runs, rates)
}
