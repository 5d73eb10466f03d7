package main

import (
	"fmt"

	"github.com/foldhex/foldhex/internal/draw/chart"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// The cases of the study of sets, which scripts/bench.sh --full measures. The implementations
// are written out, so that a new one changes no page until it is measured.
var (
	densityDots = []float64{1e3, 1e4, 1e5, 1e6}
	cellsPerDot = []float64{10, 100, 300, 1e3, 1e4}
	studyShapes = []string{"puzzle", "sparse", "clustered"}
	studyImpls  = []string{"twomaps", "sorted", "radix", "hashset", "bitset", "roaring"}
)

const shapeDots = 1e5

// density shows bitset's gain over the faster of the tuned sets, by the number of dots and of cells for each.
func (d *data) density() string {
	title := func(dots float64) string { return chart.Count(dots) + " dots" }
	t := newTable(render.Right, "Cells a dot", lists.Each(densityDots, title)...)
	for _, cells := range cellsPerDot {
		addRow(&t, chart.Count(cells), densityDots, func(dots float64) string {
			name := fmt.Sprintf("FoldArea/dots=%.0f/area=%.0f/impl=", dots, dots*cells)
			radix, faster := d.find(name+"radix"), d.find(name+"hashset")
			if !timed(radix) || !timed(faster) {
				return absent
			}
			if median(radix, results.Time) <= median(faster, results.Time) {
				faster = radix
			}
			return gainCell(d.find(name+"bitset"), faster, plain)
		})
	}
	return markdown(t)
}

// perDot has a row for each shape of a benchmark function, and a column for each implementation.
// A cell shows the median in a unit, divided by the number of dots.
func (d *data) perDot(function, unit string, show func(float64) string) string {
	t := newTable(render.Right, "Shape", studyImpls...)
	for _, shape := range studyShapes {
		addRow(&t, shape, studyImpls, func(impl string) string {
			b := d.find(fmt.Sprintf("%s/shape=%s/dots=%.0f/impl=%s", function, shape, shapeDots, impl))
			if !timed(b) {
				return timeCell(b)
			}
			return show(median(b, unit) / shapeDots)
		})
	}
	return markdown(t)
}

// shapes shows the nanoseconds that each dot takes.
func (d *data) shapes() string {
	return d.perDot("Fold", results.Time, func(seconds float64) string { return render.Factor(seconds * 1e9) })
}

// memory shows the bytes that are allocated for each dot by a call that finds the pools empty.
func (d *data) memory() string {
	return d.perDot("FoldAfterGC", "B/op", func(bytes float64) string { return fmt.Sprintf("%.0f", bytes) })
}
