package render

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/results"
)

const (
	formula = "=SUM(A1,A2)"
	markup  = `<b>|*x*&[y]"`
)

// runs returns six results around ns, each a share of spread above the one before.
func runs(name string, ns, spread float64) (text string) {
	for i := range 6 {
		text += fmt.Sprintf("Benchmark%s-2 1 %v ns/op\n", name, ns*(1+spread*(float64(i)-2.5)))
	}
	return text
}

func read(t *testing.T, text string) *results.File {
	t.Helper()
	file, err := results.Read(strings.NewReader(text), "in")
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func rank(t *testing.T, text string) *compare.Ranking {
	t.Helper()
	r, err := compare.Rank(compare.RankOptions{}, read(t, text))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// awkward has names that mean something in each format, one too long for a line, and many units.
func awkward(t *testing.T) *compare.Ranking {
	var text string
	for _, impl := range []string{formula, markup, "\x1b[2J", strings.Repeat("界", 90)} {
		text += runs("A/n=1/impl="+impl, 100, 0.01) + runs("A/n=10/impl="+impl, 1000, 0.01)
	}
	return rank(
		t,
		text+"BenchmarkB-2 1 1 ns/op 5 MB/s 7 B/op 1 allocs/op 2 a-very-long-unit/op 3 another-very-long-unit/op 4 "+
			"and-one-more/op\n",
	)
}

func written(t *testing.T, format Format) string {
	t.Helper()
	var out strings.Builder
	if err := Ranking(&out, awkward(t), format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTextFits(t *testing.T) {
	text := written(t, Text)
	for line := range strings.Lines(text) {
		if uniseg.StringWidth(line) > 100 || strings.Contains(line, "\x1b") {
			t.Errorf("too wide or not plain: %q", line)
		}
	}
	if strings.Count(text, "界")%90 != 0 || !strings.Contains(text, "and-one-more/op") {
		t.Errorf("something was cut off:\n%s", text)
	}
}

func TestMarkdownKeepsNames(t *testing.T) {
	if text := written(t, Markdown); !strings.Contains(text, `| \<b\>\|\*x\*\&\[y\]" |`) {
		t.Error(text)
	}
}

func TestCSVHasNoFormula(t *testing.T) {
	rows, err := csv.NewReader(strings.NewReader(written(t, CSV))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		"in",
		"A/n=1/impl=" + formula + "-2",
		"A/n=1",
		"'" + formula,
		"best",
		"sec/op",
		"6",
		"1e-07",
		"9.75e-08",
		"1.025e-07",
		"1",
		"",
		"",
		"1",
	}
	if !slices.Equal(rows[1], want) {
		t.Errorf("got  %q\nwant %q", rows[1], want)
	}
}

func TestOutputGrowsLinearly(t *testing.T) {
	for _, line := range []string{"BenchmarkA/k%d=x/impl=a 1 1 ns/op\n", "BenchmarkA/i%[1]d 1 1 ns/op 1 u%[1]d/op\n"} {
		for _, format := range Formats() {
			var sizes [2]int
			for i := range sizes {
				var text, out strings.Builder
				for n := range 200 << i {
					fmt.Fprintf(&text, line, 1000+n)
				}
				if err := Ranking(&out, rank(t, text.String()), Format(format)); err != nil {
					t.Fatal(err)
				}
				sizes[i] = out.Len()
			}
			if sizes[1] > 21*sizes[0]/10 {
				t.Errorf("%s of %q grows from %d to %d bytes", format, line, sizes[0], sizes[1])
			}
		}
	}
}

func TestCostsFollowTheirCase(t *testing.T) {
	r := rank(t, runs("A/x", 100, 0)+runs("A/y", 200, 0))
	r.Cases[0].Entries[1].Costs = []compare.Cost{
		{Location: compare.Location{Function: "a.b/c.f", File: "f.go", Line: 3}, Seconds: 15e-8},
	}
	const want = "  c.f       150.0 ns    75%  f.go:3\n  the rest  50.00 ns    25%\n  total     200.0 ns   100%\n"
	var out strings.Builder
	if err := Ranking(&out, r, Text); err != nil || !strings.HasSuffix(out.String(), want) {
		t.Error(err, out.String())
	}
}

func TestJSONKeepsNames(t *testing.T) {
	var got struct {
		Cases []struct {
			Entries []struct{ Impl, Status string }
		}
	}
	if err := json.Unmarshal([]byte(written(t, JSON)), &got); err != nil {
		t.Fatal(err)
	}
	if e := got.Cases[0].Entries[1]; e.Impl != markup || e.Status != "undecided" {
		t.Errorf("got %+v", e)
	}
}

func TestPlotKeepsNames(t *testing.T) {
	var svg strings.Builder
	if err := Plot(&svg, awkward(t)); err != nil {
		t.Fatal(err)
	}
	var picture struct {
		Labels []string `xml:"g>text"`
	}
	if err := xml.Unmarshal([]byte(svg.String()), &picture); err != nil {
		t.Fatal(err)
	}
	if !slices.Contains(picture.Labels, markup) || !slices.Contains(picture.Labels, "1 µs") {
		t.Errorf("the labels are %q", picture.Labels)
	}
}
