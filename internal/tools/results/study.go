package main

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/draw/chart"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/report"
)

// controls are the keys that BenchmarkFoldControl varies, one at a time.
var controls = []string{"merge", "repeat", "order"}

// controlOf returns the control that a case changes, as in "merge 0.5", or "".
func controlOf(c *report.Case) string {
	for _, key := range controls {
		if value := c.Keys[key]; value != "" {
			return key + " " + value
		}
	}
	return ""
}

func (d *data) shapeCases() []*report.Case {
	return d.matching("FoldControl/shape=*/dots=*", "FoldControlLarge/shape=*/dots=*")
}

// controlCases returns, shape by shape, the usual sheet and those that change one of these controls.
func (d *data) controlCases(keys ...string) (cases []*report.Case) {
	for _, usual := range d.matching("FoldControl/shape=*/dots=*") {
		var changed []*report.Case
		for _, key := range keys {
			changed = append(changed, d.matching(usual.Name+"/"+key+"=*")...)
		}
		if len(changed) > 0 {
			cases = append(append(cases, usual), changed...)
		}
	}
	return cases
}

// studyTimes shows each implementation's time, the fastest but auto, and auto's time over that.
func (d *data) studyTimes(cases []*report.Case) render.Table {
	t := d.gridOf(timeCell, cases, d.impls(cases))
	t.Columns = append(t.Columns, render.Left("Winner, auto's share"))
	for i, c := range cases {
		t.Rows[i] = append(t.Rows[i], winnerCell(c))
	}
	return t
}

// studyMemory shows the bytes that are allocated for each distinct dot, and who needs the fewest.
// It leaves out auto, which reuses its buffers from call to call.
func (d *data) studyMemory(cases []*report.Case) render.Table {
	impls := slices.DeleteFunc(d.impls(cases), func(impl string) bool { return impl == "auto" })
	t := newTable("Input", impls...)
	t.Columns = append(t.Columns, render.Left("Least"))
	for _, c := range cases {
		row, least, leastBytes := []string{workload(c)}, absent, 0.0
		for _, impl := range impls {
			row = append(row, cell(c.Entry(impl), func(e *report.Entry) string {
				allocated, ok := e.Metric("B/op")
				if !ok {
					return absent
				}
				if least == absent || allocated.Value < leastBytes {
					least, leastBytes = impl, allocated.Value
				}
				return strconv.FormatFloat(allocated.Value/size(c, "dots"), 'f', 1, 64)
			}))
		}
		t.Add(append(row, least)...)
	}
	return t
}

// repeatPanels draws time against the number of lines.
func (d *data) repeatPanels() []chart.Panel {
	return d.controlPanels("repeat", "lines", func(c *report.Case) float64 { return size(c, "dots") * (1 + share(c, "repeat", 0)) })
}

// mergePanels draws time against the dots that outlast the first fold.
func (d *data) mergePanels() []chart.Panel {
	const usualMerge = 0.15
	return d.controlPanels("merge", "dots after the first fold", func(c *report.Case) float64 {
		return size(c, "dots") * (1 - share(c, "merge", usualMerge))
	})
}

func share(c *report.Case, key string, usual float64) float64 {
	if value, err := strconv.ParseFloat(c.Keys[key], 64); err == nil {
		return value
	}
	return usual
}

// controlPanels returns a panel for each shape, with a curve for each implementation.
func (d *data) controlPanels(key, xLabel string, x func(*report.Case) float64) (panels []chart.Panel) {
	all := d.controlCases(key)
	for _, usual := range all {
		if controlOf(usual) != "" {
			continue
		}
		cases := slices.DeleteFunc(slices.Clone(all), func(c *report.Case) bool { return c != usual && !strings.HasPrefix(c.Name, usual.Name+"/") })
		slices.SortFunc(cases, func(a, b *report.Case) int { return cmp.Compare(x(a), x(b)) })
		panel := chart.Panel{Title: workload(usual) + ", by --" + key, XLabel: xLabel, YLabel: "time"}
		for _, impl := range d.impls(cases) {
			curve := chart.Curve{Name: impl}
			for _, c := range cases {
				if e := c.Entry(impl); timed(e) {
					curve.Points = append(curve.Points, pointAt(x(c), e))
				}
			}
			if len(curve.Points) > 0 {
				panel.Curves = append(panel.Curves, curve)
			}
		}
		panels = append(panels, panel)
	}
	return panels
}

func pointAt(x float64, e *report.Entry) chart.Point {
	time := e.Time()
	if !time.Bounded() {
		return chart.Point{X: x, Y: time.Value, Low: time.Value, High: time.Value}
	}
	return chart.Point{X: x, Y: time.Value, Low: *time.Low, High: *time.High}
}

// controlPlot sets the two plots of each shape side by side.
func (d *data) controlPlot() (panels []chart.Panel) {
	merges := d.mergePanels()
	for i, panel := range d.repeatPanels() {
		panels = append(panels, panel)
		if i < len(merges) {
			panels = append(panels, merges[i])
		}
	}
	return panels
}
