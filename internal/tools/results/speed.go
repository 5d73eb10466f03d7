package main

import (
	"fmt"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/render"
)

// hardware shows what the vector kernels and a second thread gain, at a small and a large size.
func (d *data) hardware() string {
	t := newTable(render.Right, "Solver", "Vectors, real size", "Vectors, large", "Two threads, large")
	const (
		sheet, largeSheet = "/shape=puzzle/dots=1000/", "/shape=puzzle/dots=10000000/"
		walk, largeWalk   = "/shape=puzzle/steps=10000/", "/shape=uniform/steps=100000000/"
	)
	vectors := func(caseName string) string {
		for _, kernel := range kernels {
			if best := d.find(caseName + "kernel=" + kernel); best != nil {
				return gainCell(best, d.find(caseName+"kernel=portable"), withInterval)
			}
		}
		return absent
	}
	threads := func(caseName string) string {
		return gainCell(d.find(caseName+"threads=2/impl=auto"), d.find(caseName+"threads=1/impl=auto"), withInterval)
	}
	t.Add("fold auto", vectors("FoldKernel"+sheet), vectors("FoldKernel"+largeSheet), threads("FoldThreads"+largeSheet))
	t.Add("hex auto", vectors("HexKernel"+walk), vectors("HexKernel"+largeWalk), threads("HexThreads"+largeWalk))
	t.Add("packed", vectors("HexReader"+walk), absent, absent)
	return markdown(t)
}

// tricks lists the gain of every trick, by the name of its benchmark.
func (d *data) tricks() string {
	var list []string
	for _, b := range d.benchmarks {
		if name, ok := strings.CutSuffix(b.Path(), "/trick=with"); ok {
			gain := gainCell(b, d.find(name+"/trick=without"), plain)
			list = append(list, fmt.Sprintf("`%s` %s", strings.TrimPrefix(name, "Trick"), gain))
		}
	}
	if list == nil {
		return notMeasured
	}
	return strings.Join(list, ",\n") + ".\n"
}

// large shows the whole processes that make, read and solve each large file.
func (d *data) large() string {
	t := newTable(render.Right, "File", "Generating", "Solving", "Over dd")
	for _, file := range [][2]string{
		{"puzzle", "1e8 dots"}, {"sparse", "1e8 sparse dots"}, {"uniform", "1e8 uniform steps"},
	} {
		name := "Large/shape=" + file[0] + "/job="
		gen, solve, read := d.find(name+"gen"), d.find(name+"solve"), d.find(name+"read")
		if timed(gen) && timed(solve) && timed(read) {
			rate := render.Quantity(median(gen, "B/s"), "B/s")
			t.Add(file[1], timeCell(gen)+", "+rate, timeCell(solve), plain(timeRatio(solve, read)))
		}
	}
	return markdown(t)
}
