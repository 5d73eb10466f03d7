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
	commits  int
	a, b     steps   // These are the benchmarks A and B.
	broken   []int   // These commits do not build.
	failing  []int   // A fails at these commits.
	doubted  int     // Nothing accounts for a comparison with a commit before this one.
	sparse   bool    // A commit without a step is not reached.
	noise    float64 // This is the standard deviation of a sample's logarithm.
	cancelAt int     // This is the number of the comparison that is interrupted.

	random          *rand.Rand
	asked, measured int // They count comparisons.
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

func (h *history) Compare(_ context.Context, r Request) (*compare.Comparison, error) {
	from, to := number(r.Old), number(r.New)
	if slices.Contains(h.broken, from) || slices.Contains(h.broken, to) {
		return nil, &BrokenError{errors.New("it does not build")}
	}
	if h.asked++; h.asked == h.cancelAt {
		return nil, context.Canceled
	}
	var unreached []results.Name
	texts := [2]string{"pkg: p\n", "pkg: p\n"}
	for i, changes := range []steps{h.a, h.b} {
		name := "AB"[i : i+1]
		switch {
		case r.Benchmarks != nil && !slices.Contains(r.Benchmarks, Benchmark{"p", name}):
		case h.sparse && changes.upTo(from) == changes.upTo(to):
			unreached = append(unreached, results.Name{Package: "p", Name: name})
		default:
			texts[0] += h.samples(name, from, changes, r.Patient)
			texts[1] += h.samples(name, to, changes, r.Patient)
		}
	}
	c, err := compareTexts(texts)
	if err != nil {
		return nil, err
	}
	if c.Unreached = unreached; from < h.doubted {
		c.Unaccounted = []results.Doubt{{Package: "p", Reason: "git ignores made.go"}}
	}
	if len(c.Rows) > 0 {
		h.measured++
	}
	for _, row := range c.Rows {
		if r.Explain {
			work := compare.Location{Function: "p.Work", File: "work.go", Line: 3}
			row.Causes = []compare.Cause{{Location: work, Old: 1e-6, New: 2e-6}}
		}
	}
	return c, nil
}

func (h *history) samples(name string, commit int, changes steps, patient bool) (text string) {
	if name == "A" && slices.Contains(h.failing, commit) {
		return "BenchmarkA 1 1 crashed\n"
	}
	for range map[bool]int{false: 10, true: 40}[patient] {
		noise := math.Exp(h.noise * h.random.NormFloat64())
		text += fmt.Sprintf("Benchmark%s 1 %f ns/op\n", name, 1000*changes.upTo(commit)*noise)
	}
	return text
}

func compareTexts(texts [2]string) (*compare.Comparison, error) {
	if !strings.Contains(texts[0], "Benchmark") {
		return &compare.Comparison{}, nil
	}
	before, errBefore := results.Read(strings.NewReader(texts[0]), "old")
	after, errAfter := results.Read(strings.NewReader(texts[1]), "new")
	if err := errors.Join(errBefore, errAfter); err != nil {
		return nil, err
	}
	return compare.Compare(before, after, compare.Options{}), nil
}

func (h *history) search(t *testing.T, seed uint64) (*Report, error) {
	t.Helper()
	h.random = rand.New(rand.NewPCG(seed, 1))
	var line []checkout.Revision
	for i := range h.commits + 1 {
		line = append(line, checkout.Revision{Commit: fmt.Sprintf("%07d%033d", i, 0),
			Subject: fmt.Sprintf("=Change @%d", i)})
	}
	return Search(t.Context(), line, h, func(string) {})
}

func (r *Report) steps() (steps []Range) {
	for _, c := range r.Culprits {
		steps = append(steps, c.step)
	}
	return steps
}

func spans(ranges []Range) string {
	var list []string
	for _, r := range ranges {
		list = append(list, fmt.Sprintf("%d..%d", number(r.base), number(r.last)))
	}
	return strings.Join(list, " ")
}

func drift(to int, factor float64) steps {
	s := steps{}
	for i := 1; i <= to; i++ {
		s[i] = factor
	}
	return s
}

