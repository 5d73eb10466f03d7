package race

import (
	"fmt"
	"io"
	"runtime"
	"slices"

	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/outside/readout"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// Results holds what a race measured.
type Results struct {
	// Rounds is the number of timed rounds that every benchmark has finished.
	Rounds     int
	benchmarks []*benchmark
	faults     []fault
}

// A fault is a run that gave no right answer.
type fault struct {
	solver, where string
	verdict       judge.Verdict
	excludes      bool // It cost the solver all of its times.
}

// exclude fails every benchmark of a solver, because of a verdict on one input.
func (r *Results) exclude(solver, where string, v judge.Verdict, kind results.Failure) {
	r.faults = append(r.faults, fault{solver, where, v, true})
	for _, b := range r.benchmarks {
		if b.solver.Name == solver && b.Failure == nil {
			b.Failure = &run.Failure{Kind: kind, Reason: v.Why}
		}
	}
}

// finish draws the conclusions that need all the samples.
func (r *Results) finish(rounds int) {
	r.Rounds = rounds
	for _, b := range r.benchmarks {
		switch {
		case b.Failure == nil:
			r.Rounds = min(r.Rounds, len(b.Samples))
			b.addPeaks()
		case b.verdict.Outcome == "": // The solver failed elsewhere.
		case b.Failure.Kind == results.Wrong:
			r.exclude(b.solver.Name, b.workload.key, b.verdict, results.Wrong)
		case b.Failure.Kind != results.TooLarge || !b.solver.builtIn:
			r.faults = append(r.faults, fault{solver: b.solver.Name, where: b.workload.key, verdict: b.verdict})
		}
	}
}

// addPeaks gives the samples their peak memory, if all have one. A median of just
// the peaks that were high enough to measure would be too high.
func (b *benchmark) addPeaks() {
	if slices.ContainsFunc(b.Samples, func(s run.Sample) bool { return s.Usage.Peak == 0 }) {
		return
	}
	for i, s := range b.Samples {
		b.Samples[i].Values = append(s.Values, results.Value{Value: float64(s.Usage.Peak), Unit: "peak-RSS-bytes"})
	}
}

// Faulty reports whether a solver was wrong, crashed or could not run.
func (r *Results) Faulty() bool {
	return slices.ContainsFunc(r.benchmarks, func(b *benchmark) bool {
		return b.Failure != nil && (b.Failure.Kind == results.Wrong || b.Failure.Kind == results.Crashed)
	})
}

// WriteText writes Go benchmark text, in which every sample has its round. A
// benchmark that failed has one line that says so, and none of its times.
func (r *Results) WriteText(w io.Writer) error {
	out, id := results.NewWriter(w), run.NewID()
	run.WriteMachine(out)
	out.Config("go", runtime.Version())
	out.Procs(runtime.GOMAXPROCS(0))
	for _, b := range r.benchmarks {
		b.Write(out, id)
	}
	return out.Err()
}

// WriteNotes explains each failure, and each peak that is missing.
func (r *Results) WriteNotes(w io.Writer) {
	quoted := map[string]bool{}
	for _, f := range r.faults {
		name, why := render.Printable(f.solver), render.Printable(f.verdict.Why)
		switch {
		case f.verdict.Outcome == judge.Broken:
			fmt.Fprintf(w, "foldhex: %s cannot run: %s\n", name, why)
		case f.excludes:
			fmt.Fprintf(w, "foldhex: %s is not ranked: on %s: %s\n", name, f.where, why)
		default:
			fmt.Fprintf(w, "foldhex: %s on %s: %s\n", name, f.where, why)
		}
		if !quoted[f.solver] {
			quoted[f.solver] = true
			fmt.Fprint(w, f.verdict.Evidence())
		}
	}
	var bound int64
	noted := map[string]bool{}
	for _, b := range r.benchmarks {
		for _, s := range b.Samples {
			bound = max(bound, s.Usage.Below)
		}
		if s := b.solver; s.Part != readout.Both && !noted[s.Name] {
			noted[s.Name] = true
			fmt.Fprintf(w, "foldhex: %s answers part %d alone, so its times cover less work\n",
				render.Printable(s.Name), s.Part)
		}
	}
	if bound > 0 {
		fmt.Fprintf(w, "foldhex: a process with no peak memory shown stayed below %d MiB, too little to measure\n",
			(bound-1)>>20+1)
	}
}
