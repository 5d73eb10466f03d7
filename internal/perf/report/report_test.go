package report

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/foldhex/foldhex/internal/perf/results"
)

// runs returns six results around ns, each a share of spread above the one before.
func runs(name string, ns, spread float64) string {
	var text strings.Builder
	for i := range 6 {
		fmt.Fprintf(&text, "Benchmark%s-2 1 %v ns/op\n", name, ns*(1+spread*(float64(i)-2.5)))
	}
	return text.String()
}

func reportOn(t *testing.T, texts ...string) *Report {
	t.Helper()
	return reportWith(t, Options{}, texts...)
}

func reportWith(t *testing.T, o Options, texts ...string) *Report {
	t.Helper()
	var files []*results.File
	for i, text := range texts {
		file, err := results.Read(strings.NewReader(text), fmt.Sprint("file", i))
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	r, err := New(o, files...)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestRanks(t *testing.T) {
	for name, test := range map[string]struct{ texts, want []string }{
		"ties and failures": {
			[]string{runs("A/impl=echo", 1, 0) + "BenchmarkA/impl=echo-2 1 1 wrong\n" +
				runs("A/impl=slow", 300, 0) + runs("A/impl=noisy", 112, 0.1) + runs("A/impl=fast", 100, 0)},
			[]string{"A: fast best", "A: noisy 1.12× tie [0.84–1.40]", "A: slow 3.00× slower [3.00–3.00]", "A: echo wrong"},
		},
		"no impl key": {
			[]string{runs("Sort/quick/1000", 1, 0) + runs("Sort/bubble/1000", 9, 0)},
			[]string{"Sort/1000: quick best", "Sort/1000: bubble 9.00× slower [9.00–9.00]"},
		},
		"rivals under different keys": {
			[]string{runs("A/min=x", 1, 0) + runs("A/max=x", 2, 0)},
			[]string{"A: min=x best", "A: max=x 2.00× slower [2.00–2.00]"},
		},
		"files are not pooled": {
			[]string{runs("A/impl=x", 2, 0), runs("A/impl=x", 1, 0)},
			[]string{"A: x (file1) best", "A: x (file0) 2.00× slower [2.00–2.00]"},
		},
		"a user's package joins the built-ins": {
			[]string{"pkg: a\n" + runs("A/impl=x", 1, 0), "pkg: b\nBenchmarkA/impl=y-2 1 2 ns/op\n"},
			[]string{"A: x best", "A: y 2.00× slower [?]"},
		},
		"machines stay apart": {
			[]string{"cpu: old\n" + runs("A/impl=x", 2, 0), "cpu: new\n" + runs("A/impl=y", 1, 0)},
			[]string{"A (old): x best", "A (new): y best"},
		},
	} {
		var got []string
		for _, c := range reportOn(t, test.texts...).Cases {
			for _, e := range c.Entries {
				got = append(got, c.Name+": "+e.Impl+" "+c.verdict(e))
			}
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestOptions(t *testing.T) {
	const text = "BenchmarkA/impl=x 1 10 ns/op 200 MB/s 64 B/op\nBenchmarkA/impl=my%20y 1 40 ns/op 50 MB/s 0 B/op\nBenchmarkA/impl=z 1 80 ns/op\n"
	for o, want := range map[Options]string{
		{Unit: "MB/s"}: "x best; my y 0.25× [?], slower; z unmeasured; ",
		{Unit: "B/op"}: "my y best; x worse; z unmeasured; ",
		{Base: "my y"}: "x 0.25× [?], best; my y base; z 2.00× [?]; ",
		{By: ByNone}:   "A/impl=x ; A/impl=my%20y ; A/impl=z ; ",
	} {
		got, c := "", reportWith(t, o, text).Cases[0]
		for _, e := range c.Entries {
			got += e.Impl + " " + c.verdict(e) + "; "
		}
		if got != want {
			t.Errorf("%+v gives %q, want %q", o, got, want)
		}
	}
}

func TestSummaryAgainstABase(t *testing.T) {
	text := runs("A/n=1/impl=x", 1, 0) + runs("A/n=2/impl=x", 2, 0) + runs("A/n=1/impl=y", 2, 0) + runs("A/n=2/impl=y", 16, 0)
	want := [][]string{{"x", "0.25×", "2 of 2"}, {"y", "1.00×", "2 of 2"}}
	if diff := cmp.Diff(want, reportWith(t, Options{Base: "y"}, text).Summaries[0].section().table.Rows); diff != "" {
		t.Error(diff)
	}
}

func TestSweep(t *testing.T) {
	var text string
	for _, n := range []float64{1000, 10, 100} {
		text += runs(fmt.Sprintf("A/n=%v/impl=linear", n), 300*n, 0) + runs(fmt.Sprintf("A/n=%v/impl=square", n), n*n, 0)
	}
	sweep := reportOn(t, text).Sweeps[0]
	for i, curve := range sweep.Curves {
		if math.Abs(*curve.Slope-float64(i+1)) > 1e-9 {
			t.Errorf("%s has the slope %v", curve.Impl, *curve.Slope)
		}
	}
	want := []string{"The winner changes from square to linear between n=100 and 1k, near 300."}
	if diff := cmp.Diff(want, sweep.section().remarks); diff != "" {
		t.Error(diff)
	}
}

func TestNoiseChangesNoWinner(t *testing.T) {
	text := runs("A/n=1/impl=x", 100, 0.1) + runs("A/n=1/impl=y", 110, 0.1) + runs("A/n=2/impl=x", 220, 0.1) + runs("A/n=2/impl=y", 200, 0.1)
	if changes := reportOn(t, text).Sweeps[0].Changes; len(changes) > 0 {
		t.Errorf("found %+v", changes)
	}
}

func TestSkippingTheHardCaseFlattersNobody(t *testing.T) {
	text := runs("A/n=1/impl=x", 1, 0) + runs("A/n=2/impl=x", 2, 0) + runs("A/n=3/impl=x", 1e9, 0) +
		runs("A/n=1/impl=y", 2, 0) + runs("A/n=2/impl=y", 4, 0) + "BenchmarkA/n=3/impl=y-2 1 1 too-large\n"
	want := [][]string{{"x", "1.00×", "3 of 3"}, {"y", "2.00×", "2 of 3"}}
	if diff := cmp.Diff(want, reportOn(t, text).Summaries[0].section().table.Rows); diff != "" {
		t.Error(diff)
	}
}
