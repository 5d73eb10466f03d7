package main

import (
	"cmp"

	"github.com/foldhex/foldhex/internal/perf/render"
)

const peakUnit = "peak-RSS-bytes"

// process shows the whole command beside dd reading the same file.
func (d *data) process() render.Table {
	t := newTable("File", "foldhex", "dd", "Over dd", "Peak resident")
	for _, c := range d.matching("Process/*") {
		ours, dd := c.Entry(oursName), c.Entry(ddName)
		t.Add(workload(c), cell(ours, timeCell), cell(dd, timeCell), ratioCell(ours, dd), cell(ours, metricCell(peakUnit)))
	}
	return t
}

// generator shows foldhex gen writing the text of those files.
func (d *data) generator() render.Table {
	t := newTable("Text", "gen", "Peak resident")
	for _, c := range d.matching("Process/*") {
		if gen := c.Entry(genName); gen != nil {
			t.Add(workload(c), cell(gen, timeCell), cell(gen, metricCell(peakUnit)))
		}
	}
	return t
}

// A comparison is the time of a program on a file, over that of another program or on another file.
// An empty program is foldhex, and an empty overFile the same file.
type comparison struct{ title, file, program, overFile, overProgram string }

var comparisons = []comparison{
	{"Over an empty cobra program", "fold-real-size", "", "", cobraName},
	{"Over an empty cobra program", "hex-real-size", "", "", cobraName},
	{"Over the release", "fold-real-size", "", "", releaseName},
	{"Over the release", "fold-1e8-puzzle", "", "", releaseName},
	{"Over the release", "fold-1e8-sparse", "", "", releaseName},
	{"One thread over all", "fold-1e8-puzzle", oneThreadName, "", ""},
	{"One thread over all", "fold-1e8-sparse", oneThreadName, "", ""},
	{"Over a tenth of the input", "hex-1e8-uniform", "", "hex-1e7-uniform", ""},
	{"Over a tenth of the input", "fold-1e7-puzzle", "", "fold-1e6-puzzle", ""},
	{"Over a tenth of the input", "fold-1e8-puzzle", "", "fold-1e7-puzzle", ""},
	{"Over a tenth of the input", "fold-1e7-sparse", "", "fold-1e6-sparse", ""},
	{"Over a tenth of the input", "fold-1e8-sparse", "", "fold-1e7-sparse", ""},
	{"Over the clean file", "hex-1e8-upper-case", "", "hex-1e8-uniform", ""},
	{"Over the clean file", "hex-1e8-spaces", "", "hex-1e8-uniform", ""},
	{"Over the clean file", "fold-1e7-upper-case", "", "fold-1e7-puzzle", ""},
	{"Over the clean file", "fold-1e7-spaces", "", "fold-1e7-puzzle", ""},
	{"Over random coordinates of that length", "fold-1e7-rows", "", "fold-1e7-puzzle", ""},
	{"Over random coordinates of that length", "fold-1e7-mural", "", "fold-1e7-puzzle", ""},
	{"Over random coordinates of that length", "fold-1e7-clustered", "", "fold-1e7-sparse", ""},
	{"Over random coordinates of that length", "fold-1e7-stride", "", "fold-1e7-sparse", ""},
}

func (d *data) processRatios() render.Table {
	t := newTable("Comparison", "File", "Time", "Other time", "Ratio")
	t.Columns[1].Right = false
	for _, c := range comparisons {
		a := d.entry("Process/workload="+c.file, cmp.Or(c.program, oursName))
		b := d.entry("Process/workload="+cmp.Or(c.overFile, c.file), cmp.Or(c.overProgram, oursName))
		if a != nil && b != nil {
			t.Add(c.title, c.file, cell(a, timeCell), cell(b, timeCell), ratioCell(a, b))
		}
	}
	return t
}
