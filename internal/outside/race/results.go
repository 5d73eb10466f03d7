package race

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"

	"github.com/foldhex/foldhex/internal/analysis/benchtext"
	"github.com/foldhex/foldhex/internal/outside/judge"
)

// Results holds what a race measured.
type Results struct {
	Rounds int // that every lane finished, the warm-up aside
	puzzle *judge.Puzzle
	lanes  []*lane
}

// Faulty reports whether a solver was wrong or crashed.
func (r *Results) Faulty() bool {
	return slices.ContainsFunc(r.lanes, func(l *lane) bool {
		return l.failure == benchtext.Wrong || l.failure == benchtext.Crashed
	})
}

// WriteText writes Go benchmark text. A lane that failed in any round has one
// line that says so, and none of its times.
func (r *Results) WriteText(w io.Writer) error {
	out := benchfmt.NewWriter(w)
	config := []benchfmt.Config{
		{Key: "goos", Value: []byte(runtime.GOOS), File: true},
		{Key: "goarch", Value: []byte(runtime.GOARCH), File: true},
	}
	for _, l := range r.lanes {
		for _, result := range l.results(r.Rounds) {
			result.Config, result.Name = config, benchfmt.Name(r.name(l))
			if err := out.Write(&result); err != nil {
				return err
			}
		}
	}
	return nil
}

// name always ends in GOMAXPROCS, or a solver called "try-2" would lose its "-2" to it.
func (r *Results) name(l *lane) string {
	puzzle := strings.ToUpper(r.puzzle.Name[:1]) + r.puzzle.Name[1:]
	return fmt.Sprintf("%s%s/%s/impl=%s-%d", puzzle, l.Clock, l.workload.key, l.Name, runtime.GOMAXPROCS(0))
}

func (l *lane) results(rounds int) []benchfmt.Result {
	if l.failure != "" {
		return []benchfmt.Result{{Iters: 1, Values: []benchfmt.Value{{Value: 1, Unit: string(l.failure)}}}}
	}
	samples := l.samples[:rounds]
	// A median of just the peaks that were high enough to measure would be too high.
	hasPeaks := !slices.ContainsFunc(samples, func(s sample) bool { return s.peak == 0 })
	var results []benchfmt.Result
	for _, s := range samples {
		values := []benchfmt.Value{
			{Value: float64(s.elapsed.Nanoseconds() / int64(s.calls)), Unit: "ns/op"},
			{Value: float64(int64(float64(s.bytes)/s.elapsed.Seconds())) / 1e6, Unit: "MB/s"},
		}
		if hasPeaks {
			values = append(values, benchfmt.Value{Value: float64(s.peak), Unit: "peak-RSS-bytes"})
		}
		results = append(results, benchfmt.Result{Iters: s.calls, Values: values})
	}
	return results
}

// WriteNotes explains each failure, and each peak that is missing.
func (r *Results) WriteNotes(w io.Writer) {
	quoted := map[string]bool{}
	var bound int64
	for _, l := range r.lanes {
		for _, s := range l.samples {
			bound = max(bound, s.below)
		}
		if l.failure == "" || l.failure == benchtext.TooLarge {
			continue
		}
		fmt.Fprintf(w, "foldhex: %s on %s: %s\n", l.Name, l.workload.key, l.verdict.Why)
		if !quoted[l.Name] {
			quoted[l.Name] = true
			fmt.Fprint(w, l.verdict.Evidence())
		}
	}
	if bound > 0 {
		fmt.Fprintf(w, "foldhex: a process with no peak memory shown stayed below %d MiB, too little to measure\n", (bound-1)>>20+1)
	}
}