func TestHistories(t *testing.T) {
	driftAndStep := drift(20, 1.01)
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
		"fails on the way":      {history{a: steps{33: 1.25}, failing: []int{29, 30, 31, 45}}, Found, "32..33"},
		"fails at the end":      {history{failing: []int{60}}, Inconclusive, ""},
		"fails at the start":    {history{failing: []int{0}}, Inconclusive, ""},
		"doubted":               {history{doubted: 60}, Inconclusive, ""},
		"doubted and unreached": {history{doubted: 60, sparse: true}, Inconclusive, ""},
		"doubted, with a step":  {history{a: steps{40: 1.25}, doubted: 60}, Found, "39..40"},
		"doubted drift":         {history{a: drift(60, 1.002), doubted: 60}, Inconclusive, ""},
		"one reached":           {history{a: steps{9: 1.25, 51: 1.25}, sparse: true}, Found, "8..9 50..51"},
		"drift":                 {history{a: drift(60, 1.005)}, Drift, ""},
		"drift and step":        {history{a: driftAndStep}, Found, "44..45"},
		"no worse":              {history{a: steps{5: 1.01}}, NotWorse, ""},
		"better":                {history{a: steps{5: 0.5}}, NotWorse, ""},
		"not reached":           {history{sparse: true}, NotWorse, ""},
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
		rightDrift := (len(r.Drifts) > 0) == strings.HasPrefix(name, "drift")
		if r.Outcome != c.outcome || spans(r.steps()) != c.culprits || !rightDrift {
			t.Errorf("%s: got\n%s", name, r.text())
		}
		for _, culprit := range r.Culprits {
			if culprit.Results[0].Causes == nil {
				t.Errorf("%s: %s has no causes", name, culprit.Commit)
			}
		}
	}
}

func TestTwoStepsInNoise(t *testing.T) {
	const trials = 40
	random, right := rand.New(rand.NewPCG(1, 2)), 0
	comparisons := 0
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
		want := fmt.Sprintf("%d..%d %d..%d", at[0], at[0]+1, at[1], at[1]+1)
		if err == nil && spans(r.steps()) == want && len(r.Drifts) == 0 {
			right++
		}
		comparisons += h.asked
	}
	if right < trials-1 || comparisons > 17*trials {
		t.Errorf("%d of %d searches were right, with %v comparisons", right, trials, comparisons)
	}
}

func TestUnreachedRangesAreNotAskedAboutTwice(t *testing.T) {
	// The step is the last commit, so that every left half is unreached, and then so are all of them together.
	h := history{commits: 64, a: steps{64: 1.25}, sparse: true, noise: 0.005}
	if r, err := h.search(t, 1); err != nil || spans(r.steps()) != "63..64" || h.asked != 8 || h.measured != 2 {
		t.Errorf("got %v after %d comparisons, of which %d measured", err, h.asked, h.measured)
	}
}

func TestDoubtClearsNoRange(t *testing.T) {
	h := history{commits: 60, a: steps{40: 1.25}, doubted: 10, noise: 0.005}
	r, err := h.search(t, 1)
	if err != nil || spans(r.Undecided) != "0..60 0..39" || !strings.Contains(r.text(), "git ignores made.go") {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestDriftShowsItsLargestStep(t *testing.T) {
	for at := 1; at <= 20; at++ {
		h := history{commits: 20, a: drift(20, 1.0007), noise: 0.002}
		h.a[at] = 1.044
		r, err := h.search(t, 1)
		if err != nil || r.Outcome != Drift || spans(r.Drifts[0].Steps[:1]) != fmt.Sprintf("%d..%d", at-1, at) {
			t.Fatalf("step at %d: %v\n%s", at, err, r.text())
		}
		if want := fmt.Sprintf("Part of the drift: %07d =Change", at); !strings.Contains(r.text(), want) {
			t.Errorf("want %q in\n%s", want, r.text())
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
			holds := func(r Range) bool { return r.from < step && step <= r.to }
			if !errors.Is(err, context.Canceled) || r.Outcome != Interrupted ||
				!slices.ContainsFunc(slices.Concat(r.steps(), r.Left), holds) {
				t.Fatalf("comparison %d: %v\n%s", at, err, r.text())
			}
		}
		if at == 4 && !strings.Contains(r.text(), "Left to search: --good 0000000 --bad 0000015 (15 commits)") {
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
		render.Text: {"\n0000002 =Change @2\n", "One of 2 commits", "  0000006 =Change @6\n", "p.Work",
			"work.go:3", "Found 2 steps"},
		render.Markdown: {"### Found 2 steps", "### 0000002 ", "`@2`", "| A | sec/op | +", "p.Work"},
		render.CSV:      {"\nculprit,0000001", ",'=Change @2,1,p,A,sec/op,"},
	} {
		out.Reset()
		if err := r.Write(&out, format); err != nil ||
			slices.ContainsFunc(want, func(s string) bool { return !strings.Contains(out.String(), s) }) {
			t.Errorf("%v; want %q in\n%s", err, want, &out)
		}
	}

	out.Reset()
	var got struct{ Culprits []Culprit }
	if err := errors.Join(r.Write(&out, render.JSON), json.Unmarshal([]byte(out.String()), &got)); err != nil ||
		len(got.Culprits) != 2 {
		t.Fatalf("%v\n%s", err, &out)
	}
	first, second := got.Culprits[0], got.Culprits[1]
	isNamed := len(first.Commit) == 40 && first.Subject == "=Change @2" && len(first.Causes) == 1
	isAlone := first.Candidates != nil && len(first.Candidates) == 0
	isHidden := len(second.Candidates) == 2 && second.Candidates[1] == second.Commit
	if !isNamed || !isAlone || !isHidden || *first.Low > 50 || *first.High < 50 {
		t.Errorf("got %s", &out)
	}
}
