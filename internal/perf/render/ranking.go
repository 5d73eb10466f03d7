package render

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// A section is one block of the formats that people read.
type section struct {
	title   string
	table   Table
	remarks []string // each starts with a word of ours, so none starts a Markdown block
}

// Ranking writes a ranking. The caller shows its Notes.
func Ranking(w io.Writer, r *compare.Ranking, format Format) error {
	switch format {
	case Text:
		return writeSections(w, r, section.text)
	case Markdown:
		return writeSections(w, r, section.markdown)
	case CSV:
		return writeRankingCSV(w, r)
	case JSON:
		return WriteJSON(w, r)
	}
	return ErrFormat
}

func writeSections(w io.Writer, r *compare.Ranking, format func(section) string) error {
	var blocks []string
	for _, c := range r.Cases {
		blocks = append(blocks, format(caseSection(c, r.Unit)))
		for _, e := range c.Entries {
			if len(e.Costs) > 0 || e.CostNote != "" {
				blocks = append(blocks, format(costSection(e)))
			}
		}
	}
	for _, s := range r.Sweeps {
		blocks = append(blocks, format(sweepSection(s)))
	}
	for _, s := range r.Summaries {
		blocks = append(blocks, format(summarySection(s)))
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

// maxExtraColumns bounds the columns that units or keys add to a table. Without a
// bound, rows that each bring their own would make it grow with their square.
const maxExtraColumns = 32

// rankColumns is the number of columns in a case's table before its other units.
const rankColumns = 5

func (s section) text() string {
	out := Wrap(s.title)
	if s.table.Fits() || len(s.table.Columns) <= rankColumns {
		out += s.table.Text()
	} else {
		out += s.table.Split(rankColumns)
	}
	for _, remark := range s.remarks {
		out += Wrap("  " + remark)
	}
	return out
}

func (s section) markdown() string {
	out := "### " + EscapeMarkdown(s.title) + "\n\n" + s.table.Markdown()
	for _, remark := range s.remarks {
		out += "\n" + EscapeMarkdown(remark) + "\n"
	}
	return out
}

func caseSection(c *compare.Case, unit string) section {
	first, last := "impl", "against the best"
	if c.Unranked {
		first, last = "benchmark", ""
	} else if c.Base != nil {
		last = "against " + c.Base.Impl
	} else if c.Entries[0].Status != compare.Best {
		last = ""
	}
	t := Table{Columns: []Column{
		Left(first), Right(heading(unit)), Right("±"), Right("n"), Left(last),
	}}
	others := unitsOtherThan(c, unit)
	for _, other := range others {
		t.Columns = append(t.Columns, Right(heading(other)))
	}
	for _, e := range c.Entries {
		row := []string{e.Impl, "-", "", "", rankCell(c, e)}
		if score, ok := e.Metric(unit); ok {
			row[1], row[2], row[3] = Quantity(score.Value, unit), spread(score.Estimate), strconv.Itoa(score.Samples)
		}
		for _, other := range others {
			cell := ""
			if m, ok := e.Metric(other); ok {
				cell = Quantity(m.Value, other)
			}
			row = append(row, cell)
		}
		t.Add(row...)
	}
	s := section{title: c.Name, table: t}
	if c.Levelled {
		s.remarks = []string{"The machine drifted between rounds, so each result is the best one times its ratio."}
	}
	return s
}

// factor formats a ratio, which against a base can be far below 1.
func factor(ratio float64) string {
	if 0 < ratio && ratio < 0.0995 {
		return strconv.FormatFloat(ratio, 'g', 2, 64)
	}
	return Factor(ratio)
}

func heading(unit string) string {
	if per, isTime := strings.CutPrefix(unit, "sec/"); isTime {
		return "time/" + per
	}
	return unit
}

func spread(e compare.Estimate) string {
	switch {
	case e.Bounded() && *e.Low == *e.High:
		return "0%"
	case e.Bounded() && e.Value > 0:
		return fmt.Sprintf("%.0f%%", 100*e.Spread())
	}
	return "?"
}

func unitsOtherThan(c *compare.Case, unit string) []string {
	var units []string
	seen := map[string]bool{unit: true}
	for _, e := range c.Entries {
		for _, m := range e.Metrics {
			if !seen[m.Unit] && len(units) < maxExtraColumns {
				seen[m.Unit] = true
				units = append(units, m.Unit)
			}
		}
	}
	return units
}

// rankCell words an entry's rank. Against the best it reads "2.00× slower".
// Otherwise the ratio is a plain quotient, and the rank follows only if it is first.
func rankCell(c *compare.Case, e *compare.Entry) string {
	switch {
	case e.Status == compare.Listed:
		return ""
	case e == c.Base && e.Ratio != nil:
		return "base"
	case e.Ratio == nil || e.Status == compare.Best && c.Base == nil:
		return string(e.Status)
	}
	interval := "?"
	if e.Ratio.Bounded() {
		interval = factor(*e.Ratio.Low) + "–" + factor(*e.Ratio.High)
	}
	value := factor(e.Ratio.Value)
	switch {
	case c.Base == nil && (e.Ratio.Value >= 1 || e.Status == compare.Tie || e.Status == compare.Undecided):
		return fmt.Sprintf("%s× %s [%s]", value, e.Status, interval)
	case c.Base == nil || e.Status == compare.Best:
		return fmt.Sprintf("%s× [%s], %s", value, interval, e.Status)
	}
	return fmt.Sprintf("%s× [%s]", value, interval)
}

func costSection(e *compare.Entry) section {
	s := section{title: "Profile of " + e.Benchmark, table: Table{Columns: []Column{Left("function"), Right("time/op"), Left("where")}}}
	for _, cost := range e.Costs {
		s.table.Add(functionCell(cost.Location), Quantity(cost.Seconds, results.Time), placeCell(cost.Location))
	}
	if e.CostNote != "" {
		s.remarks = []string{"Note: " + e.CostNote}
	}
	return s
}

func sweepSection(s compare.Sweep) section {
	t := Table{Columns: []Column{Left("impl"), Right("log-log slope"), Left(s.Key)}}
	for _, curve := range s.Curves {
		slope, span := "-", Count(curve.Points[0].Size)
		if curve.Slope != nil {
			slope = Slope(*curve.Slope)
			span += " to " + Count(curve.Points[len(curve.Points)-1].Size)
		}
		t.Add(curve.Impl, slope, span)
	}
	var remarks []string
	for _, c := range s.Changes {
		remark := fmt.Sprintf("The winner changes from %s to %s between %s=%s and %s",
			c.From, c.To, s.Key, Count(c.Below), Count(c.Above))
		if c.Near != nil {
			remark += ", near " + Count(*c.Near)
		}
		remarks = append(remarks, remark+".")
	}
	switch {
	case len(s.Contested) > 0:
		remarks = append(remarks, "First place passes between "+list(s.Contested)+" where they are too close to call.")
	case len(remarks) == 0 && len(s.Curves) > 1 && s.Cases[0].Entries[0].Status == compare.Best:
		remarks = []string{"The winner does not change."}
	}
	return section{"Scaling of " + s.Name, t, remarks}
}

func summarySection(s compare.Summary) section {
	t := Table{Columns: []Column{Left("impl"), Right("geometric mean"), Right("completed")}}
	for _, mean := range s.Means {
		t.Add(mean.Impl, factor(mean.Ratio)+"×", fmt.Sprintf("%d of %d", mean.Completed, s.Cases))
	}
	return section{title: fmt.Sprintf("Summary of %s, over the %d cases that all completed", s.Name, s.Common), table: t}
}
