package bisect

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/foldhex/foldhex/internal/perf/checkout"
	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// steps gives the factor by which each commit changes a benchmark's time.
type steps map[int]float64

// A history is a made-up line of commits, numbered from the good end.
type history struct {
	commits    int
	a, b       steps // are the benchmarks A and B
	longOnly   steps // change A, but not in quick runs
	broken     []int
	sparse     bool    // A commit without a step has its parent's binary.
	noise      float64 // is the standard deviation of a sample's logarithm
	cancelAt   int     // is the number of the comparison that is interrupted
	random     *rand.Rand
	comparison [3]int // counts them by effort
}

func number(commit checkout.Revision) int {
	n, _ := strconv.Atoi(commit.Commit[:7])
	return n
}

func (s steps) upTo(commit int) float64 {
	product := 1.0
	for i := range commit + 1 {
		if factor, ok := s[i]; ok {
			product *= factor
		}
	}
	return product
}

func (h *history) Unchanged(_ context.Context, r Request) (bool, error) {
	from, to := number(r.Old), number(r.New)
	if slices.Contains(h.broken, from) || slices.Contains(h.broken, to) {
		return false, &BrokenError{errors.New("it does not build")}
	}
	return h.sparse && h.a.upTo(from) == h.a.upTo(to), nil
}

func (h *history) Compare(ctx context.Context, r Request) (*compare.Comparison, error) {
	if same, err := h.Unchanged(ctx, r); same || err != nil {
		return &compare.Comparison{UnchangedPackages: []string{"p"}}, err
	}
	if h.comparison[r.Effort]++; h.comparison[Quick]+h.comparison[Ordinary]+h.comparison[Patient] == h.cancelAt {
		return nil, context.Canceled
	}
	var files [2]*results.File
	for side, commit := range []int{number(r.Old), number(r.New)} {
		text := "pkg: p\n"
		for i, value := range []float64{h.a.upTo(commit), h.b.upTo(commit)} {
			name := "AB"[i : i+1]
			if i == 0 && r.Effort != Quick {
				value *= h.longOnly.upTo(commit)
			}
			for range [...]int{8, 10, 40}[r.Effort] {
				if r.Benchmarks == nil || slices.Contains(r.Benchmarks, Benchmark{"p", name}) {
					text += fmt.Sprintf("Benchmark%s 1 %f ns/op\n", name, 1000*value*math.Exp(h.noise*h.random.NormFloat64()))
				}
			}
		}
		var err error
		if files[side], err = results.Read(strings.NewReader(text), "made up"); err != nil {
			return nil, err
		}
	}
	c := compare.Compare(files[0], files[1], compare.Options{})
	if r.Explain {
		c.Rows[0].Causes = []compare.Cause{{Location: compare.Location{Function: "p.Work", File: "work.go", Line: 3}, Old: 1e-6, New: 2e-6}}
	}
	return c, nil
}

func (h *history) search(t *testing.T, seed uint64) (*Report, error) {
	t.Helper()
	h.random, h.comparison = rand.New(rand.NewPCG(seed, 1)), [3]int{}
	var line []checkout.Revision
	for i := range h.commits + 1 {
		line = append(line, checkout.Revision{Commit: fmt.Sprintf("%07d%033d", i, 0), Subject: fmt.Sprintf("=Change @%d", i)})
	}
	return Search(t.Context(), line, h, Options{Note: func(string) {}})
}

func spans(ranges []Range) string {
	var list []string
	for _, r := range ranges {
		list = append(list, fmt.Sprintf("%d..%d", number(r.Base), number(r.Last())))
	}
	return strings.Join(list, " ")
}

func drift(from, to int, factor float64) steps {
	s := steps{}
	for i := from; i <= to; i++ {
		s[i] = factor
	}
	return s
}

func TestHistories(t *testing.T) {
	driftAndStep := drift(1, 20, 1.01)
	driftAndStep[45] = 1.3
	for name, c := range map[string]struct {
		history
		outcome  Outcome
		culprits string
	}{
		"first and last":        {history{a: steps{1: 1.25, 60: 1.25}}, Found, "0..1 59..60"},
		"neighbours":            {history{a: steps{30: 1.25, 31: 2, 32: 1.1}}, Found, "29..30 30..31 31..32"},
		"a gain between":        {history{a: steps{10: 1.5, 25: 0.8, 50: 1.5}}, Found, "9..10 49..50"},
		"two benchmarks":        {history{a: steps{40: 1.5}, b: steps{7: 1.2, 40: 1.2}}, Found, "6..7 39..40"},
		"stepped over":          {history{a: steps{33: 1.25}, broken: []int{29, 30, 31, 45}}, Found, "32..33"},
		"hidden":                {history{a: steps{30: 1.25}, broken: []int{29, 30, 31}}, Found, "28..32"},
		"only in long runs":     {history{longOnly: steps{17: 1.5}}, Found, "16..17"},
		"partly in long runs":   {history{a: steps{50: 1.25}, longOnly: steps{17: 1.25}}, Found, "16..17 49..50"},
		"only in quick runs":    {history{a: steps{10: 1.5, 50: 1.25}, longOnly: steps{10: 1 / 1.5}}, Found, "49..50"},
		"drift":                 {history{a: drift(1, 60, 1.005)}, Drift, ""},
		"drift and step":        {history{a: driftAndStep}, Found, "44..45"},
		"no worse":              {history{a: steps{5: 1.01}}, NotWorse, ""},
		"better":                {history{a: steps{5: 0.5}}, NotWorse, ""},
		"same binary":           {history{sparse: true}, NotWorse, ""},
		"too noisy":             {history{a: steps{5: 1.1}, noise: 1}, Inconclusive, ""},
		"more time is enough":   {history{a: steps{22: 1.25}, noise: 0.12}, Found, "21..22"},
		"one commit in all":     {history{commits: 1, a: steps{1: 1.25}}, Found, "0..1"},
		"nothing between built": {history{commits: 3, a: steps{1: 1.25}, broken: []int{1, 2}}, Found, "0..3"},
	} {
		if c.commits == 0 {
			c.commits = 60
		}
		c.noise = max(c.noise, 0.005)
		r, err := c.search(t, 1)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if r.Outcome() != c.outcome || spans(r.Culprits) != c.culprits || (len(r.Drifts) > 0) != strings.HasPrefix(name, "drift") {
			t.Errorf("%s: got\n%s", name, r.text())
		}
	}
}

