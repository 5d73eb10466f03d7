package experiment

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/foldhex/foldhex/internal/measure/gobench"
	"github.com/foldhex/foldhex/internal/perf/gate"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// simulate judges the text of a comparison on a bad machine. Its speed drifts by
// tens of percent, one slice in ten is disturbed, and each layout moves a time by
// a few percent. The new side does change percent more work.
func simulate(t *testing.T, random *rand.Rand, change float64) gate.Verdict {
	b := &benchmark{name: "BenchmarkWork"}
	for side := range 2 {
		b.series = append(b.series, &series{benchmark: b, side: side, slices: map[int][]gobench.Slice{}})
	}
	drift := 0.0
	for round := range maxRounds {
		layouts := []float64{0.03 * random.NormFloat64(), 0.03*random.NormFloat64() + math.Log1p(change/100)}
		for range 10 {
			drift = 0.99*drift + 0.04*random.NormFloat64()
			for side, s := range b.series {
				perOp := 1000 * math.Exp(drift+layouts[side]+0.02*random.ExpFloat64())
				if random.IntN(10) == 0 {
					perOp *= 1 + 3*random.Float64()
				}
				s.slices[round] = append(s.slices[round], gobench.Slice{Iterations: 1, Wall: time.Second, Values: []results.Value{{Value: perOp, Unit: "ns/op"}}})
			}
		}
	}
	// An interruption can come between the two slices of a pair.
	b.series[1].slices[maxRounds] = b.series[1].slices[0][:1]

	e := experiment{packages: []*testPackage{{path: "p", broken: make([]bool, 2), benchmarks: []*benchmark{b}}}}
	var files [2]*results.File
	for side := range files {
		var err error
		if files[side], err = results.Read(bytes.NewReader(e.text(side, [][2]string{{results.PairingKey, "x"}})), "text"); err != nil {
			t.Fatal(err)
		}
	}
	row := gate.Compare(files[0], files[1], gate.Options{}).Rows[0]
	if !row.Paired || row.New.Samples != maxRounds {
		t.Fatalf("want a pair for each layout, got %+v", row)
	}
	return row.Verdict
}

// With no threshold, only the statistics stand between noise and an alarm.
func TestDriftAndLayoutAreNoChange(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	alarms, caught := 0, 0
	for range 200 {
		if verdict := simulate(t, random, 0); verdict == gate.Worse || verdict == gate.Better {
			alarms++
		}
		if simulate(t, random, 6) == gate.Worse {
			caught++
		}
	}
	if alarms > 6 || caught < 195 { // At α = 0.01, more than 6 of 200 has a chance of 0.4%.
		t.Errorf("in 200 runs each: %d false alarms, and 6%% more work caught %d times", alarms, caught)
	}
}

func TestTimeAloneEndsARound(t *testing.T) {
	e := experiment{Options: Options{Time: 2400 * ms}, rounds: 24}
	for rounds, want := range map[int][]int{24: {5, 5, 5, 5}, 12: {10, 0, 10, 0}} {
		b := &benchmark{pass: 20 * ms, rounds: rounds}
		b.series = []*series{{benchmark: b}, {benchmark: b}}
		for round := range e.rounds {
			passes := 0
			for ; e.due(b.series, round, passes); passes++ {
				b.spent += b.pass
			}
			if passes != want[round%4] {
				t.Errorf("of %d rounds, round %d had %d passes", rounds, round, passes)
			}
		}
	}
}
