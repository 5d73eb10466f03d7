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
	notes      string          // on the runs that gave no right answer
	quoted     map[string]bool // the solvers whose output a note has shown
}

// note tells of a run that gave no right answer. Only a solver's first note quotes its output.
func (r *Results) note(solver, what string, v judge.Verdict) {
	if v.Outcome == judge.Broken {
		what = " cannot run"
	}
	r.notes += "foldhex: " + render.Printable(solver+what+": "+v.Why) + "\n"
	if !r.quoted[solver] {
		r.notes, r.quoted[solver] = r.notes+v.Evidence(), true
	}
}

// exclude fails every benchmark of a solver, because of a verdict on one input.
func (r *Results) exclude(solver, where string, v judge.Verdict) {
	r.note(solver, " is not ranked: on "+where, v)
	kind := results.Wrong
	if failures[v.Outcome] == results.Crashed {
		kind = results.Crashed
	}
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
		case b.verdict.Outcome == "" || b.verdict.Outcome == judge.Right: // The solver failed elsewhere.
		case b.Failure.Kind == results.Wrong:
			r.exclude(b.solver.Name, b.workload.key, b.verdict)
		case b.Failure.Kind != results.TooLarge || !b.solver.BuiltIn:
			r.note(b.solver.Name, " on "+b.workload.key, b.verdict)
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

// Text returns Go benchmark text, in which every sample has its round. A
// benchmark that failed has one line that says so, and none of its times.
func (r *Results) Text() []byte {
	out, id := results.NewWriter(), run.NewID()
	run.WriteMachine(out)
	out.Config("go", runtime.Version())
	out.Procs(runtime.GOMAXPROCS(0))
	for _, b := range r.benchmarks {
		b.Write(out, id)
	}
	return out.Bytes()
}

// WriteNotes explains each failure, and each peak that is missing.
func (r *Results) WriteNotes(w io.Writer) {
	fmt.Fprint(w, r.notes)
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
