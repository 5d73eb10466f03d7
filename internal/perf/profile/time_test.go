package profile

import (
	"bytes"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	pprof "github.com/google/pprof/profile"
)

// A model is a made-up benchmark: the microseconds that an operation spends in
// each stack. A stack is a list of functions, innermost first, or "sleep".
type model map[string]float64

func (m model) with(stack string, cost float64) model {
	changed := maps.Clone(m)
	changed[stack] += cost
	return changed
}

const loop = " m.Benchmark testing.(*B).launch"

var stacks = []string{
	"m.Parse" + loop, "m.Hash" + loop, "m.Small" + loop, "runtime.mallocgc strings.Split m.Split" + loop,
	"m.Table m.Benchmark testing.(*B).run1.func1", "runtime.scanobject runtime.gcBgMarkWorker", "sleep",
}

var usual = model{stacks[0]: 50, stacks[1]: 30, stacks[2]: 5, stacks[3]: 15}

// side profiles a model on a core whose speed drifts. With a load above 1, it
// also has to share that core, by an amount that varies.
func (m model) side(t *testing.T, random *rand.Rand, load float64) Side {
	t.Helper()
	const iterations, period = 8000, 1e7
	side := Side{Modules: []Module{{"m", t.TempDir()}}}
	var cpu float64
	for stack, cost := range m {
		if !strings.Contains(stack, "run1") {
			side.Value += cost / 1e6
		}
		if stack != "sleep" {
			cpu += cost
		}
	}
	for i := range Runs(timeUnit) {
		slowness := math.Exp(0.15 * random.NormFloat64())
		p := &pprof.Profile{SampleType: []*pprof.ValueType{{Type: "samples"}, {Type: "cpu"}}, Period: period}
		counts := make([]int64, len(stacks))
		for range int(cpu * slowness * 1e3 * iterations / period) {
			at, pick := 0, random.Float64()*cpu
			for ; pick >= m[stacks[at]]; at++ {
				pick -= m[stacks[at]]
			}
			counts[at]++
		}
		for at, count := range counts {
			addSample(p, stacks[at], count, period)
		}
		var data bytes.Buffer
		file := filepath.Join(side.Modules[0].Dir, string(rune('a'+i)))
		if err := p.WriteUncompressed(&data); err != nil || os.WriteFile(file, data.Bytes(), 0o666) != nil {
			t.Fatal("cannot write a profile:", err)
		}
		sleep := m["sleep"] / 1e6
		side.Runs = append(side.Runs, Run{file, iterations, sleep + (side.Value-sleep)*slowness*math.Pow(load, 0.6+0.8*random.Float64())})
	}
	return side
}

func addSample(p *pprof.Profile, stack string, count, period int64) {
	s := &pprof.Sample{Value: []int64{count, count * period}}
	for name := range strings.FieldsSeq(stack) {
		id := uint64(len(p.Function) + 1)
		f := &pprof.Function{ID: id, Name: name, Filename: "m/m.go"}
		location := &pprof.Location{ID: id, Line: []pprof.Line{{Function: f, Line: 1}}}
		p.Function, p.Location, s.Location = append(p.Function, f), append(p.Location, location), append(s.Location, location)
	}
	p.Sample = append(p.Sample, s)
}

func TestTimes(t *testing.T) {
	const trials = 20
	for _, c := range []struct {
		name          string
		before, after model
		load          float64
		want          string // the first cause, or the start of the note
		least         int
	}{
		{"largest function", usual, usual.with(stacks[0], 25), 1, "m.Parse", 19},
		{"small function", usual, usual.with(stacks[2], 25), 1, "m.Small", 19},
		{"library", usual, usual.with(stacks[3], 25), 1, "m.Split in strings.Split", 19},
		{"faster", usual.with(stacks[1], 25), usual, 1, "m.Hash", 19},
		{"collector", usual, usual.with(stacks[5], 40), 1, "m.Split in strings.Split", 19},
		{"lazy table", usual, usual.with(stacks[4], 90).with(stacks[1], 25), 1, "m.Hash", 19},
		{"beside a sleep", usual.with("sleep", 100), usual.with("sleep", 100).with(stacks[2], 50), 1, "m.Small", 19},
		{"busy machine", usual, usual.with(stacks[2], 25), 2, "m.Small", 17},
		{"sleep", usual, usual.with("sleep", 25), 1, noteUnexplained, 20},
		{"longer sleep", usual.with("sleep", 100), usual.with("sleep", 200), 1, noteUnexplained, 20},
		{"only sleep", model{"sleep": 100}, model{"sleep": 200}, 1, noteUnexplained, 20},
		{"no change", usual, usual, 1, noteNoise, 19},
	} {
		random, right, wrong := rand.New(rand.NewPCG(1, 2)), 0, []string{}
		for range trials {
			e, err := Explain(c.before.side(t, random, c.load), c.after.side(t, random, c.load), timeUnit)
			if err != nil {
				t.Fatal(err)
			}
			got := e.Note
			if len(e.Causes) > 0 {
				got = e.Causes[0].Function + " in " + e.Causes[0].Callee
			}
			if strings.HasPrefix(got, c.want) {
				right++
			} else {
				wrong = append(wrong, got)
			}
		}
		if right < c.least {
			t.Errorf("%s: got %q in %d of %d trials, and otherwise %q", c.name, c.want, right, trials, wrong)
		}
	}
}

func TestCostliest(t *testing.T) {
	list, err := Costliest(usual.with(stacks[4], 90).side(t, rand.New(rand.NewPCG(1, 2)), 1))
	if err != nil || len(list) != 4 {
		t.Fatalf("got %v, %v", list, err)
	}
	for i, at := range []int{0, 1, 3, 2} {
		if !strings.Contains(stacks[at], list[i].Function) || math.Abs(list[i].Seconds*1e6-usual[stacks[at]]) > 8 {
			t.Errorf("place %d: %v costs %g", i+1, list[i], list[i].Seconds)
		}
	}
}

func TestUnusableProfiles(t *testing.T) {
	side := usual.side(t, rand.New(rand.NewPCG(1, 2)), 1)
	for _, unit := range []string{bytesUnit, "B/s"} {
		if _, err := Explain(side, side, unit); err == nil {
			t.Errorf("a CPU profile explains %s", unit)
		}
	}
	for _, text := range []string{"", "no profile"} {
		if err := os.WriteFile(side.Runs[0].File, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := Explain(side, side, timeUnit); err == nil {
			t.Errorf("%q passes for a profile", text)
		}
	}
}
