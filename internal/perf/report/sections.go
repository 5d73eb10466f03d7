package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/stats"
)

// A section is one block of the formats that people read.
type section struct {
	title   string
	table   render.Table
	remarks []string // each starts with a word of ours, so none starts a Markdown block
}

func (r *Report) writeSections(w io.Writer, render func(section) string) error {
	var blocks []string
	for _, c := range r.Cases {
		blocks = append(blocks, render(c.section(r.Unit)))
	}
	for _, s := range r.Sweeps {
		blocks = append(blocks, render(s.section()))
	}
	for _, s := range r.Summaries {
		blocks = append(blocks, render(s.section()))
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

// rankColumns is the number of columns in a case's table before its other units.
const rankColumns = 5

func (s section) text() string {
	out := render.Wrap(s.title)
	if s.table.Fits() || len(s.table.Columns) <= rankColumns {
		out += s.table.Text()
	} else {
		out += s.table.Split(rankColumns)
	}
	for _, remark := range s.remarks {
		out += render.Wrap("  " + remark)
	}
	return out
}

func (s section) markdown() string {
	out := "### " + render.EscapeMarkdown(s.title) + "\n\n" + s.table.Markdown()
	for _, remark := range s.remarks {
		out += "\n" + render.EscapeMarkdown(remark) + "\n"
	}
	return out
}

func (c *Case) section(unit string) section {
	first, last := "impl", "against the best"
	if c.unranked {
		first, last = "benchmark", ""
	} else if c.base != nil {
		last = "against " + c.base.Impl
	}
	t := render.Table{Columns: []render.Column{
		render.Left(first), render.Right(heading(unit)), render.Right("±"), render.Right("n"), render.Left(last),
	}}
	others := c.unitsOtherThan(unit)
	for _, other := range others {
		t.Columns = append(t.Columns, render.Right(heading(other)))
	}
	for _, e := range c.Entries {
		row := []string{e.Impl, "-", "", "", c.verdict(e)}
		if e.score.Samples > 0 {
			row[1], row[2], row[3] = render.Quantity(e.score.Value, unit), spread(e.score.Estimate), strconv.Itoa(e.score.Samples)
		}
		for _, other := range others {
			cell := ""
			if m, ok := e.Metric(other); ok {
				cell = render.Quantity(m.Value, other)
			}
			row = append(row, cell)
		}
		t.Add(row...)
	}
	return section{title: c.Name, table: t}
}

// factor formats a ratio, which against a base can be far below 1.
func factor(ratio float64) string {
	if 0 < ratio && ratio < 0.0995 {
		return strconv.FormatFloat(ratio, 'g', 2, 64)
	}
	return render.Factor(ratio)
}

func heading(unit string) string {
	if per, isTime := strings.CutPrefix(unit, "sec/"); isTime {
		return "time/" + per
	}
	return unit
}

func spread(e stats.Estimate) string {
	switch {
	case e.Bounded() && *e.Low == *e.High:
		return "0%"
	case e.Bounded() && e.Value > 0:
		return fmt.Sprintf("%.0f%%", 100*e.Spread())
	}
	return "?"
}

func (c *Case) unitsOtherThan(unit string) []string {
	var units []string
	seen := map[string]bool{unit: true}
	for _, e := range c.Entries {
		for _, m := range e.Metrics {
			if !seen[m.Unit] {
				seen[m.Unit] = true
				units = append(units, m.Unit)
			}
		}
	}
	return units
}

// verdict words an entry's rank. Against the best it reads "2.00× slower".
// Otherwise the ratio is a plain quotient, and the rank follows only if it is first.
func (c *Case) verdict(e *Entry) string {
	switch {
	case e.Status == Listed:
		return ""
	case e == c.base && e.Ratio != nil:
		return "base"
	case e.Ratio == nil || e.Status == Best && c.base == nil:
		return string(e.Status)
	}
	interval := "?"
	if e.Ratio.Bounded() {
		interval = factor(*e.Ratio.Low) + "–" + factor(*e.Ratio.High)
	}
	value := factor(e.Ratio.Value)
	switch {
	case c.base == nil && (e.Ratio.Value >= 1 || e.Status == Tie):
		return fmt.Sprintf("%s× %s [%s]", value, e.Status, interval)
	case c.base == nil || e.Status == Best:
		return fmt.Sprintf("%s× [%s], %s", value, interval, e.Status)
	}
	return fmt.Sprintf("%s× [%s]", value, interval)
}

func (s Sweep) section() section {
	t := render.Table{Columns: []render.Column{render.Left("impl"), render.Right("log-log slope"), render.Left(s.Key)}}
	for _, curve := range s.Curves {
		slope, span := "-", render.Count(curve.Points[0].Size)
		if curve.Slope != nil {
			slope = render.Slope(*curve.Slope)
			span += " to " + render.Count(curve.Points[len(curve.Points)-1].Size)
		}
		t.Add(curve.Impl, slope, span)
	}
	var remarks []string
	for _, c := range s.Changes {
		remark := fmt.Sprintf("The winner changes from %s to %s between %s=%s and %s",
			c.From, c.To, s.Key, render.Count(c.Below), render.Count(c.Above))
		if c.Near != nil {
			remark += ", near " + render.Count(*c.Near)
		}
		remarks = append(remarks, remark+".")
	}
	if len(remarks) == 0 && len(s.Curves) > 1 {
		remarks = []string{"The winner does not change."}
	}
	return section{"Scaling of " + s.Name, t, remarks}
}

func (s Summary) section() section {
	t := render.Table{Columns: []render.Column{render.Left("impl"), render.Right("geometric mean"), render.Right("completed")}}
	for _, mean := range s.Means {
		t.Add(mean.Impl, factor(mean.Ratio)+"×", fmt.Sprintf("%d of %d", mean.Completed, s.Cases))
	}
	return section{title: fmt.Sprintf("Summary of %s, over the %d cases that all completed", s.Name, s.Common), table: t}
}
