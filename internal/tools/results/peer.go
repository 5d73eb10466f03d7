package main

import (
	"fmt"
	"slices"

	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// peerName is the peer's name as an implementation.
const peerName = "peer"

// kernels are all of auto's kernels, whichever of them this CPU runs.
var kernels = []string{"avx512", "avx2", "neon", "portable"}

// A workload is what one race against the peer runs on.
type workload struct {
	name, title string
	puzzle      *judge.Puzzle
	// generator makes an input of size dots or steps. Nil stands for the real inputs.
	generator judge.Generator
	size      int64
	// threads is the number that auto gets. Every other solver has one.
	threads int
	// readable names the readable implementation that takes part.
	readable string
}

var workloads = []workload{
	{"fold-real", "Origami, real inputs", judge.Fold, nil, 0, 1, "bitset"},
	{"fold-1e7-grid", "Origami, 1e7 dense dots, two threads", judge.Fold, sheets(3e8), 1e7, 2, "bitset"},
	{"fold-1e7-wide", "Origami, 1e7 sparse dots, two threads", judge.Fold, sheets(1e15), 1e7, 2, "radix"},
	{"hex-real", "Hex, real inputs", judge.Hex, nil, 0, 1, "packed"},
	{"hex-1e8-uniform", "Hex, 1e8 uniform steps", judge.Hex, walks("uniform"), 1e8, 1, "packed"},
	{"hex-1e8-orbit", "Hex, 1e8 steps in orbit", judge.Hex, walks("orbit"), 1e8, 1, "packed"},
}

func sheets(area int64) judge.Generator  { return judge.Sheets(inputs.FoldRecipe{Area: area}) }
func walks(shape string) judge.Generator { return judge.Walks(inputs.HexRecipe{Shape: shape}) }

func (w workload) caseName() string { return "Peer/workload=" + w.name }

// newestRace returns the results of an implementation and of the peer in the newest race that has the former.
func (d *data) newestRace(w workload, impl string) (own, peer *results.Benchmark) {
	name := w.caseName() + "/impl="
	for _, race := range d.races {
		if own = find(race.Benchmarks, name+impl); own != nil {
			return own, find(race.Benchmarks, name+peerName)
		}
	}
	return nil, nil
}

// kernelGains has a row for each workload and a column for each kernel that was measured.
func (d *data) kernelGains(show style) render.Table {
	measured := slices.DeleteFunc(slices.Clone(kernels), func(kernel string) bool {
		own, _ := d.newestRace(workloads[0], kernel)
		return own == nil
	})
	t := newTable(render.Right, "Workload", measured...)
	if len(measured) == 0 {
		return t
	}
	for _, w := range workloads {
		row := []string{w.title}
		for _, kernel := range measured {
			own, peer := d.newestRace(w, kernel)
			row = append(row, gainCell(own, peer, show))
		}
		t.Add(row...)
	}
	return t
}

// olderColumns names the kernels that the newest race's CPU does not run.
// Without this note, their figures would pass for those of the same code and machine.
func (d *data) olderColumns() (note string) {
	for _, kernel := range kernels {
		name := workloads[0].caseName() + "/impl=" + kernel
		if i := slices.IndexFunc(d.races, func(f rawFile) bool { return find(f.Benchmarks, name) != nil }); i > 0 {
			note += fmt.Sprintf("\nThe %s column is from an earlier race, of commit %s on another machine, "+
				"so do not compare it with the others.\n", kernel, d.races[i].header("commit"))
		}
	}
	return note
}

// headline is the README's table.
func (d *data) headline() render.Table { return d.kernelGains(plain) }

// peer adds to the headline the intervals, a readable implementation and the peer's own time.
func (d *data) peer() render.Table {
	t := d.kernelGains(withInterval)
	t.Columns = append(t.Columns, render.Right("Readable"), render.Right("Peer's time"))
	for i, w := range workloads[:len(t.Rows)] {
		own, peer := d.newestRace(w, w.readable)
		t.Rows[i] = append(t.Rows[i], w.readable+": "+gainCell(own, peer, withInterval), timeCell(peer))
	}
	return t
}
