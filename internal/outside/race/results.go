package race

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/measure/rounds"
	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/outside/readout"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// Results holds what a race measured.
type Results struct {
	Rounds     int // that every benchmark finished, the warm-up aside
	puzzle     *judge.Puzzle
	benchmarks []*benchmark
}

// Faulty reports whether a solver was wrong, crashed or could not run.
func (r *Results) Faulty() bool {
	return slices.ContainsFunc(r.benchmarks, func(b *benchmark) bool {
		return b.failure == results.Wrong || b.failure == results.Crashed
	})
}

// WriteText writes Go benchmark text. A benchmark that failed in any round has one
// line that says so, and none of its times.
func (r *Results) WriteText(w io.Writer) error {
	out := results.NewWriter(w)
	for _, line := range rounds.Machine("") {
		out.Config(line.Key, string(line.Value))
	}
	procs := runtime.GOMAXPROCS(0)
	puzzle := strings.ToUpper(r.puzzle.Name[:1]) + r.puzzle.Name[1:]
	for _, b := range r.benchmarks {
		name := fmt.Sprintf("%s%s/%s/impl=%s", puzzle, b.clock(), b.workload.key, escapeName(b.Name, procs))
		b.write(out, results.WithProcs(name, procs), r.Rounds)
	}
	return out.Err()
}

func (b *benchmark) write(out *results.Writer, name string, rounds int) {
	if b.failure != "" {
		out.Failure(name, b.failure)
		return
	}
	samples := b.samples[:rounds]
	// A median of just the peaks that were high enough to measure would be too high.
	hasPeaks := !slices.ContainsFunc(samples, func(s sample) bool { return s.peak == 0 })
	for _, s := range samples {
		values := []results.Value{
			{Value: float64(s.elapsed.Nanoseconds() / int64(s.calls)), Unit: "ns/op"},
			{Value: float64(int64(float64(s.bytes)/s.elapsed.Seconds())) / 1e6, Unit: "MB/s"},
		}
		if hasPeaks {
			values = append(values, results.Value{Value: float64(s.peak), Unit: "peak-RSS-bytes"})
		}
		out.Result(name, s.calls, values...)
	}
}

// WriteNotes explains each failure, and each peak that is missing.
func (r *Results) WriteNotes(w io.Writer) {
	quoted, partial := map[string]bool{}, map[string]bool{}
	var bound int64
	for _, b := range r.benchmarks {
		for _, s := range b.samples {
			bound = max(bound, s.below)
		}
		name := judge.Printable(b.Name)
		if b.Part != readout.Both && !partial[b.Name] {
			partial[b.Name] = true
			fmt.Fprintf(w, "foldhex: %s answers part %d alone, so its times cover less work\n", name, b.Part)
		}
		switch {
		case b.failure == "" || b.failure == results.TooLarge:
			continue
		case b.verdict.Outcome != judge.Broken:
			fmt.Fprintf(w, "foldhex: %s on %s: %s\n", name, b.workload.key, render.Printable(b.verdict.Why))
		case !quoted[b.Name]:
			fmt.Fprintf(w, "foldhex: %s cannot run: %s\n", name, render.Printable(b.verdict.Why))
		}
		if !quoted[b.Name] {
			quoted[b.Name] = true
			fmt.Fprint(w, b.verdict.Evidence())
		}
	}
	if bound > 0 {
		fmt.Fprintf(w, "foldhex: a process with no peak memory shown stayed below %d MiB, too little to measure\n", (bound-1)>>20+1)
	}
}
