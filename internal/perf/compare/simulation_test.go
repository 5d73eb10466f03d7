package compare

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/foldhex/foldhex/internal/perf/results"
)

// effort multiplies the number of simulated runs.
func effort() int {
	if os.Getenv("FOLDHEX_FULL") == "1" {
		return 5
	}
	return 1
}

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

func (n noise) samples(r *rand.Rand, count int, spread, factor float64) []float64 {
	values := make([]float64, count)
	for i := range values {
		values[i] = factor * n.draw(r, spread)
	}
	return values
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

// A cell is a number of seeded runs under one condition, and the percentage of them that erred.
type cell struct {
	name    string
	runs    int
	percent float64
}

// overOnePercent names the cells that err in more than one run of 100, beyond two standard errors
// of chance. It allows their mean no such margin.
func overOnePercent(t *testing.T, cells []cell) (over []string) {
	sum := 0.0
	for _, c := range cells {
		t.Logf("%+v", c)
		if sum += c.percent; c.percent > 1+20/math.Sqrt(float64(c.runs)) {
			over = append(over, fmt.Sprintf("%+v", c))
		}
	}
	if mean := sum / float64(len(cells)); mean > 1 {
		over = append(over, fmt.Sprintf("%.2f%% on average", mean))
	}
	return over
}

// alarms reports whether a family of changes would fail a run. The threshold is 0, since any other fails fewer.
func alarms(family []*change) bool {
	for i, p := range correctedPs(family) {
		if p <= Alpha && family[i].difference > 1e-9 {
			return true
		}
	}
	return false
}

func TestFalseAlarms(t *testing.T) {
	var cells []cell
	for _, n := range noises {
		for _, size := range []struct{ benchmarks, runs int }{{1, 2000 * effort()}, {20, 400 * effort()}} {
			for _, counts := range [][2]int{{5, 5}, {10, 10}, {9, 3}, {20, 6}} {
				percent := rate(size.runs, func(r *rand.Rand) bool {
					family := make([]*change, size.benchmarks)
					for i := range family {
						family[i] = new(
							unpairedChange(n.samples(r, counts[0], 0.15, 1), n.samples(r, counts[1], 0.15, 1)),
						)
					}
					return alarms(family)
				})
				cells = append(
					cells,
					cell{fmt.Sprint(n.name, ", ", size.benchmarks, " of ", counts), size.runs, percent},
				)
			}
		}
	}
	if over := overOnePercent(t, cells); over != nil {
		t.Error(over)
	}
}

// looks simulates a look at equal code after each round, with the penalty for that multiplied by a factor.
func looks(benchmarks, rounds, runs int, factor float64) (cells []cell) {
	for _, n := range noises {
		percent := rate(runs, func(r *rand.Rand) bool {
			x, y := n.samples(r, benchmarks*rounds, 0.05, 1), n.samples(r, benchmarks*rounds, 0.05, 1)
			family := make([]*change, benchmarks)
			for seen := MinRounds; seen <= rounds; seen++ {
				for i := range family {
					family[i] = new(pairedChange(x[i*rounds:][:seen], y[i*rounds:][:seen]))
					family[i].penalty *= factor
				}
				if alarms(family) {
					return true
				}
			}
			return false
		})
		cells = append(cells, cell{fmt.Sprint(n.name, ", ", benchmarks, " in ", rounds, " rounds"), runs, percent})
	}
	return cells
}

func TestRepeatedLooks(t *testing.T) {
	cells := append(looks(1, 25, 800*effort(), 1), looks(8, 14, 200*effort(), 1)...)
	if effort() > 1 {
		cells = append(cells, looks(1, 45, 2000, 1)...)
	}
	if over := overOnePercent(t, cells); over != nil {
		t.Error(over)
	}
}

func TestSimulationRejectsTooSmallAPenalty(t *testing.T) {
	if overOnePercent(t, looks(1, 25, 300, 1.0/8)) == nil {
		t.Error("an eighth of the penalty for repeated looks goes unnoticed")
	}
}

func TestDoublingNeverPasses(t *testing.T) {
	for _, n := range noises {
		for _, samples := range []int{5, 6} {
			for _, spread := range []float64{0.1, 0.25} {
				caught := rate(50*effort(), func(r *rand.Rand) bool {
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
			runs, rounds := 100*effort(), 0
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
	var cells []cell
	for _, n := range noises {
		for _, count := range []int{5, 6, 10, 20} {
			runs := 1000 * effort()
			cells = append(
				cells,
				cell{fmt.Sprint(n.name, ", samples ", count), runs, rate(runs, func(r *rand.Rand) bool {
					_, high := unpairedChange(n.samples(r, count, 0.1, 1), n.samples(r, count, 0.1, 1.13)).interval()
					return high < 13-1e-9
				})},
			)
		}
		runs := 200 * effort()
		cells = append(cells, cell{n.name + ", in rounds", runs, rate(runs, func(r *rand.Rand) bool {
			return *planted(newTrial(r, n, 0.03, 1.05, 1).ab(25, 5)).High < 5-1e-9
		})})
	}
	if over := overOnePercent(t, cells); over != nil {
		t.Error(over)
	}
}
