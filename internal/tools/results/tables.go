package main

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/report"
	"github.com/foldhex/foldhex/internal/perf/stats"
)

const (
	foldScaling = "Fold/shape=puzzle/dots=*"
	hexScaling  = "Hex/shape=puzzle/steps=*"
	absent      = "–"
)

var tables = map[string]func(*data) render.Table{
	"fold-scaling":          func(d *data) render.Table { return d.scaling(foldScaling) },
	"hex-scaling":           func(d *data) render.Table { return d.scaling(hexScaling) },
	"fold-shapes":           func(d *data) render.Table { return d.grid(timeCell, "Fold/*/dots=100000") },
	"hex-shapes":            func(d *data) render.Table { return d.grid(timeCell, "Hex/*/steps=1000000") },
	"fold-memory":           func(d *data) render.Table { return d.grid(metricCell("B/op"), foldScaling) },
	"hex-memory":            func(d *data) render.Table { return d.grid(metricCell("B/op"), hexScaling) },
	"kernels":               func(d *data) render.Table { return d.grid(timeCell, "*Kernel/*/*") },
	"ab-trials":             (*data).abTrials,
	"winner-map":            (*data).winnerMap,
	"stages":                (*data).stages,
	"read-limit":            (*data).readLimit,
	"threads":               (*data).threads,
	"forms":                 (*data).forms,
	"peer":                  (*data).peer,
	"process":               (*data).process,
	"peer-readable":         (*data).peerReadable,
	"process-ratios":        (*data).processRatios,
	"generator":             (*data).generator,
	"study-peak":            func(d *data) render.Table { return d.grid(metricCell(peakUnit), "Peak/*") },
	"study-shapes":          func(d *data) render.Table { return d.studyTimes(d.shapeCases()) },
	"study-shapes-memory":   func(d *data) render.Table { return d.studyMemory(d.shapeCases()) },
	"study-controls":        func(d *data) render.Table { return d.studyTimes(d.controlCases(controls...)) },
	"study-controls-memory": func(d *data) render.Table { return d.studyMemory(d.controlCases(controls...)) },
	"machine":               (*data).machine,
}

func newTable(first string, figures ...string) render.Table {
	t := render.Table{Columns: []render.Column{render.Left(first)}}
	for _, title := range figures {
		t.Columns = append(t.Columns, render.Right(title))
	}
	return t
}

// cell shows a result, or why there is none.
func cell(e *report.Entry, show func(*report.Entry) string) string {
	switch {
	case e == nil:
		return absent
	case !e.Timed():
		return string(e.Status)
	default:
		return show(e)
	}
}

func timed(e *report.Entry) bool { return e != nil && e.Timed() }

func timeCell(e *report.Entry) string {
	time := e.Time()
	if !time.Bounded() {
		return render.Quantity(time.Value, time.Unit)
	}
	return fmt.Sprintf("%s ±%.0f%%", render.Quantity(time.Value, time.Unit), 100*time.Spread())
}

func metricCell(unit string) func(*report.Entry) string {
	return func(e *report.Entry) string {
		metric, ok := e.Metric(unit)
		if !ok {
			return absent
		}
		return render.Quantity(metric.Value, metric.Unit)
	}
}

func bytesPerSecond(e *report.Entry) float64 {
	speed, _ := e.Metric("B/s")
	return speed.Value
}

func speedCell(e *report.Entry) string { return render.Factor(bytesPerSecond(e)/1e9) + " GB/s" }

// ratioCell shows the time of a over that of b.
func ratioCell(a, b *report.Entry) string {
	if !timed(a) {
		return absent
	}
	return cell(b, func(b *report.Entry) string {
		ratio := stats.Ratio(a.Time().Estimate, b.Time().Estimate)
		if !ratio.Bounded() {
			return render.Factor(ratio.Value) + "×"
		}
		return fmt.Sprintf("%s× (%s–%s)", render.Factor(ratio.Value), render.Factor(*ratio.Low), render.Factor(*ratio.High))
	})
}

// grid has a row for each case and a column for each implementation.
func (d *data) grid(show func(*report.Entry) string, pattern string) render.Table {
	cases := d.matching(pattern)
	return d.gridOf(show, cases, d.impls(cases))
}

func (d *data) gridOf(show func(*report.Entry) string, cases []*report.Case, impls []string) render.Table {
	t := newTable("Input", impls...)
	for _, c := range cases {
		row := []string{workload(c)}
		for _, impl := range impls {
			row = append(row, cell(c.Entry(impl), show))
		}
		t.Add(row...)
	}
	return t
}

func (d *data) scaling(sweep string) render.Table {
	t := d.grid(timeCell, sweep)
	slopes := map[string]string{}
	for _, curve := range d.sweeps[sweep].Curves {
		if curve.Slope != nil {
			slopes[curve.Impl] = render.Slope(*curve.Slope)
		}
	}
	if len(slopes) > 0 {
		row := []string{"log-log slope"}
		for _, column := range t.Columns[1:] {
			row = append(row, slopes[column.Title])
		}
		t.Add(row...)
	}
	return t
}

