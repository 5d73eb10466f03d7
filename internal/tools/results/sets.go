package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// The cases of the study of sets. scripts/bench.sh --full measures them.
var (
	densityDots = []float64{1e3, 1e4, 1e5, 1e6}
	cellsPerDot = []float64{10, 100, 300, 1e3, 1e4, 1e6}
	studyShapes = []string{"puzzle", "mural", "sparse", "clustered", "stride"}
)

const shapeDots = 1e5

// density is the map of winners by the number of dots and of cells for each dot.
func (d *data) density() render.Table {
	t := wordTable("Cells a dot")
	for _, dots := range densityDots {
		t.Columns = append(t.Columns, render.Left(render.Count(dots)+" dots"))
	}
	for _, cells := range cellsPerDot {
		row := []string{render.Count(cells)}
		for _, dots := range densityDots {
			row = append(row, d.winnerCell(fmt.Sprintf("FoldArea/dots=%.0f/area=%.0f", dots, dots*cells)))
		}
		t.Add(row...)
	}
	return t
}

// winnerCell names the fastest readable implementation and those that it does
// not beat, and then gives auto's gain over it.
func (d *data) winnerCell(caseName string) string {
	rivals := slices.DeleteFunc(d.suite.results(caseName), func(b *results.Benchmark) bool { return !timed(b) || implOf(b) == foldhex.Auto })
	if len(rivals) == 0 {
		return absent
	}
	slices.SortStableFunc(rivals, func(a, b *results.Benchmark) int { return cmp.Compare(medianTime(a), medianTime(b)) })
	var winners []string
	for _, b := range rivals {
		if !beats(rivals[0], b) {
			winners = append(winners, implOf(b))
		}
	}
	return strings.Join(winners, " ≈ ") + "; " + gainCell(d.suite.result(caseName, foldhex.Auto), rivals[0], plain)
}

// areaSweeps returns time against area, for a small and a large number of dots.
func (d *data) areaSweeps() (*compare.Ranking, error) {
	ranking, err := compare.Rank(compare.RankOptions{By: "impl"}, d.suite.File)
	if err != nil {
		return nil, err
	}
	area := &compare.Ranking{Unit: ranking.Unit}
	for _, sweep := range ranking.Sweeps {
		if sweep.Name == "FoldArea/dots=1000/area=*" || sweep.Name == "FoldArea/dots=100000/area=*" {
			area.Sweeps, area.Cases = append(area.Sweeps, sweep), append(area.Cases, sweep.Cases...)
		}
	}
	return area, nil
}

// byShape has a row for each measured shape and a column for each of impls.
func (d *data) byShape(impls []string, show func(caseName, impl string) string) render.Table {
	t := figureTable("Shape", impls...)
	for _, shape := range studyShapes {
		name := fmt.Sprintf("Fold/shape=%s/dots=%.0f", shape, shapeDots)
		if len(d.suite.results(name)) == 0 {
			continue
		}
		row := []string{shape}
		for _, impl := range impls {
			row = append(row, show(name, impl))
		}
		t.Add(row...)
	}
	return t
}

// studyImpls are written out, so that a new implementation changes no page until it is measured.
var studyImpls = []string{"map", "hashset", "sorted", "bitset", "roaring"}

// shapes shows map's time on each shape, and the gain of each other implementation over it.
func (d *data) shapes() render.Table {
	return d.byShape(append(slices.Clone(studyImpls), foldhex.Auto), func(caseName, impl string) string {
		reference := d.suite.result(caseName, "map")
		if impl == "map" {
			return timeCell(reference)
		}
		return gainCell(d.suite.result(caseName, impl), reference, withInterval)
	})
}

// memory shows the bytes that are allocated for each dot. It leaves out auto,
// which reuses its buffers from call to call.
func (d *data) memory() render.Table {
	return d.byShape(studyImpls, func(caseName, impl string) string {
		b := d.suite.result(caseName, impl)
		if !timed(b) {
			return timeCell(b)
		}
		if len(b.Samples["B/op"]) == 0 {
			return absent
		}
		return fmt.Sprintf("%.0f", compare.Median(b.Samples["B/op"]).Value/shapeDots)
	})
}
