package profile

import (
	"bytes"
	"compress/gzip"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	pprof "github.com/google/pprof/profile"
)

// A model is a made-up benchmark: the microseconds that an operation spends in
// each stack. A stack is a list of functions, innermost first, or "sleep".
// Table and Fill are set-up, whose cost is given as if the iterations shared it.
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
	"m.Fill" + loop,
}

var usual = model{stacks[0]: 50, stacks[1]: 30, stacks[2]: 5, stacks[3]: 15}

// side profiles a model on a core whose speed drifts. With a load above 1, it
// also has to share that core, by an amount that varies.
func (m model) side(t *testing.T, dir string, random *rand.Rand, load float64) Side {
	t.Helper()
	side := Side{Modules: []Module{{"m", dir}}, SetUp: filepath.Join(dir, "set-up")}
	for stack, cost := range m {
		if stack != stacks[4] && stack != stacks[7] {
			side.Value += cost / 1e6
		}
	}
	for i := range Runs(timeUnit) {
		file := filepath.Join(dir, strconv.Itoa(i))
		slowness, sleep := m.profile(t, random, file), m["sleep"]/1e6
		value := sleep + (side.Value-sleep)*slowness*math.Pow(load, 0.6+0.8*random.Float64())
		side.Runs = append(side.Runs, Run{file, modelIterations, value})
	}
	model{stacks[4]: m[stacks[4]], stacks[7]: m[stacks[7]]}.profile(t, random, side.SetUp)
	return side
}

// modelIterations of the usual model take as long as [Plan] asks for.
const modelIterations = 10_000

// zipper is shared, because making one takes longer than all else in a trial.
var zipper, _ = gzip.NewWriterLevel(nil, gzip.NoCompression)

// profile writes the profile of one run, and returns how slow the core was.
func (m model) profile(t *testing.T, random *rand.Rand, file string) (slowness float64) {
	t.Helper()
	const period = 1e7
	m = m.with("sleep", -m["sleep"])
	var cpu float64
	for _, cost := range m {
		cpu += cost
	}
	slowness = math.Exp(0.15 * random.NormFloat64())
	counts := make([]int64, len(stacks))
	for range int(cpu * slowness * 1e3 * modelIterations / period) {
		at, pick := 0, random.Float64()*cpu
		for ; pick >= m[stacks[at]]; at++ {
			pick -= m[stacks[at]]
		}
		counts[at]++
	}
	p := &pprof.Profile{SampleType: []*pprof.ValueType{{Type: "samples"}, {Type: "cpu"}}, Period: period}
	for at, count := range counts {
		addSample(p, stacks[at], count, period)
	}
	var data bytes.Buffer
	zipper.Reset(&data)
	if err := errors.Join(p.WriteUncompressed(zipper), zipper.Close(),
		os.WriteFile(file, data.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
	return slowness
}

func addSample(p *pprof.Profile, stack string, count, period int64) {
	s := &pprof.Sample{Value: []int64{count, count * period}}
	for name := range strings.FieldsSeq(stack) {
		id := uint64(len(p.Function) + 1)
		f := &pprof.Function{ID: id, Name: name, Filename: "m/m.go"}
		location := &pprof.Location{ID: id, Line: []pprof.Line{{Function: f, Line: 1}}}
		p.Function, p.Location, s.Location = append(p.Function, f), append(p.Location, location),
			append(s.Location, location)
	}
	p.Sample = append(p.Sample, s)
}

func TestTimes(t *testing.T) {
	const trials = 20
	oldDir, newDir := t.TempDir(), t.TempDir()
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
		{"slower set-up", usual.with(stacks[7], 50), usual.with(stacks[7], 200).with(stacks[2], 25), 1, "m.Small", 19},
		{"only the set-up", usual.with(stacks[7], 50), usual.with(stacks[7], 200), 1, noteNoise, 19},
		{"beside a sleep", usual.with("sleep", 100), usual.with("sleep", 100).with(stacks[2], 50), 1, "m.Small", 19},
		{"busy machine", usual, usual.with(stacks[2], 25), 2, "m.Small", 17},
		{"sleep", usual, usual.with("sleep", 25), 1, noteUnexplained, 20},
		{"longer sleep", usual.with("sleep", 100), usual.with("sleep", 200), 1, noteUnexplained, 20},
		{"only sleep", model{"sleep": 100}, model{"sleep": 200}, 1, noteUnexplained, 20},
		{"no change", usual, usual, 1, noteNoise, 19},
	} {
		random, right, wrong := rand.New(rand.NewPCG(1, 2)), 0, []string{}
		for range trials {
			e, err := Explain(c.before.side(t, oldDir, random, c.load), c.after.side(t, newDir, random, c.load),
				timeUnit)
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
	list, err := Costliest(usual.with(stacks[4], 90).side(t, t.TempDir(), rand.New(rand.NewPCG(1, 2)), 1))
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
	side := usual.side(t, t.TempDir(), rand.New(rand.NewPCG(1, 2)), 1)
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

func FuzzReadProfile(f *testing.F) {
	side := costs{runs: []recording{{samples: []sample{{stack: []frame{{function: "m.F", line: 3}}, cost: 5}}}}}
	valid := side.encode("cpu", "nanoseconds", 1)
	file := filepath.Join(f.TempDir(), "profile")
	if err := os.WriteFile(file, valid, 0o666); err != nil {
		f.Fatal(err)
	}
	plain, _ := readGzip(file)
	for i := range len(plain) + 1 {
		f.Add(plain[:i])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var zipped bytes.Buffer
		zipper.Reset(&zipped)
		_, err := zipper.Write(data)
		if err := errors.Join(err, zipper.Close(), os.WriteFile(file, zipped.Bytes(), 0o666)); err != nil {
			t.Fatal(err)
		}
		samples, _, err := readProfile(file, "cpu")
		if bytes.Equal(data, plain) && (err != nil || samples[0].cost != 5 || samples[0].stack[0].function != "m.F") {
			t.Errorf("got %v, %v", samples, err)
		}
	})
}
