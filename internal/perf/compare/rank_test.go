package compare_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// spaced returns six results around ns, each a share of spread above the one before.
func spaced(name string, ns, spread float64) string {
	var text strings.Builder
	for i := range 6 {
		fmt.Fprintf(&text, "Benchmark%s-2 1 %v ns/op\n", name, ns*(1+spread*(float64(i)-2.5)))
	}
	return text.String()
}

func reportOn(t *testing.T, texts ...string) *compare.Ranking {
	t.Helper()
	return reportWith(t, compare.RankOptions{}, texts...)
}

func reportWith(t *testing.T, o compare.RankOptions, texts ...string) *compare.Ranking {
	t.Helper()
	var files []*results.File
	for i, text := range texts {
		file, err := results.Read(strings.NewReader(text), fmt.Sprint("file", i))
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	r, err := compare.Rank(o, files...)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// ranks returns a line for each entry.
func ranks(r *compare.Ranking) (lines []string) {
	for _, c := range r.Cases {
		for _, e := range c.Entries {
			line := fmt.Sprint(c.Name, ": ", e.Impl, " ", e.Status)
			if e.Ratio != nil && e.Ratio.Bounded() {
				line += fmt.Sprintf(" %.2f [%.2f–%.2f]", e.Ratio.Value, *e.Ratio.Low, *e.Ratio.High)
			} else if e.Ratio != nil && e.Ratio.Value != 1 {
				line += fmt.Sprintf(" %.2f", e.Ratio.Value)
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func expectText(t *testing.T, r *compare.Ranking, want string) {
	t.Helper()
	var out strings.Builder
	if err := render.Ranking(
		&out,
		r,
		render.Text,
	); err != nil ||
		!strings.Contains(strings.Join(strings.Fields(out.String()), " "), want) {
		t.Errorf("%v, and no %q in\n%s", err, want, &out)
	}
}

func TestRanks(t *testing.T) {
	for name, test := range map[string]struct{ texts, want []string }{
		"ties and failures": {
			[]string{spaced("A/impl=echo", 1, 0) + "BenchmarkA/impl=echo-2 1 1 wrong\n" +
				spaced("A/impl=slow", 300, 0) + spaced("A/impl=noisy", 112, 0.1) + spaced("A/impl=fast", 100, 0)},
			[]string{"A: fast best", "A: noisy undecided 1.12 [0.84–1.40]", "A: slow slower 3.00 [3.00–3.00]",
				"A: echo wrong"},
		},
		"a tie": {
			[]string{spaced("A/impl=x", 100, 0.002) + spaced("A/impl=y", 101, 0.002)},
			[]string{"A: x best", "A: y tie 1.01 [1.00–1.02]"},
		},
		"rounds cancel drift": {
			[]string{inRounds("A/impl=x", 100, 200, 300, 400, 500, 600) +
				inRounds("A/impl=y", 110, 220, 330, 440, 550, 660)},
			[]string{"A: x best", "A: y slower 1.10 [1.10–1.10]"},
		},
		"rounds overrule medians": {
			[]string{inRounds("A/impl=x", 10, 10, 10, 10, 10, 90, 90, 90, 90, 90, 90) +
				inRounds("A/impl=y", 20, 20, 20, 20, 20)},
			[]string{"A: x best", "A: y slower 2.00 [2.00–2.00]"},
		},
		"configurations stay apart": {
			[]string{"codec: a\n" + spaced("A/impl=x", 1, 0) + spaced("A/impl=y", 2, 0) + "codec: b\n" +
				spaced("A/impl=x", 9, 0)},
			[]string{"A (codec=a): x best", "A (codec=a): y slower 2.00 [2.00–2.00]", "A (codec=b): x listed"},
		},
		"no impl key": {
			[]string{spaced("Sort/quick/1000", 1, 0) + spaced("Sort/bubble/1000", 9, 0)},
			[]string{"Sort/1000: quick best", "Sort/1000: bubble slower 9.00 [9.00–9.00]"},
		},
		"rivals under different keys": {
			[]string{spaced("A/min=x", 1, 0) + spaced("A/max=x", 2, 0)},
			[]string{"A: min=x best", "A: max=x slower 2.00 [2.00–2.00]"},
		},
		"files are not pooled": {
			[]string{spaced("A/impl=x", 2, 0), spaced("A/impl=x", 1, 0)},
			[]string{"A: x (file1) best", "A: x (file0) slower 2.00 [2.00–2.00]"},
		},
		"a user's package joins the built-ins": {
			[]string{"pkg: a\n" + spaced("A/impl=x", 1, 0), "pkg: b\nBenchmarkA/impl=y-2 1 2 ns/op\n"},
			[]string{"A: x best", "A: y slower 2.00"},
		},
		"machines stay apart": {
			[]string{"cpu: old\n" + spaced("A/impl=x", 2, 0), "cpu: new\n" + spaced("A/impl=y", 1, 0)},
			[]string{"A (old): x listed", "A (new): y listed"},
		},
	} {
		got := ranks(reportOn(t, test.texts...))
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestOptions(t *testing.T) {
	const text = "BenchmarkA/impl=x 1 10 ns/op 200 MB/s 64 B/op\nBenchmarkA/impl=my%20y 1 40 ns/op 50 MB/s 0 B/op\n" +
		"BenchmarkA/impl=z 1 80 ns/op\n"
	for o, want := range map[compare.RankOptions]string{
		{Unit: "MB/s"}: "A: x best; A: my y slower 0.25; A: z unmeasured",
		{Unit: "B/op"}: "A: my y best; A: x worse; A: z unmeasured",
		{Base: "my y"}: "A: x best 0.25; A: my y slower; A: z slower 2.00",
		{By: compare.ByNone}: "Benchmarks: A/impl=x listed; Benchmarks: A/impl=my%20y listed; Benchmarks: A/impl=z " +
			"listed",
	} {
		if got := strings.Join(ranks(reportWith(t, o, text)), "; "); got != want {
			t.Errorf("%+v gives %q, want %q", o, got, want)
		}
	}
}

func TestOnlyUndecidedRivalsStayOpen(t *testing.T) {
	var open []string
	for _, e := range reportOn(t, spaced("A/a", 100, 0.01)+spaced("A/b", 110, 0.1)+spaced("A/c", 300,
		0.01)).Cases[0].Entries {
		if e.Open() {
			open = append(open, e.Impl)
		}
	}
	if diff := cmp.Diff([]string{"a", "b"}, open); diff != "" {
		t.Error(diff)
	}
}

func TestWarnings(t *testing.T) {
	x, y := spaced("Log/plain", 1, 0), spaced("Log/other", 2, 0)
	for want, texts := range map[string][]string{
		"":               {x + y},
		"separate runs":  {x, y},
		"--by .fullname": {x + spaced("Log/acme/quick", 2, 0)},
		"are pooled":     {"date: 1\n" + x + "date: 2\n" + x},
	} {
		if notes := strings.Join(
			reportOn(t, texts...).Notes,
			"\n",
		); !strings.Contains(notes, want) ||
			want == "" && notes != "" {
			t.Errorf("want %q, got %q", want, notes)
		}
	}
}

func TestSummaryAgainstABase(t *testing.T) {
	text := spaced(
		"A/n=1/impl=x",
		1,
		0,
	) + spaced(
		"A/n=2/impl=x",
		2,
		0,
	) + spaced(
		"A/n=1/impl=y",
		2,
		0,
	) + spaced(
		"A/n=2/impl=y",
		16,
		0,
	)
	expectText(t, reportWith(t, compare.RankOptions{Base: "y"}, text), "x 0.25× 2 of 2 y 1.00× 2 of 2")
}

func TestSweep(t *testing.T) {
	var text string
	for _, n := range []float64{1000, 10, 100} {
		text += spaced(
			fmt.Sprintf("A/n=%v/impl=linear", n),
			300*n,
			0,
		) + spaced(
			fmt.Sprintf("A/n=%v/impl=square", n),
			n*n,
			0,
		)
	}
	sweep := reportOn(t, text).Sweeps[0]
	for i, curve := range sweep.Curves {
		if math.Abs(*curve.Slope-float64(i+1)) > 1e-9 {
			t.Errorf("%s has the slope %v", curve.Impl, *curve.Slope)
		}
	}
	expectText(t, reportOn(t, text), "The winner changes from square to linear between n=100 and 1k, near 300.")
}

func TestNoiseChangesNoWinner(t *testing.T) {
	text := spaced(
		"A/n=1/impl=x",
		100,
		0.1,
	) + spaced(
		"A/n=1/impl=y",
		110,
		0.1,
	) + spaced(
		"A/n=2/impl=x",
		220,
		0.1,
	) + spaced(
		"A/n=2/impl=y",
		200,
		0.1,
	)
	if changes := reportOn(t, text).Sweeps[0].Changes; len(changes) > 0 {
		t.Errorf("found %+v", changes)
	}
}

func TestSkippingTheHardCaseFlattersNobody(t *testing.T) {
	text := spaced("A/n=1/impl=x", 1, 0) + spaced("A/n=2/impl=x", 2, 0) + spaced("A/n=3/impl=x", 1e9, 0) +
		spaced("A/n=1/impl=y", 2, 0) + spaced("A/n=2/impl=y", 4, 0) + "BenchmarkA/n=3/impl=y-2 1 1 too-large\n"
	expectText(t, reportOn(t, text), "x 1.00× 3 of 3 y 2.00× 2 of 3")
}

// The median of auto is the lower one, but axial is ahead in most rounds.
func TestTimesAgreeWithRatios(t *testing.T) {
	r := reportOn(
		t,
		inRounds("A/impl=axial", 10, 10, 10, 22, 22, 30, 30)+inRounds("A/impl=auto", 12, 12, 12, 18, 26, 36, 36),
	)
	expectText(t, r, "axial 22.00 ns")
	best, second := r.Cases[0].Entries[0], r.Cases[0].Entries[1]
	if got := second.Time().Value / best.Time().Value; got <= 1 || math.Abs(got-second.Ratio.Value) > 1e-9 {
		t.Errorf("the times differ by %v, and the ratio is %v", got, second.Ratio.Value)
	}
	expectText(t, r, "The machine drifted")
}

func TestSweepAgreesWithItsCases(t *testing.T) {
	size := func(n int, x, y float64) string {
		return spaced(fmt.Sprint("A/n=", n, "/x"), x, 0.1) + spaced(fmt.Sprint("A/n=", n, "/y"), y, 0.1)
	}
	for want, text := range map[string]string{
		"The winner does not change":      size(1, 100, 300) + size(2, 100, 110),
		"First place passes between x, y": size(1, 100, 300) + size(2, 110, 100),
		"changes from x to y between n=1 and 4, ": size(1, 100, 300) + size(2, 100, 110) + size(3, 110, 100) +
			size(4, 300, 100),
	} {
		expectText(t, reportOn(t, text), want)
	}
}
