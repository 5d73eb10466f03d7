package main

import (
	"fmt"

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

// newestRace returns the newest race in which an implementation ran a workload, with its results and the peer's.
func (d *data) newestRace(w workload, impl string) (race *results.File, own, peer *results.Benchmark) {
	name := w.caseName() + "/impl="
	for _, race := range d.races {
		if own = find(race.Benchmarks, name+impl); own != nil {
			return race, own, find(race.Benchmarks, name+peerName)
		}
	}
	return nil, nil, nil
}

// kernelGains has a row for each workload and a column for each kernel that was measured.
// The note names the kernels that the newest race's CPU does not run. Without it,
// their figures would pass for those of the same code and machine.
func (d *data) kernelGains(show style) (t render.Table, note string) {
	var measured []string
	for _, kernel := range kernels {
		race, _, _ := d.newestRace(workloads[0], kernel)
		if race == nil {
			continue
		}
		measured = append(measured, kernel)
		if race != d.races[0] {
			note += fmt.Sprintf("\nThe %s column is from an earlier race, of commit %s on another machine, "+
				"so do not compare it with the others.\n", kernel, header(race, "commit"))
		}
	}
	t = newTable(render.Right, "Workload", measured...)
	for _, w := range workloads {
		addRow(&t, w.title, measured, func(kernel string) string {
			_, own, peer := d.newestRace(w, kernel)
			return gainCell(own, peer, show)
		})
	}
	return t, note
}

// headline is the README's table.
func (d *data) headline() string {
	t, note := d.kernelGains(plain)
	return markdown(t) + note
}

// peer adds to the headline the intervals, a readable implementation and the peer's own time.
func (d *data) peer() string {
	t, note := d.kernelGains(withInterval)
	t.Columns = append(t.Columns, render.Right("Readable"), render.Right("Peer's time"))
	for i, w := range workloads[:len(t.Rows)] {
		_, own, peer := d.newestRace(w, w.readable)
		t.Rows[i] = append(t.Rows[i], w.readable+": "+gainCell(own, peer, withInterval), timeCell(peer))
	}
	return markdown(t) + note
}