func TestTwoStepsInNoise(t *testing.T) {
	const trials = 40
	random, right := rand.New(rand.NewPCG(1, 2)), 0
	var comparisons [3]int
	for seed := range uint64(trials) {
		at := random.Perm(59)
		slices.Sort(at[:2])
		h := history{commits: 60, a: steps{at[0] + 1: 1.25, at[1] + 1: 1.25}, noise: 0.02}
		for _, commit := range at[2:10] {
			if commit+1 != at[0] && commit+1 != at[1] {
				h.broken = append(h.broken, commit+1)
			}
		}
		r, err := h.search(t, seed)
		if want := fmt.Sprintf("%d..%d %d..%d", at[0], at[0]+1, at[1], at[1]+1); err == nil && spans(r.Culprits) == want && len(r.Drifts) == 0 {
			right++
		}
		for effort, n := range h.comparison {
			comparisons[effort] += n
		}
	}
	if right < trials-1 || comparisons[Quick] > 17*trials || comparisons[Ordinary]+comparisons[Patient] > 4*trials {
		t.Errorf("%d of %d searches were right, with %v comparisons", right, trials, comparisons)
	}
}

func TestSameBinariesCostNoMeasuring(t *testing.T) {
	for at := 1; at <= 60; at++ {
		h := history{commits: 60, a: steps{at: 1.25}, sparse: true, noise: 0.005}
		// The ends are compared in both lengths, and the culprit with its parent.
		if r, err := h.search(t, 1); err != nil || number(r.Culprits[0].Last()) != at || h.comparison != [3]int{1, 2, 0} {
			t.Fatalf("step at %d: %v after %v comparisons", at, err, h.comparison)
		}
	}
}

func TestInterruptionLeavesNoStepOut(t *testing.T) {
	for at := 2; ; at++ {
		h := history{commits: 60, a: steps{12: 1.25, 47: 1.25}, noise: 0.005, cancelAt: at}
		r, err := h.search(t, 1)
		if err == nil {
			break
		}
		for step := range h.a {
			holds := func(r Range) bool { return r.span.from < step && step <= r.span.to }
			if !errors.Is(err, context.Canceled) || r.Outcome() != Interrupted || !slices.ContainsFunc(slices.Concat(r.Culprits, r.Left), holds) {
				t.Fatalf("comparison %d: %v\n%s", at, err, r.text())
			}
		}
		if at == 5 && !strings.Contains(r.text(), "Left to search: --good 0000000 --bad 0000015 (15 commits)") {
			t.Errorf("got\n%s", r.text())
		}
	}
}

func TestEndsThatCannotBeCompared(t *testing.T) {
	for _, h := range []history{{commits: 0}, {commits: 5, broken: []int{0}}} {
		if r, err := h.search(t, 1); r != nil || err == nil {
			t.Errorf("got %v, %v", r, err)
		}
	}
}

func TestFormats(t *testing.T) {
	h := history{commits: 9, a: steps{2: 1.5, 7: 2}, broken: []int{6}, noise: 0.001}
	r, err := h.search(t, 1)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	for format, want := range map[render.Format][]string{
		render.Text:     {"\n0000002 =Change @2\n", "One of 2 commits", "  0000006 =Change @6\n", "p.Work", "work.go:3", "Found 2 steps"},
		render.Markdown: {"**Found 2 steps", "#### 0000002 ", "`@2`", "| A | sec/op | +", "p.Work"},
		render.CSV:      {"\nculprit,0000001", ",'=Change @2,1,p,A,sec/op,"},
	} {
		out.Reset()
		if err := r.Write(&out, format); err != nil || slices.ContainsFunc(want, func(s string) bool { return !strings.Contains(out.String(), s) }) {
			t.Errorf("%v; want %q in\n%s", err, want, &out)
		}
	}

	out.Reset()
	var got struct{ Culprits []jsonCulprit }
	if err := errors.Join(r.Write(&out, render.JSON), json.Unmarshal([]byte(out.String()), &got)); err != nil || len(got.Culprits) != 2 {
		t.Fatalf("%v\n%s", err, &out)
	}
	first, second := got.Culprits[0], got.Culprits[1]
	if len(first.Commit) != 40 || first.Subject != "=Change @2" || first.Candidates == nil || len(first.Candidates) > 0 ||
		*first.Low > 50 || *first.High < 50 || len(first.Causes) != 1 || len(second.Candidates) != 2 || second.Candidates[1] != second.Commit {
		t.Errorf("got %s", &out)
	}
}
