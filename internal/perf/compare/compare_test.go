package compare_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/perf/benchproc"

	"github.com/foldhex/foldhex/internal/perf/compare"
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

func compareTexts(t *testing.T, before, after string) *compare.Comparison {
	t.Helper()
	return compareWith(t, compare.Options{}, before, after)
}

func compareWith(t *testing.T, o compare.Options, before, after string) *compare.Comparison {
	t.Helper()
	var files [2]*results.File
	for i, text := range []string{before, after} {
		var err error
		if files[i], err = results.Read(strings.NewReader(text), "in"); err != nil {
			t.Fatal(err)
		}
	}
	return compare.Compare(files[0], files[1], o)
}

// withUnit returns ten runs of A that take 100 ns and have one more measurement.
func withUnit(measurement string) string {
	return strings.ReplaceAll(runs("A", 10, 100), "\n", " "+measurement+"\n")
}

func written(t *testing.T, r *compare.Comparison, format render.Format) string {
	t.Helper()
	var out strings.Builder
	if err := render.Comparison(&out, r, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestVerdicts(t *testing.T) {
	const tooLarge = "BenchmarkA-2 1 1 too-large\n"
	const skip = "BenchmarkA-2 1 1 skipped\n"
	base, other := runs("A", 10, 100), runs("B", 10, 100)
	all := []string{compare.AllUnits}
	codecs := func(a float64) string { return "codec: a\n" + runs("A", 10, a) + "codec: b\n" + runs("A", 10, 1000) }
	inUnit := func(unit string, value float64) string {
		return strings.ReplaceAll(runs("A", 10, value), "ns/op", unit)
	}
	// inSomeRuns returns ten runs of A, of which all but count allocate nothing.
	inSomeRuns := func(count, iterations int, measurement string) string {
		text := strings.Replace(withUnit("0 B/op 0 allocs/op"), "0 B/op 0 allocs/op\n", measurement+" \n", count)
		return strings.ReplaceAll(text, "-2 1 ", fmt.Sprintf("-2 %d ", iterations))
	}
	for name, test := range map[string]struct {
		before, after string
		units         []string
		want          compare.Verdict // of the first row
		says          string
	}{
		"same":             {base, base, nil, compare.Same, "PASS: times 1 same"},
		"other commit":     {"commit: a\n" + base, "commit: b\n" + base, nil, compare.Same, "PASS"},
		"faster":           {base, runs("A", 10, 50), nil, compare.Better, "PASS"},
		"a little slower":  {base, runs("A", 10, 103), nil, compare.Same, "PASS"},
		"at the threshold": {base, runs("A", 10, 105), nil, compare.Undecided, "PASS: times 1 undecided"},
		"past the threshold": {
			base, runs("A", 10, 106), nil, compare.Worse,
			"FAIL: 1 benchmark significantly slower, by an estimate above 5%",
		},
		"large but noisy": {
			base, runs("A", 4, 50) + runs("A", 6, 200), nil, compare.Undecided,
			"INCONCLUSIVE: undecided, and could be much worse: A",
		},
		"missing": {base + other, other, nil, compare.Missing, "FAIL: 1 benchmark missing"},
		"wrong but quick": {
			base, runs("A", 10, 1) + "BenchmarkA-2 1 1 wrong\n", nil, compare.Failed, "FAIL: 1 benchmark failed",
		},
		"failed in go test": {
			base + other, other + "--- FAIL: BenchmarkA\n", nil, compare.Failed, "FAIL: 1 benchmark failed",
		},
		"only failed": {base, "--- FAIL: BenchmarkA\n", nil, compare.Failed, "FAIL: 1 benchmark failed"},
		"new and failed": {
			other, other + "--- FAIL: BenchmarkA\n", nil, compare.Failed, "FAIL: 1 benchmark failed",
		},
		"newly too large":  {base + other, tooLarge + other, nil, compare.Failed, "FAIL: 1 benchmark failed"},
		"always too large": {tooLarge + other, tooLarge + other, nil, compare.Same, "PASS"},
		"mended": {
			tooLarge + other, base + other, nil, compare.Undecided, "INCONCLUSIVE: the old side failed or skipped A",
		},
		"old run crashed": {base + "BenchmarkA-2 1 1 crashed\n", runs("A", 10, 200), nil, compare.Worse, "FAIL"},
		"no data":         {base, other, nil, compare.Missing, "FAIL: no data"},
		"few samples": {
			runs("A", 4, 100), runs("A", 4, 900), nil, compare.Undecided,
			"FAIL: 1 benchmark with too few samples to decide: need 5",
		},
		"time lost": {
			withUnit("1 B/op"), strings.Repeat("BenchmarkA-2 1 0 ns/op 1 B/op\n", 10), nil, compare.Failed, "FAIL",
		},
		"renamed module": {"pkg: a\n" + base, "pkg: a/v2\n" + base, nil, compare.Same, "PASS"},
		"moved elsewhere": {
			"pkg: a\n" + base + other, "pkg: a\n" + other + "pkg: b\n" + base, nil, compare.Missing, "FAIL",
		},
		"latest old commit": {
			"commit: a\n" + runs("A", 10, 200) + "commit: b\n" + base, runs("A", 10, 200), nil, compare.Worse, "FAIL",
		},
		"first allocation": {
			withUnit("0 allocs/op"), withUnit("1 allocs/op"), all, compare.Worse,
			"FAIL: 1 benchmark worse in allocs/op",
		},
		"stray bytes": {
			withUnit("0 B/op"), strings.Replace(withUnit("0 B/op"), "0 B/op", "2 B/op", 2), all, compare.Same,
			"PASS: times 1 same; other units 1 same",
		},
		"bytes in some runs": {
			withUnit("0 B/op"), strings.Replace(withUnit("0 B/op"), "0 B/op", "200 B/op", 2), all,
			compare.Undecided, "INCONCLUSIVE",
		},
		"a new thread": {
			inSomeRuns(0, 7, ""), inSomeRuns(1, 7, "760 B/op 0 allocs/op"), all, compare.Same, "PASS",
		},
		"an old thread": {
			inSomeRuns(1, 1, "5320 B/op 6 allocs/op"), inSomeRuns(0, 1, ""), all, compare.Same, "PASS",
		},
		"more than threads": {
			inSomeRuns(0, 700, ""), inSomeRuns(1, 700, "760 B/op 0 allocs/op"), all, compare.Undecided, "INCONCLUSIVE",
		},
		"not only some runs": {
			inSomeRuns(0, 7, ""), inSomeRuns(10, 7, "760 B/op 0 allocs/op"), all, compare.Worse, "FAIL",
		},
		"one more": {
			withUnit("7 allocs/op"), withUnit("8 allocs/op"), []string{"allocs/op"}, compare.Worse, "FAIL",
		},
		"only shown": {
			withUnit("7 allocs/op"), withUnit("8 allocs/op"), []string{"sec/op"}, compare.Worse, "PASS",
		},
		"lower rate": {withUnit("9 MB/s"), withUnit("5 MB/s"), []string{"MB/s"}, compare.Worse, "FAIL"},
		"unit lost":  {withUnit("7 B/op"), base, all, compare.Missing, "FAIL"},
		"misspelt unit": {
			base, base, []string{"ns/op", "alocs/op"}, compare.Same, "FAIL: no data: no benchmark has alocs/op",
		},
		"unknown direction":    {withUnit("7 hits"), withUnit("9 hits"), all, compare.Undecided, "PASS"},
		"named, unknown":       {withUnit("7 hits"), withUnit("9 hits"), []string{"hits"}, compare.Undecided, "FAIL"},
		"only new":             {"# unreached B\n", base, nil, compare.New, "PASS"},
		"only new, with units": {"# unreached B\n", base, []string{"allocs/op"}, compare.New, "PASS"},
		"only new, misspelt":   {"# unreached B\n", base, []string{"time/op"}, compare.New, "FAIL: no data"},
		"old package failed":   {other + "FAIL\n", other + base, nil, compare.Undecided, "INCONCLUSIVE"},
		"old file cut off":     {other + "BenchmarkB-2 \t", other + base, nil, compare.Undecided, "INCONCLUSIVE"},
		"old parent skipped": {
			other + "--- SKIP: BenchmarkA\n", other + runs("A/x", 10, 100), nil, compare.Undecided, "INCONCLUSIVE",
		},
		"old parent failed": {
			other + "--- FAIL: BenchmarkA\n", other + runs("A/x", 10, 100), nil, compare.Undecided, "INCONCLUSIVE",
		},
		"skipped by both":    {other + skip, other + skip, nil, compare.Same, "PASS"},
		"newly skipped":      {other + base, other + skip, nil, compare.Missing, "FAIL"},
		"both skip once":     {base + skip, runs("A", 10, 300) + skip, nil, compare.Failed, "FAIL"},
		"new and skipped":    {other, other + skip, nil, compare.Same, "PASS"},
		"unaccounted":        {base + "# unaccounted * \"it is so\"\n", base, nil, compare.Same, "INCONCLUSIVE"},
		"unaccounted, worse": {base, runs("A", 10, 200) + "# unaccounted B\n", nil, compare.Worse, "FAIL"},
		"units on own lines": {
			base + strings.Repeat("BenchmarkA-2 9 8 B/op 1 allocs/op\n", 2),
			base + strings.Repeat("BenchmarkA-2 9 16 B/op 1 allocs/op\n", 2), nil, compare.Worse,
			"FAIL: 1 benchmark worse in B/op",
		},
		"crashed before": {
			"BenchmarkA-2 1 1 crashed\n", base, []string{"allocs/op"}, compare.Undecided, "INCONCLUSIVE",
		},
		"microseconds":    {inUnit("µs/op", 1), inUnit("µs/op", 2), nil, compare.Worse, "FAIL"},
		"a percentile":    {withUnit("3 p99-ms"), withUnit("6 p99-ms"), nil, compare.Worse, "FAIL"},
		"no time to name": {inUnit("ms/op", 1), inUnit("ms/op", 2), []string{"sec/op"}, compare.Worse, "FAIL"},
		"value by value":  {codecs(100), codecs(300), nil, compare.Worse, "FAIL: times 1 worse, 1 same"},
		"value dropped":   {codecs(100), "codec: a\n" + base, nil, compare.Missing, "FAIL"},
		"dates are pooled": {
			"date: 1\n" + base + "date: 2\n" + base, "date: 3\n" + base + "date: 4\n" + base, nil, compare.Same,
			"PASS: times 1 same",
		},
		"middle of history": {
			"commit: a\n" + base + "commit: b\n" + runs("A", 10, 200) + "commit: c\n" + runs("A", 10, 200),
			"commit: b\n" + runs("A", 10, 200), nil, compare.Worse, "FAIL",
		},
		"one slow run":      {base, base + runs("A", 1, 150), nil, compare.Same, "PASS"},
		"one slow old run":  {runs("A", 9, 100) + runs("A", 1, 900), runs("A", 10, 200), nil, compare.Worse, "FAIL"},
		"faster but stalls": {base, runs("A", 9, 50) + runs("A", 1, 9000), nil, compare.Undecided, "INCONCLUSIVE"},
		"allocations round": {
			withUnit("319 B/op 9 allocs/op"), withUnit("320 B/op 10 allocs/op"), nil, compare.Same, "PASS",
		},
		"large ones round": {
			withUnit("10229 B/op 9 allocs/op"), withUnit("10240 B/op 10 allocs/op"), nil, compare.Same, "PASS",
		},
		"allocations flip": {
			withUnit("320 B/op 10 allocs/op"),
			withUnit("320 B/op 10 allocs/op") + withUnit("319 B/op 9 allocs/op"), nil, compare.Same, "PASS",
		},
		"a real allocation": {
			withUnit("288 B/op 9 allocs/op"), withUnit("320 B/op 10 allocs/op"), nil, compare.Worse, "FAIL",
		},
		"a tiny allocation": {
			withUnit("9216 B/op 9 allocs/op"), withUnit("9217 B/op 10 allocs/op"), nil, compare.Worse, "FAIL",
		},
		"a split allocation": {
			withUnit("64 B/op 1 allocs/op"), withUnit("64 B/op 2 allocs/op"), nil, compare.Worse, "FAIL",
		},
		"a first byte": {
			withUnit("0 B/op 0 allocs/op"), withUnit("1 B/op 1 allocs/op"), nil, compare.Worse, "FAIL",
		},
		"a cache fills": {
			withUnit("0 B/op 0 allocs/op"), withUnit("7 B/op 0 allocs/op"), nil, compare.Same, "PASS",
		},
		"a rare megabyte": {
			withUnit("0 B/op 0 allocs/op"), withUnit("1048576 B/op 0 allocs/op"), nil, compare.Worse, "FAIL",
		},
		"a larger allocation": {
			withUnit("16 B/op 1 allocs/op"), withUnit("24 B/op 1 allocs/op"), nil, compare.Worse, "FAIL",
		},
		"throughput rounds":  {withUnit("0.02 MB/s"), withUnit("0.01 MB/s"), []string{"MB/s"}, compare.Same, "PASS"},
		"fewer bytes a call": {withUnit("900 MB/s"), withUnit("450 MB/s"), nil, compare.Worse, "FAIL"},
		"below zero": {
			"Unit gain better=higher\n" + withUnit("-2 gain"), withUnit("-3 gain"), all, compare.Worse, "FAIL",
		},
	} {
		r := compareWith(t, compare.Options{Units: test.units}, test.before, test.after)
		out := written(t, r, render.Text)
		if r.Rows[0].Verdict != test.want || !strings.HasPrefix(test.says, strings.ToUpper(string(r.Outcome()))) ||
			!strings.Contains(out, test.says) {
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
	if paired.Verdict != compare.Worse || !paired.Paired {
		t.Errorf("paired: %+v", paired)
	}
	all := compareWith(t, compare.Options{Units: []string{compare.AllUnits}}, "pairing: x\n"+before,
		"pairing: x\n"+after).Rows[0]
	if *all.P != *paired.P {
		t.Errorf("a constant unit raised p from %v to %v", *paired.P, *all.P)
	}
	for _, other := range []string{after, "pairing: y\n" + after} {
		if row := compareTexts(t, "pairing: x\n"+before, other).Rows[0]; row.Verdict != compare.Undecided ||
			row.Paired {
			t.Errorf("unpaired: %+v", row)
		}
	}
}

// inRounds returns one run of a benchmark for each time, in rounds that count from 0.
func inRounds(name string, times ...float64) (text string) {
	for round, ns := range times {
		text += fmt.Sprintf("# round %d of e\nBenchmark%s 1 %v ns/op\n", round, name, ns)
	}
	return text
}

func TestOpen(t *testing.T) {
	before := inRounds("A", 100, 200, 300, 400, 500, 600)
	for name, test := range map[string]struct {
		after []float64
		want  compare.Verdict
		open  bool
	}{
		"same":         {[]float64{101, 199, 301, 398, 503, 600}, compare.Same, false},
		"worse":        {[]float64{111, 219, 331, 438, 553, 660}, compare.Worse, false},
		"noisy":        {[]float64{120, 180, 340, 370, 560, 540}, compare.Undecided, true},
		"two rounds":   {[]float64{100, 200}, compare.Undecided, true},
		"one slow run": {[]float64{100.2, 199.9, 300.3, 399, 500, 1200}, compare.Undecided, true},
	} {
		row := compareTexts(t, before, inRounds("A", test.after...)).Rows[0]
		if row.Verdict != test.want || row.Open() != test.open || !row.Paired {
			t.Errorf("%s: open is %v for %+v", name, row.Open(), row)
		}
	}
}

func TestNothingToCompare(t *testing.T) {
	const unreached, skip = "pkg: a\n# unreached A\n", "pkg: a\nBenchmarkB 1 1 skipped\n"
	for name, test := range map[string]struct {
		before, after, filter, unit string
		want                        compare.Outcome
	}{
		"no data":           {want: compare.Fail},
		"only skips":        {before: skip, after: skip, want: compare.Fail},
		"unreached":         {after: unreached, want: compare.Pass},
		"and skips":         {before: skip, after: unreached + skip, want: compare.Pass},
		"a standard unit":   {after: unreached, unit: "ns/op", want: compare.Pass},
		"a mistyped unit":   {after: unreached, unit: "time/op", want: compare.Fail},
		"a filter":          {after: unreached, filter: "pkg:a .name:A", want: compare.Pass},
		"a mistyped filter": {after: unreached, filter: ".name:a", want: compare.Fail},
		"unaccounted":       {before: "pkg: b\n# unaccounted *\n", want: compare.Inconclusive},
		"a filter hides the skipped parent": {
			before: skip, after: "pkg: a\n" + runs("B/n=1", 6, 1), filter: "/n:1", want: compare.Inconclusive,
		},
		"old did not build":  {before: "FAIL\tb\n", after: unreached, want: compare.Inconclusive},
		"new does not build": {after: unreached + "FAIL\tb\n", want: compare.Fail},
	} {
		filter, err := benchproc.NewFilter(cmp.Or(test.filter, "*"))
		if err != nil {
			t.Fatal(err)
		}
		// An empty text gives no file, which Compare takes for one without benchmarks.
		before, _ := results.ReadFiltered(strings.NewReader(test.before), "old", filter)
		after, _ := results.ReadFiltered(strings.NewReader(test.after), "new", filter)
		c := compare.Compare(before, after, compare.Options{Units: strings.Fields(test.unit)})
		c.UnchangedPackages = []string{"a"} // It proves nothing.
		if c.Outcome() != test.want {
			t.Errorf("%s: want %s, got\n%s", name, test.want, written(t, c, render.Text))
		}
	}
}

// Both sides ran 1.5 times as long as alone, which shrank a loss of 6% to 4%.
func TestSlowdown(t *testing.T) {
	side := func(ns float64) string {
		w := results.NewWriter()
		w.Slowdown(1.5)
		for round := range 8 {
			w.Round("e", round)
			w.Result(
				"A",
				1,
				results.Value{Value: ns + float64(round)/100, Unit: "ns/op"},
				results.Value{Value: 1e3 / ns, Unit: "rows/s"},
			)
		}
		return w.String()
	}
	rows := compareTexts(t, side(150), side(156)).Rows
	got := fmt.Sprintf(
		"%s %.0f %+.1f, %s %.0f %+.1f",
		rows[0].Verdict,
		*rows[0].Old.Median*1e9,
		*rows[0].Change,
		rows[1].Verdict,
		*rows[1].Old.Median,
		*rows[1].Change,
	)
	if want := "worse 100 +6.1, worse 10 -5.7"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestThresholdsByFilter(t *testing.T) {
	text := func(ns float64, allocations int) string {
		return "pkg: p\n" + strings.ReplaceAll(
			runs("A/n=1", 10, ns),
			"\n",
			fmt.Sprintf(" %v MB/s %d allocs/op\n", 1e5/ns, allocations),
		)
	}
	for query, want := range map[string]compare.Outcome{
		".name:A": compare.Pass, "pkg:p /n:1": compare.Pass, ".unit:sec/op": compare.Pass,
		".unit:ns/op": compare.Pass, ".unit:allocs/op": compare.Fail, ".name:B": compare.Fail,
	} {
		filter, err := benchproc.NewFilter(query)
		if err != nil {
			t.Fatal(err)
		}
		o := compare.Options{Thresholds: []compare.Threshold{{Percent: 2}, {Percent: 30, Filter: filter}}}
		if c := compareWith(t, o, text(100, 100), text(120, 101)); c.Outcome() != want {
			t.Errorf("%s:\n%s", query, written(t, c, render.Text))
		}
	}
}

func TestSettingsAreNamed(t *testing.T) {
	base := runs("A", 10, 100)
	r := compareTexts(
		t,
		"cpu: x\ngo: go1.25\n"+base+"BenchmarkB-4 1 1 ns/op\n",
		"cpu: y\ngo version go1.26 linux/amd64\n"+base,
	)
	for _, want := range []string{
		`CPU differs: "x" in in, "y"`, `Go version differs: "go1.25" in in, "go1.26"`,
		"GOMAXPROCS differs: 2,4 in in, 2",
	} {
		if !strings.Contains(strings.Join(r.Notes, "\n"), want) {
			t.Errorf("no %q in %q", want, r.Notes)
		}
	}
}

func TestNoise(t *testing.T) {
	before := runs("A", 10, 100) + runs("B", 10, 100) + runs("C", 10, 100)
	again := runs("A", 10, 101) + runs("B", 10, 92) + runs("C", 10, 102)
	got := strings.Join(render.Noise(compareTexts(t, before, again)), "\n")
	for _, want := range []string{"2.0% typically", "8.0% at most in B.", "above the threshold"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func TestEmptiedLoopIsNamed(t *testing.T) {
	c := compareTexts(t, runs("A", 10, 100), runs("A", 10, 0.3))
	for _, format := range render.Formats() {
		if out := written(t, c, render.Format(format)); !strings.Contains(out, "optimised away") {
			t.Error(out)
		}
	}
}

func TestZeroThresholdAllowsNoBytes(t *testing.T) {
	o := compare.Options{Thresholds: []compare.Threshold{{Percent: 0}}, Units: []string{"B/op"}}
	if c := compareWith(
		t,
		o,
		withUnit("0 B/op 0 allocs/op"),
		withUnit("14 B/op 0 allocs/op"),
	); c.Outcome() != compare.Fail {
		t.Error(written(t, c, render.Text))
	}
}