// winnerMap shows the fastest implementation but auto, and auto's time over its.
func (d *data) winnerMap() render.Table {
	cells := map[[2]float64]string{}
	allDots, allSpacings := map[float64]bool{}, map[float64]bool{}
	for _, c := range d.matching("FoldArea/*/*") {
		dots := size(c, "dots")
		spacing := size(c, "area") / dots
		cells[[2]float64{spacing, dots}], allDots[dots], allSpacings[spacing] = winnerCell(c), true, true
	}
	t := newTable("Cells a dot")
	columns := slices.Sorted(maps.Keys(allDots))
	for _, dots := range columns {
		t.Columns = append(t.Columns, render.Left(render.Count(dots)+" dots"))
	}
	for _, spacing := range slices.Sorted(maps.Keys(allSpacings)) {
		row := []string{render.Count(spacing)}
		for _, dots := range columns {
			row = append(row, cells[[2]float64{spacing, dots}])
		}
		t.Add(row...)
	}
	return t
}

func winnerCell(c *report.Case) string {
	others := slices.DeleteFunc(slices.Clone(c.Entries), func(e *report.Entry) bool { return e.Impl == "auto" || !e.Timed() })
	if len(others) == 0 {
		return absent
	}
	best := others[0].Time().Estimate
	var winners []string
	for _, e := range others {
		if report.Tied(stats.Ratio(e.Time().Estimate, best)) {
			winners = append(winners, e.Impl)
		}
	}
	return strings.Join(winners, " ≈ ") + ", " + cell(c.Entry("auto"), func(auto *report.Entry) string {
		return render.Factor(auto.Time().Value / best.Value)
	})
}

func (d *data) stages() render.Table {
	t := newTable("Input", "Implementation", "Parse", "Solve", "Whole")
	t.Columns[1].Right = false
	for _, c := range d.matching("*Solve/shape=puzzle/*") {
		for _, impl := range d.impls(d.matching(sibling(c, ""))) {
			parse := absent
			if c.Entry(impl) != nil {
				parse = cell(d.entry(sibling(c, "Parse"), "reader"), timeCell)
			}
			t.Add(workload(c), impl, parse, cell(c.Entry(impl), timeCell), cell(d.entry(sibling(c, ""), impl), timeCell))
		}
	}
	return t
}

func (d *data) readLimit() render.Table {
	cases := d.matching("*Kernel/*/*")
	kernels := d.impls(cases)
	t := newTable("Input", slices.Concat([]string{"Plain read"}, kernels)...)
	for _, c := range cases {
		read := d.entry(sibling(c, "Read"), "read")
		if !timed(read) {
			continue
		}
		row := []string{workload(c), speedCell(read)}
		for _, kernel := range kernels {
			row = append(row, cell(c.Entry(kernel), func(e *report.Entry) string {
				return fmt.Sprintf("%s, %.1f%%", speedCell(e), 100*read.Time().Value/e.Time().Value)
			}))
		}
		t.Add(row...)
	}
	return t
}

func (d *data) threads() render.Table {
	t := newTable("Input", "Threads", "One thread", "These threads", "Speed-up")
	for _, c := range d.matching("*Threads/*/*/threads=*") {
		if threads := c.Keys["threads"]; threads != "1" {
			one, several := d.entry(strings.TrimSuffix(c.Name, threads)+"1", "auto"), c.Entry("auto")
			t.Add(workload(c), threads, cell(one, timeCell), cell(several, timeCell), ratioCell(one, several))
		}
	}
	return t
}

func (d *data) forms() render.Table {
	t := newTable("Form", "Speed", "Time a byte", "Over the nearest workload")
	for _, c := range d.matching("*Form/*/*") {
		form, nearest := c.Keys["form"], "clean"
		if form == "ten-digit" {
			nearest = "sparse"
		}
		e, base := c.Entry("auto"), d.entry(strings.Replace(c.Name, "="+form, "="+nearest, 1), "auto")
		relative := absent
		if timed(e) && timed(base) && form != "clean" && form != "sparse" {
			relative = render.Factor(bytesPerSecond(base)/bytesPerSecond(e)) + "× " + nearest
		}
		perByte := func(e *report.Entry) string { return fmt.Sprintf("%.3f ns", 1e9/bytesPerSecond(e)) }
		t.Add(workload(c), cell(e, speedCell), cell(e, perByte), relative)
	}
	return t
}

func (d *data) machine() render.Table {
	t := newTable("Raw text")
	for _, f := range d.files {
		t.Columns = append(t.Columns, render.Left(f.name))
	}
	for _, key := range []string{"cpu", "goos", "goarch", "go", "commit", "date", "command", "rounds"} {
		row := []string{key}
		for _, f := range d.files {
			if key == "rounds" {
				row = append(row, strconv.Itoa(f.rounds))
			} else {
				row = append(row, f.header(key))
			}
		}
		t.Add(row...)
	}
	return t
}
