package experiment

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/foldhex/foldhex/internal/measure/gobench"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// A model stands in for a benchmark, so that no test here depends on a clock.
type model struct {
	perOp, untimedPerOp      time.Duration
	setUp, timedSetUp        time.Duration
	bytes, bytesOnce, liveMB int
	marking                  time.Duration
}

const (
	ms        = time.Millisecond
	startTime = 2 * ms
)

// slice takes up to a fifth longer than the model says.
func (m model) slice(n int, random *rand.Rand) gobench.Slice {
	slow := 1 + random.Float64()/5
	timed := slow * float64(m.timedSetUp+time.Duration(n)*m.perOp)
	return gobench.Slice{
		Iterations:  n,
		Wall:        time.Duration(timed + slow*float64(startTime+m.setUp+time.Duration(n)*m.untimedPerOp)),
		Values:      []results.Value{{Value: timed / float64(n), Unit: "ns/op"}, {Value: float64(m.bytes + m.bytesOnce/n), Unit: "B/op"}},
		Collections: n * m.bytes / (max(m.liveMB, 4) << 20),
		LiveMB:      m.liveMB,
		Marking:     m.marking,
	}
}

func TestSliceLengthSuitsTheBenchmark(t *testing.T) {
	const cycle = 32 << 20 / 64 // iterations between collections in the models with a large heap
	for name, test := range map[string]struct {
		sides     []model
		limit     time.Duration
		low, high int
	}{
		"a quick benchmark gets milliseconds":     {[]model{{perOp: time.Microsecond}}, 400 * ms, 3000, 15_000},
		"a slow one gets one iteration":           {[]model{{perOp: 500 * ms}}, 400 * ms, 1, 1},
		"set-up is a small share":                 {[]model{{perOp: time.Microsecond, setUp: 50 * ms}}, 400 * ms, 150_000, 280_000},
		"the limit holds against set-up":          {[]model{{perOp: time.Microsecond, setUp: 50 * ms}}, 100 * ms, 30_000, 60_000},
		"a stopped timer counts toward the limit": {[]model{{perOp: 10, untimedPerOp: 100 * time.Microsecond}}, 40 * ms, 20, 400},
		"timed set-up is not taken for the work":  {[]model{{perOp: time.Microsecond, timedSetUp: 20 * ms}}, 40 * ms, 250_000, 1_000_000},
		"garbage spans collections":               {[]model{{perOp: 40, bytes: 64, liveMB: 32, marking: ms / 10}}, 400 * ms, 4 * cycle, 10 * cycle},
		"a cheap collector keeps the limit":       {[]model{{perOp: 1000, bytes: 64, marking: ms / 10}}, 40 * ms, 25_000, 40_000},
		"a costly collector on one side decides": {
			[]model{{perOp: 40, bytes: 64, liveMB: 32, marking: ms / 10}, {perOp: 70, bytes: 64, liveMB: 32, marking: 40 * ms}}, 10 * ms, 4 * cycle, 10 * cycle,
		},
		"a new lazy table is no cost of every call": {[]model{{perOp: 1000}, {perOp: 1000, bytesOnce: 1e5}}, 40 * ms, 125_000, 200_000},
		"the same table on both sides cancels":      {[]model{{perOp: 1000, bytesOnce: 1e5}, {perOp: 1000, bytesOnce: 1e5}}, 40 * ms, 3000, 15_000},
		"the slower side sets the limit":            {[]model{{perOp: 10}, {perOp: 10 * ms}}, 100 * ms, 8, 12},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		for range 200 {
			var sizes []sizing
			for _, m := range test.sides {
				probes := 0
				size, _, err := calibrate(func(n int, _ time.Duration) (gobench.Slice, error) {
					probes++
					if wall := m.slice(n, random).Wall; wall > 2*time.Second {
						t.Fatalf("%s: a trial of %d iterations takes %v", name, n, wall)
					}
					return m.slice(n, random), nil
				}, minLoop, test.limit)
				if err != nil || probes > 10 {
					t.Fatalf("%s: %d probes, %v", name, probes, err)
				}
				sizes = append(sizes, size)
			}
			if n := iterations(sizes...); n < test.low || n > test.high {
				t.Errorf("%s: %d iterations, want %d to %d; from %+v", name, n, test.low, test.high, sizes)
				break
			}
		}
	}
}

// Page faults or a busy neighbour can add tens of milliseconds to any trial, under the timer or outside it.
func TestOneDisturbedTrialDoesNotShortenTheSlices(t *testing.T) {
	const cycle = 32 << 20 / 64
	m := model{perOp: 40, setUp: 6 * ms, bytes: 64, liveMB: 32, marking: 10 * ms}
	for _, timed := range []bool{false, true} {
		for disturbed := range 8 {
			random, probes := rand.New(rand.NewPCG(1, 2)), 0
			size, _, err := calibrate(func(n int, _ time.Duration) (gobench.Slice, error) {
				trial := m
				if probes++; probes == disturbed+1 && timed {
					trial.timedSetUp += 30 * ms
				} else if probes == disturbed+1 {
					trial.setUp += 30 * ms
				}
				return trial.slice(n, random), nil
			}, minLoop, 1250*ms)
			if n := iterations(size); err != nil || n < 4*cycle {
				t.Errorf("trial %d disturbed, under the timer %t: %d iterations, want at least %d; error %v", disturbed, timed, n, 4*cycle, err)
			}
		}
	}
}
