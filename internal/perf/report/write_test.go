package report

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"github.com/foldhex/foldhex/internal/perf/render"
)

const (
	formula = "=SUM(A1,A2)"
	markup  = `<b>|*x*&[y]"`
)

// awkward has names that mean something in each format, one too long for a line, and many units.
func awkward(t *testing.T) *Report {
	var text string
	for _, impl := range []string{formula, markup, "\x1b[2J", strings.Repeat("界", 90)} {
		text += runs("A/n=1/impl="+impl, 100, 0.01) + runs("A/n=10/impl="+impl, 1000, 0.01)
	}
	return reportOn(t, text+"BenchmarkB-2 1 1 ns/op 5 MB/s 7 B/op 1 allocs/op 2 a-very-long-unit/op 3 another-very-long-unit/op 4 and-one-more/op\n")
}

func written(t *testing.T, format render.Format) string {
	t.Helper()
	var out strings.Builder
	if err := awkward(t).Write(&out, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTextFits(t *testing.T) {
	text := written(t, render.Text)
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
	if text := written(t, render.Markdown); !strings.Contains(text, `| \<b\>\|\*x\*\&\[y\]" |`) {
		t.Error(text)
	}
}

func TestCSVHasNoFormula(t *testing.T) {
	rows, err := csv.NewReader(strings.NewReader(written(t, render.CSV))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"file0", "A/n=1/impl=" + formula + "-2", "A/n=1", "'" + formula, "best", "sec/op", "6", "1e-07", "9.75e-08", "1.025e-07", "1", "", "", "1"}
	if !slices.Equal(rows[1], want) {
		t.Errorf("got  %q\nwant %q", rows[1], want)
	}
}

func TestJSONKeepsNames(t *testing.T) {
	var got struct {
		Cases []struct {
			Entries []struct{ Impl, Status string }
		}
	}
	if err := json.Unmarshal([]byte(written(t, render.JSON)), &got); err != nil {
		t.Fatal(err)
	}
	if e := got.Cases[0].Entries[1]; e.Impl != markup || e.Status != "tie" {
		t.Errorf("got %+v", e)
	}
}

func TestPlotKeepsNames(t *testing.T) {
	var svg strings.Builder
	if err := awkward(t).Plot(&svg); err != nil {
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
