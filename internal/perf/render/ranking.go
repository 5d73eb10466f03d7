package render

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/draw/chart"
	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// Ranking writes a ranking. The caller shows its Notes.
func Ranking(w io.Writer, r *compare.Ranking, format Format) error {
	var blocks []Block
	for _, c := range r.Cases {
		blocks = append(blocks, caseBlock(c, r.Unit))
		for _, e := range c.Entries {
			if len(e.Costs) > 0 || e.CostNote != "" {
				blocks = append(blocks, costBlock(e))
			}
		}
	}
	blocks = slices.Concat(blocks, lists.Each(r.Sweeps, sweepBlock), lists.Each(r.Summaries, summaryBlock))
	return Document{Blocks: blocks, Records: rankingRecords(r), Value: r}.Write(w, format)
}

// extraColumns returns the first few of the units or keys that would add columns to a table.
// Without a bound, rows that each bring their own would make it grow with their square.
func extraColumns(names []string) []string {
	const most = 32
	names = lists.Unique(names)
	return names[:min(len(names), most)]
}

func caseBlock(c *compare.Case, unit string) Block {
	first, last := "impl", "against the best"
	if c.Unranked {
		first, last = "benchmark", ""
	} else if c.Base != nil {
		last = "against " + c.Base.Impl
	} else if c.Entries[0].Status != compare.Best {
		last = ""
	}
	metrics := lists.Flat(c.Entries, func(e *compare.Entry) []compare.Metric { return e.Metrics })
	units := lists.Each(metrics, func(m compare.Metric) string { return m.Unit })
	others := extraColumns(slices.DeleteFunc(units, func(other string) bool { return other == unit }))
	t := Table{Columns: []Column{Left(first), Right(heading(unit)), Right("±"), Right("n"), Left(last)}}
	t.Columns = append(t.Columns, lists.Each(lists.Each(others, heading), Right)...)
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
	s := Block{Title: c.Name, Table: t}
	if c.Levelled {
		s.Sentences = []string{"The machine drifted between rounds, so each result is the best one times its ratio."}
	}
	return s
}

func heading(unit string) string {
	if per, isTime := strings.CutPrefix(unit, "sec/"); isTime {
		return "time/" + per
	}
	return unit
}

// spread says how far the interval's further end lies from the value.
func spread(e compare.Estimate) string {
	switch {
	case e.Bounded() && *e.Low == *e.High:
		return "0%"
	case e.Bounded() && e.Value > 0:
		return fmt.Sprintf("%.0f%%", 100*max(*e.High/e.Value-1, 1-*e.Low/e.Value))
	}
	return "?"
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
		interval = Factor(*e.Ratio.Low) + "–" + Factor(*e.Ratio.High)
	}
	value := Factor(e.Ratio.Value)
	switch {
	case c.Base == nil && (e.Ratio.Value >= 1 || e.Status == compare.Tie || e.Status == compare.Undecided):
		return fmt.Sprintf("%s× %s [%s]", value, e.Status, interval)
	case c.Base == nil || e.Status == compare.Best:
		return fmt.Sprintf("%s× [%s], %s", value, interval, e.Status)
	}
	return fmt.Sprintf("%s× [%s]", value, interval)
}

func costBlock(e *compare.Entry) Block {
	t := Table{Columns: []Column{Left("function"), Right("time/op"), Right("share"), Left("where")}}
	total := e.Time().Value
	add := func(name string, seconds float64, where string) {
		t.Add(name, Quantity(seconds, results.Time), fmt.Sprintf("%.0f%%", 100*seconds/total), where)
	}
	rest := total
	for _, cost := range e.Costs {
		add(functionName(cost.Function), cost.Seconds, place(cost.Location, "mostly in"))
		rest -= cost.Seconds
	}
	if len(e.Costs) > 0 {
		add("the rest", max(rest, 0), "")
		add("total", total, "")
	}
	return Block{Title: "Profile of " + e.Benchmark, Table: t, Sentences: nonEmpty(e.CostNote)}
}

func sweepBlock(s compare.Sweep) Block {
	t := Table{Columns: []Column{Left("impl"), Right("log-log slope"), Left(s.Key)}}
	for _, curve := range s.Curves {
		slope, span := "-", chart.Count(curve.Points[0].Size)
		if curve.Slope != nil {
			slope = strings.Replace(fmt.Sprintf("%.2f", *curve.Slope), "-0.00", "0.00", 1)
			span += " to " + chart.Count(curve.Points[len(curve.Points)-1].Size)
		}
		t.Add(curve.Impl, slope, span)
	}
	var remarks []string
	for _, c := range s.Changes {
		remark := fmt.Sprintf("The winner changes from %s to %s between %s=%s and %s",
			c.From, c.To, s.Key, chart.Count(c.Below), chart.Count(c.Above))
		if c.Near != nil {
			remark += ", near " + chart.Count(*c.Near)
		}
		remarks = append(remarks, remark+".")
	}
	switch {
	case len(s.Contested) > 0:
		rivals := List(s.Contested, maxListed)
		remarks = append(remarks, "First place passes between "+rivals+" where they are too close to call.")
	case len(remarks) == 0 && len(s.Curves) > 1 && s.Cases[0].Entries[0].Status == compare.Best:
		remarks = []string{"The winner does not change."}
	}
	return Block{Title: "Scaling of " + s.Name, Table: t, Sentences: remarks}
}

func summaryBlock(s compare.Summary) Block {
	t := Table{Columns: []Column{Left("impl"), Right("geometric mean"), Right("completed")}}
	for _, mean := range s.Means {
		t.Add(mean.Impl, Factor(mean.Ratio)+"×", fmt.Sprintf("%d of %d", mean.Completed, s.Cases))
	}
	title := fmt.Sprintf("Summary of %s, over the %d cases that all completed", s.Name, s.Common)
	return Block{Title: title, Table: t}
}
