package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/analysis/benchtext"
	"github.com/foldhex/foldhex/internal/analysis/table"
)

// A section is one block of the formats that people read.
type section struct {
	title   string
	table   table.Table
	remarks []string // each starts with a word of ours, so none starts a Markdown block
}

func (r *Report) writeSections(w io.Writer, render func(section) string) error {
	var blocks []string
	for _, c := range r.Cases {
		blocks = append(blocks, render(c.section()))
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
	out := table.Wrap(s.title)
	if s.table.Fits() || len(s.table.Columns) <= rankColumns {
		out += s.table.Text()
	} else {
		out += s.table.Split(rankColumns)
	}
	for _, remark := range s.remarks {
		out += table.Wrap("  " + remark)
	}
	return out
}

func (s section) markdown() string {
	out := "### " + table.EscapeMarkdown(s.title) + "\n\n" + s.table.Markdown()
	for _, remark := range s.remarks {
		out += "\n" + table.EscapeMarkdown(remark) + "\n"
	}
	return out
}

func (c *Case) section() section {
	t := table.Table{Columns: []table.Column{
		table.Left("impl"), table.Right("time/op"), table.Right("±"), table.Right("n"), table.Left("against the best"),
	}}
	units := c.otherUnits()
	for _, unit := range units {
		t.Columns = append(t.Columns, table.Right(strings.Replace(unit, "sec/", "time/", 1)))
	}
	for _, e := range c.Entries {
		row := []string{e.Impl, "-", "", "", e.verdict()}
		if time := e.Time(); e.Timed() {
			row[1], row[2], row[3] = table.Quantity(time.Value, time.Unit), "?", strconv.Itoa(time.Samples)
			if time.Bounded() {
				row[2] = fmt.Sprintf("%.0f%%", 100*time.Spread())
			}
		}
		for _, unit := range units {
			cell := ""
			if m, ok := e.Metric(unit); ok {
				cell = table.Quantity(m.Value, unit)
			}
			row = append(row, cell)
		}
		t.Add(row...)
	}
	return section{title: c.Name, table: t}
}

func (c *Case) otherUnits() []string {
	var units []string
	for _, e := range c.Entries {
		for _, m := range e.Metrics {
			if m.Unit != benchtext.Time && !slices.Contains(units, m.Unit) {
				units = append(units, m.Unit)
			}
		}
	}
	return units
}

func (e *Entry) verdict() string {
	if e.Status != Tie && e.Status != Slower {
		return string(e.Status)
	}
	interval := "?"
	if e.Ratio.Bounded() {
		interval = table.Factor(*e.Ratio.Low) + "–" + table.Factor(*e.Ratio.High)
	}
	return fmt.Sprintf("%s× %s [%s]", table.Factor(e.Ratio.Value), e.Status, interval)
}

func (s Sweep) section() section {
	t := table.Table{Columns: []table.Column{table.Left("impl"), table.Right("log-log slope"), table.Left(s.Key)}}
	for _, curve := range s.Curves {
		slope, span := "-", table.Count(curve.Points[0].Size)
		if curve.Slope != nil {
			slope = table.Slope(*curve.Slope)
			span += " to " + table.Count(curve.Points[len(curve.Points)-1].Size)
		}
		t.Add(curve.Impl, slope, span)
	}
	var remarks []string
	for _, c := range s.Changes {
		remark := fmt.Sprintf("The winner changes from %s to %s between %s=%s and %s",
			c.From, c.To, s.Key, table.Count(c.Below), table.Count(c.Above))
		if c.Near != nil {
			remark += ", near " + table.Count(*c.Near)
		}
		remarks = append(remarks, remark+".")
	}
	if len(remarks) == 0 && len(s.Curves) > 1 {
		remarks = []string{"The winner does not change."}
	}
	return section{"Scaling of " + s.Name, t, remarks}
}

func (s Summary) section() section {
	t := table.Table{Columns: []table.Column{table.Left("impl"), table.Right("geometric mean"), table.Right("completed")}}
	for _, mean := range s.Means {
		t.Add(mean.Impl, table.Factor(mean.Ratio)+"×", fmt.Sprintf("%d of %d", mean.Completed, s.Cases))
	}
	return section{title: fmt.Sprintf("Summary of %s, over the %d cases that all completed", s.Name, s.Common), table: t}
}
