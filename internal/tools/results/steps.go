package main

import (
	"fmt"

	"github.com/foldhex/foldhex/internal/perf/render"
)

// A step is one idea on the way from the plain reference to auto. Its gain is
// that of the implementation "to" over the implementation "from".
type step struct{ from, to, idea string }

var foldSteps = []step{
	{"", "map", "Go's map, built anew at every fold"},
	{"map", "hashset", "Packed keys in an open-addressed table, built only for the two answers"},
	{"hashset", "sorted", "Append the keys, and sort them by radix in place of probing"},
	{"sorted", "bitset", "One bit a cell, folded 64 cells at a time"},
	{"bitset", "one-thread", "Read the folds first, and take each dot from text to set in vector registers"},
	{"one-thread", "auto", "Share the chunks of text among the cores"},
	{"portable", "one-thread", "The vector kernels alone"},
}

var hexSteps = []step{
	{"", "axial", "Switch on each move"},
	{"axial", "cube", "Look each step up in a table, so that no branch depends on the walk"},
	{"cube", "one-thread", "Sum blocks of text in vector registers, and search only those that could hold the furthest point"},
	{"one-thread", "auto", "Share the chunks of text among the cores"},
	{"portable", "one-thread", "The vector kernels alone"},
}

// steps shows the time at the start, and then each step's gain, at each size.
func (d *data) steps(steps []step, function, unit string, sizes ...float64) render.Table {
	t := wordTable("Step", "Idea")
	for _, size := range sizes {
		t.Columns = append(t.Columns, render.Right(render.Count(size)+" "+unit))
	}
	for _, s := range steps {
		row := []string{s.to, s.idea}
		if s.from != "" {
			row[0] = s.from + " → " + s.to
		}
		for _, size := range sizes {
			name := fmt.Sprintf("%s/shape=puzzle/%s=%.0f", function, unit, size)
			if to := d.suite.result(name, s.to); s.from == "" {
				row = append(row, timeCell(to))
			} else {
				row = append(row, gainCell(to, d.suite.result(name, s.from), withInterval))
			}
		}
		t.Add(row...)
	}
	return t
}
