package main

import (
	"fmt"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// absent fills a cell that has no raw text, and notMeasured a block.
const (
	absent      = "–"
	notMeasured = "Not measured.\n"
)

// newTable returns an empty table. Its first column is aligned left, and the others by align.
func newTable(align func(string) render.Column, first string, others ...string) render.Table {
	return render.Table{Columns: append([]render.Column{render.Left(first)}, lists.Each(others, align)...)}
}

// addRow adds a title and a cell for each column, unless there is no column.
func addRow[Column any](t *render.Table, title string, columns []Column, cell func(Column) string) {
	if len(columns) > 0 {
		t.Add(append([]string{title}, lists.Each(columns, cell)...)...)
	}
}

func markdown(t render.Table) string {
	if len(t.Rows) == 0 {
		return notMeasured
	}
	return t.Markdown()
}

func timed(b *results.Benchmark) bool { return b != nil && b.Failure == "" && len(b.Times()) > 0 }

func median(b *results.Benchmark, unit string) float64 { return compare.Median(b.Samples[unit]).Value }

// timeCell shows a result's median time, or why it has none.
func timeCell(b *results.Benchmark) string {
	switch {
	case b == nil:
		return absent
	case !timed(b):
		return string(b.Failure)
	}
	return render.Quantity(median(b, results.Time), results.Time)
}

// timeRatio returns the time of a over that of b, taken round by round.
func timeRatio(a, b *results.Benchmark) compare.Estimate { return compare.Ratio(a, b, results.Time) }

// beats reports whether the samples show that a is faster than b. With too few
// samples for an interval, they show nothing.
func beats(a, b *results.Benchmark) bool {
	ratio := timeRatio(b, a)
	return ratio.Bounded() && ratio.Value > 1 && compare.Standing(ratio) == compare.Slower
}

// A style writes a ratio of more than 1.
type style func(compare.Estimate) string

func plain(ratio compare.Estimate) string { return render.Factor(ratio.Value) + "×" }

func withInterval(ratio compare.Estimate) string {
	return fmt.Sprintf("%s (%s–%s)", plain(ratio), render.Factor(*ratio.Low), render.Factor(*ratio.High))
}

// gainCell shows how many times faster b is than base. It gives a figure only
// where the interval excludes 1, so that noise is never published as a lead.
func gainCell(b, base *results.Benchmark, show style) string {
	switch {
	case !timed(b):
		return timeCell(b)
	case !timed(base):
		return absent
	case beats(b, base):
		return show(timeRatio(base, b))
	case beats(base, b):
		return show(timeRatio(b, base)) + " slower"
	}
	return "no lead"
}
