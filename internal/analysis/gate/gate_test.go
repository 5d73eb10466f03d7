package gate

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/foldhex/foldhex/internal/analysis/benchtext"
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
	var files [2]*benchtext.File
	for i, text := range []string{before, after} {
		var err error
		if files[i], err = benchtext.Read(strings.NewReader(text), "in"); err != nil {
			t.Fatal(err)
		}
	}
	return Compare(files[0], files[1], 5)
}

func TestVerdicts(t *testing.T) {
	const tooLarge = "BenchmarkA-2 1 1 too-large\n"
	base, other := runs("A", 10, 100), runs("B", 10, 100)
	for name, test := range map[string]struct {
		before, after string
		want          Verdict
		says          string
	}{
		"same":               {base, base, Same, "PASS"},
		"other commit":       {"commit: a\n" + base, "commit: b\n" + base, Same, "PASS"},
		"faster":             {base, runs("A", 10, 50), Faster, "PASS"},
		"at the threshold":   {base, runs("A", 10, 105), Tolerated, "PASS"},
		"past the threshold": {base, runs("A", 10, 106), Slower, "FAIL: 1 benchmark significantly slower by more than 5%"},
		"large but noisy":    {base, runs("A", 4, 50) + runs("A", 6, 200), Same, "PASS"},
		"missing":            {base + other, other, Missing, "FAIL: 1 benchmark missing"},
		"wrong but quick":    {base, runs("A", 10, 1) + "BenchmarkA-2 1 1 wrong\n", Failed, "FAIL: 1 benchmark failed"},
		"failed in go test":  {base + other, other + "--- FAIL: BenchmarkA\n", Failed, "FAIL: 1 benchmark failed"},
		"newly too large":    {base + other, tooLarge + other, Failed, "FAIL: 1 benchmark failed"},
		"always too large":   {tooLarge + other, tooLarge + other, Declined, "PASS"},
		"mended":             {tooLarge + other, base + other, NoBaseline, "PASS"},
		"no data":            {tooLarge, tooLarge, Declined, "FAIL: no data"},
		"few samples":        {runs("A", 4, 100), runs("A", 4, 900), Undecided, "need 5 on each side"},
	} {
		r := compareTexts(t, test.before, test.after)
		var out strings.Builder
		if err := r.Write(&out); err != nil {
			t.Fatal(err)
		}
		if r.Rows[0].Verdict != test.want || r.Passed() != (test.says == "PASS") || !strings.Contains(out.String(), test.says) {
			t.Errorf("%s: want %v and %q, got\n%s", name, test.want, test.says, &out)
		}
	}
}

// Six samples cannot reach 0.01/30, so a gate that passed them could never fail.
func TestManyBenchmarksNeedMoreSamples(t *testing.T) {
	var text string
	for i := range 30 {
		text += runs(fmt.Sprint("A", i), 6, 100)
	}
	if r := compareTexts(t, text, text); r.Passed() || r.Needed != 8 {
		t.Errorf("passed: %v, samples needed: %d; want false and 8", r.Passed(), r.Needed)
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
		if compareTexts(t, before, simulate(1.2)).Rows[0].Verdict == Slower {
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
	for _, want := range []string{"2.0% typically", "8.0% at most in\n  B-2", "above the threshold"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}
