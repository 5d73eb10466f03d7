package gate

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// runs returns n results whose median is ns, within about 1% of each other.
func runs(name string, n int, ns float64) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "Benchmark%s-2 1 %v ns/op\n", name, ns*(1+float64(2*i+1-n)/2000))
	}
	return text.String()
}

func compareTexts(t *testing.T, before, after string) *Result {
	t.Helper()
	return compareWith(t, Options{Threshold: 5}, before, after)
}

func compareWith(t *testing.T, o Options, before, after string) *Result {
	t.Helper()
	var files [2]*results.File
	for i, text := range []string{before, after} {
		var err error
		if files[i], err = results.Read(strings.NewReader(text), "in"); err != nil {
			t.Fatal(err)
		}
	}
	return Compare(files[0], files[1], o)
}

// withUnit returns ten runs of A that take 100 ns and have one more measurement.
func withUnit(measurement string) string {
	return strings.ReplaceAll(runs("A", 10, 100), "\n", " "+measurement+"\n")
}

func written(t *testing.T, r *Result, format render.Format) string {
	t.Helper()
	var out strings.Builder
	if err := r.Write(&out, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestVerdicts(t *testing.T) {
	const tooLarge = "BenchmarkA-2 1 1 too-large\n"
	base, other := runs("A", 10, 100), runs("B", 10, 100)
	all := []string{AllUnits}
	for name, test := range map[string]struct {
		before, after string
		units         []string
		want          Verdict // of the first row
		says          string
	}{
		"same":               {base, base, nil, Same, "PASS: 0 undecided, 1 same"},
		"other commit":       {"commit: a\n" + base, "commit: b\n" + base, nil, Same, "PASS"},
		"faster":             {base, runs("A", 10, 50), nil, Better, "PASS"},
		"a little slower":    {base, runs("A", 10, 103), nil, Same, "PASS"},
		"at the threshold":   {base, runs("A", 10, 105), nil, Undecided, "PASS: 1 undecided"},
		"past the threshold": {base, runs("A", 10, 106), nil, Worse, "FAIL: 1 benchmark significantly slower by more than 5%"},
		"large but noisy":    {base, runs("A", 4, 50) + runs("A", 6, 200), nil, Undecided, "PASS"},
		"missing":            {base + other, other, nil, Missing, "FAIL: 1 benchmark missing"},
		"wrong but quick":    {base, runs("A", 10, 1) + "BenchmarkA-2 1 1 wrong\n", nil, Failed, "FAIL: 1 benchmark failed"},
		"failed in go test":  {base + other, other + "--- FAIL: BenchmarkA\n", nil, Failed, "FAIL: 1 benchmark failed"},
		"only failed":        {base, "--- FAIL: BenchmarkA\n", nil, Failed, "FAIL: 1 benchmark failed"},
		"new and failed":     {other, other + "--- FAIL: BenchmarkA\n", nil, Failed, "FAIL: 1 benchmark failed"},
		"newly too large":    {base + other, tooLarge + other, nil, Failed, "FAIL: 1 benchmark failed"},
		"always too large":   {tooLarge + other, tooLarge + other, nil, Same, "PASS"},
		"mended":             {tooLarge + other, base + other, nil, Same, "PASS: 0 undecided, 1 same, 1 new"},
		"old run crashed":    {base + "BenchmarkA-2 1 1 crashed\n", runs("A", 10, 200), nil, Worse, "FAIL"},
		"no data":            {base, other, nil, Missing, "FAIL: no data"},
		"few samples":        {runs("A", 4, 100), runs("A", 4, 900), nil, Undecided, "FAIL: 1 benchmark with too few samples to decide: need 5"},
		"time lost":          {withUnit("1 B/op"), strings.Repeat("BenchmarkA-2 1 0 ns/op 1 B/op\n", 10), nil, Failed, "FAIL"},
		"renamed module":     {"pkg: a\n" + base, "pkg: a/v2\n" + base, nil, Same, "PASS"},
		"moved elsewhere":    {"pkg: a\n" + base + other, "pkg: a\n" + other + "pkg: b\n" + base, nil, Missing, "FAIL"},
		"latest old commit":  {"commit: a\n" + runs("A", 10, 200) + "commit: b\n" + base, runs("A", 10, 200), nil, Worse, "FAIL"},
		"first allocation":   {withUnit("0 allocs/op"), withUnit("1 allocs/op"), all, Worse, "FAIL: 1 benchmark significantly worse in allocs/op"},
		"stray bytes":        {withUnit("0 B/op"), strings.Replace(withUnit("0 B/op"), "0 B/op", "2 B/op", 2), all, Same, "PASS: 0 undecided"},
		"frequent bytes":     {withUnit("0 B/op"), strings.Replace(withUnit("0 B/op"), "0 B/op", "2 B/op", 4), all, Undecided, "PASS: 1 undecided"},
		"one more":           {withUnit("7 allocs/op"), withUnit("8 allocs/op"), []string{"allocs/op"}, Worse, "FAIL"},
		"only shown":         {withUnit("7 allocs/op"), withUnit("8 allocs/op"), nil, Worse, "PASS"},
		"lower rate":         {withUnit("9 MB/s"), withUnit("5 MB/s"), []string{"MB/s"}, Worse, "FAIL"},
		"unit lost":          {withUnit("7 B/op"), base, all, Missing, "FAIL"},
		"misspelt unit":      {base, base, []string{"ns/op", "alocs/op"}, Same, "FAIL: no data: no benchmark has alocs/op"},
		"unknown direction":  {withUnit("7 hits"), withUnit("9 hits"), all, Undecided, "PASS"},
		"named, unknown":     {withUnit("7 hits"), withUnit("9 hits"), []string{"hits"}, Undecided, "FAIL"},
		"below zero":         {"Unit gain better=higher\n" + withUnit("-2 gain"), withUnit("-3 gain"), all, Worse, "FAIL"},
	} {
		r := compareWith(t, Options{Threshold: 5, Units: test.units}, test.before, test.after)
		out := written(t, r, render.Text)
		if r.Rows[0].Verdict != test.want || r.Passed() != strings.HasPrefix(test.says, "PASS") || !strings.Contains(out, test.says) {
			t.Errorf("%s: want %v and %q, got\n%s", name, test.want, test.says, out)
		}
		if !json.Valid([]byte(written(t, r, render.JSON))) {
			t.Errorf("%s: invalid JSON", name)
		}
	}
}

func TestWorstComesFirst(t *testing.T) {
	var before, after, got string
	for name, ns := range map[string]float64{"A": 300, "B": 120, "C": 102, "D": 100, "E": 50} {
		before, after = before+runs(name, 10, 100), after+runs(name, 10, ns)
	}
	for _, row := range compareTexts(t, before, after).Rows {
		got += row.Name
	}
	if got != "ABCDE" {
		t.Errorf("the order is %s", got)
	}
}

// The machine drifts by a factor of three, and each new run takes 10% longer than its old one.
func TestPairing(t *testing.T) {
	var before, after string
	for i := range 12 {
		ns := float64(100 + 20*i)
		before += fmt.Sprintf("BenchmarkA 1 %v ns/op 3 allocs/op\n", ns)
		after += fmt.Sprintf("BenchmarkA 1 %v ns/op 3 allocs/op\n", ns*1.1+float64(i%3))
	}
	paired := compareTexts(t, "pairing: x\n"+before, "pairing: x\n"+after).Rows[0]
	if paired.Verdict != Worse || !paired.Paired {
		t.Errorf("paired: %+v", paired)
	}
	all := compareWith(t, Options{Threshold: 5, Units: []string{AllUnits}}, "pairing: x\n"+before, "pairing: x\n"+after).Rows[0]
	if *all.P != *paired.P {
		t.Errorf("a constant unit raised p from %v to %v", *paired.P, *all.P)
	}
	for _, other := range []string{after, "pairing: y\n" + after, "pairing: x\nBenchmarkA 1 200 ns/op\n" + after} {
		if row := compareTexts(t, "pairing: x\n"+before, other).Rows[0]; row.Verdict != Undecided || row.Paired {
			t.Errorf("unpaired: %+v", row)
		}
	}
}

func TestSettingsAreNamed(t *testing.T) {
	base := runs("A", 10, 100)
	r := compareTexts(t, "cpu: x\ngo: go1.25\n"+base+"BenchmarkB-4 1 1 ns/op\n", "cpu: y\ngo version go1.26 linux/amd64\n"+base)
	for _, want := range []string{`CPU differs: "x" in in, "y"`, `Go version differs: "go1.25" in in, "go1.26"`, "GOMAXPROCS differs: 2,4 in in, 2"} {
		if !strings.Contains(strings.Join(r.Notes, "\n"), want) {
			t.Errorf("no %q in %q", want, r.Notes)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	text := "pkg: =cmd\n" + runs("A/<b>|x", 10, 100)
	r := compareTexts(t, text, text)
	if out := written(t, r, render.Markdown); !strings.Contains(out, `| A/\<b\>\|x |`) {
		t.Error(out)
	}
	if out := written(t, r, render.CSV); !strings.Contains(out, "\n'=cmd,A/<b>|x,sec/op,0,") {
		t.Error(out)
	}
}

// TestErrorRates simulates 20 rounds of 20 benchmarks with 10% noise.
func TestErrorRates(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	simulate := func(firstSlowdown float64) string {
		var text strings.Builder
		for i := range 400 {
			ns := 100 * math.Exp(0.1*random.NormFloat64())
			if i%20 == 0 {
				ns *= firstSlowdown
			}
			fmt.Fprintf(&text, "BenchmarkA%d 1 %v ns/op\n", i%20, ns)
		}
		return text.String()
	}
	alarms, caught := 0, 0
	for range 100 {
		before := simulate(1)
		if !compareTexts(t, before, simulate(1)).Passed() {
			alarms++
		}
		if compareTexts(t, before, simulate(1.2)).Rows[0].Verdict == Worse {
			caught++
		}
	}
	if alarms > 2 || caught < 90 {
		t.Errorf("in 100 comparisons: %d false alarms, %d slowdowns caught", alarms, caught)
	}
}

func TestNoise(t *testing.T) {
	before := runs("A", 10, 100) + runs("B", 10, 100) + runs("C", 10, 100)
	got := compareTexts(t, before, runs("A", 10, 101)+runs("B", 10, 92)+runs("C", 10, 102)).Noise()
	for _, want := range []string{"2.0% typically", "8.0% at most in\n  B", "above the threshold"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}
