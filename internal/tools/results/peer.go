package main

import (
	"slices"

	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/perf/render"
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

// newestRace returns the newest race in which an implementation ran on a workload.
func (d *data) newestRace(w workload, impl string) (rawFile, bool) {
	i := slices.IndexFunc(d.races, func(f rawFile) bool { return f.result(w.caseName(), impl) != nil })
	if i < 0 {
		return rawFile{}, false
	}
	return d.races[i], true
}

// overPeer shows an implementation's gain over the peer's time in the same race.
func (d *data) overPeer(w workload, impl string, show style) string {
	race, ok := d.newestRace(w, impl)
	if !ok {
		return absent
	}
	return gainCell(race.result(w.caseName(), impl), race.result(w.caseName(), peerName), show)
}

// kernelGains has a row for each workload and a column for each kernel that was measured.
func (d *data) kernelGains(show style) render.Table {
	measured := slices.DeleteFunc(slices.Clone(kernels), func(kernel string) bool {
		_, ok := d.newestRace(workloads[0], kernel)
		return !ok
	})
	t := figureTable("Workload", measured...)
	if len(measured) == 0 {
		return t
	}
	for _, w := range workloads {
		row := []string{w.title}
		for _, kernel := range measured {
			row = append(row, d.overPeer(w, kernel, show))
		}
		t.Add(row...)
	}
	return t
}

// headline is the README's table.
func (d *data) headline() render.Table { return d.kernelGains(plain) }

// peer adds to the headline the intervals, a readable implementation and the peer's own time.
func (d *data) peer() render.Table {
	t := d.kernelGains(withInterval)
	t.Columns = append(t.Columns, render.Right("Readable"), render.Right("Peer's time"))
	for i := range t.Rows {
		w := workloads[i]
		readable, peer := d.overPeer(w, w.readable, withInterval), d.races[0].result(w.caseName(), peerName)
		t.Rows[i] = append(t.Rows[i], w.readable+": "+readable, timeCell(peer))
	}
	return t
}
