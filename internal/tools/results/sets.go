package main

import (
	"fmt"

	"github.com/foldhex/foldhex/internal/perf/compare"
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
func (d *data) density() render.Table {
	t := newTable(render.Right, "Cells a dot")
	for _, dots := range densityDots {
		t.Columns = append(t.Columns, render.Right(render.Count(dots)+" dots"))
	}
	for _, cells := range cellsPerDot {
		row := []string{render.Count(cells)}
		for _, dots := range densityDots {
			name := fmt.Sprintf("FoldArea/dots=%.0f/area=%.0f/impl=", dots, dots*cells)
			radix, faster := d.find(name+"radix"), d.find(name+"hashset")
			if !timed(radix) || !timed(faster) {
				return render.Table{}
			}
			if medianTime(radix) <= medianTime(faster) {
				faster = radix
			}
			row = append(row, gainCell(d.find(name+"bitset"), faster, plain))
		}
		t.Add(row...)
	}
	return t
}

// byShape has a row for each measured shape of a benchmark function, and a column for each implementation.
func (d *data) byShape(function string, show func(*results.Benchmark) string) render.Table {
	t := newTable(render.Right, "Shape", studyImpls...)
	for _, shape := range studyShapes {
		row := []string{shape}
		for _, impl := range studyImpls {
			b := d.find(fmt.Sprintf("%s/shape=%s/dots=%.0f/impl=%s", function, shape, shapeDots, impl))
			if timed(b) {
				row = append(row, show(b))
			} else {
				row = append(row, timeCell(b))
			}
		}
		t.Add(row...)
	}
	return t
}

// shapes shows the nanoseconds that each dot takes.
func (d *data) shapes() render.Table {
	return d.byShape("Fold", func(b *results.Benchmark) string {
		return render.Factor(medianTime(b) * 1e9 / shapeDots)
	})
}

// memory shows the bytes that are allocated for each dot by a call that finds the pools empty.
func (d *data) memory() render.Table {
	return d.byShape("FoldAfterGC", func(b *results.Benchmark) string {
		return fmt.Sprintf("%.0f", compare.Median(b.Samples["B/op"]).Value/shapeDots)
	})
}
