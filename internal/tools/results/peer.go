package main

import (
	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/perf/lists"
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

// raced returns the results of an implementation on a workload, or nil.
func (d *data) raced(w workload, impl string) *results.Benchmark {
	return d.find(w.caseName() + "/impl=" + impl)
}

// kernelGains has a row for each workload and a column for each kernel that was measured.
func (d *data) kernelGains(show style) render.Table {
	measured := lists.Where(kernels, func(kernel string) bool { return d.raced(workloads[0], kernel) != nil })
	t := newTable(render.Right, "Workload", measured...)
	for _, w := range workloads {
		addRow(&t, w.title, measured, func(kernel string) string {
			return gainCell(d.raced(w, kernel), d.raced(w, peerName), show)
		})
	}
	return t
}

// headline is the README's table.
func (d *data) headline() string { return markdown(d.kernelGains(plain)) }

// peer adds to the headline the intervals, a readable implementation and the peer's own time.
func (d *data) peer() string {
	t := d.kernelGains(withInterval)
	t.Columns = append(t.Columns, render.Right("Readable"), render.Right("Peer's time"))
	for i, w := range workloads[:len(t.Rows)] {
		own, peer := d.raced(w, w.readable), d.raced(w, peerName)
		t.Rows[i] = append(t.Rows[i], w.readable+": "+gainCell(own, peer, withInterval), timeCell(peer))
	}
	return markdown(t)
}
