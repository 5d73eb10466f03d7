package race

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"time"

	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/outside/runner"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// A benchmark is one solver on one workload. Its Run is its variant's [run.Runner].
type benchmark struct {
	run.Variant
	puzzle   *judge.Puzzle
	solver   *judge.Solver
	workload Workload

	// repeats is how often a self-timed run times each input.
	repeats int
	// verdict is that of the latest run. It is empty if there was none.
	verdict judge.Verdict
}

// Run takes one sample and checks its answers.
func (b *benchmark) Run(ctx context.Context, turn run.Turn) (sample run.Sample, err error) {
	var v judge.Verdict
	if b.solver.SelfTimed {
		sample, v, err = b.askForTimes(ctx, turn.Round)
		v.Run.Peak, v.Run.Below = 0, 0 // The peak of many calls in one process says little about one call.
	} else {
		input := b.workload.inputs[turn.Round%len(b.workload.inputs)]
		v, err = b.puzzle.Try(ctx, *b.solver, input)
		sample = newSample([]time.Duration{v.Run.Elapsed}, []judge.Case{input})
	}
	if err != nil {
		return sample, fmt.Errorf("%s: %w", b.solver.Name, err)
	}
	if sample.Usage, b.verdict = v.Run.Usage, v; v.Outcome == judge.Right {
		return sample, nil
	}
	kind := failures[v.Outcome]
	// The exit status does not tell a built-in's refusal from another error, but its message does.
	if b.solver.BuiltIn && v.Run.Ending == runner.Failed && bytes.Contains(v.Run.Stderr, []byte("too large")) {
		kind = results.TooLarge
	}
	return sample, &run.Failure{Kind: kind, Reason: v.Why}
}

// failures says how each outcome is listed in place of a time.
var failures = map[judge.Outcome]results.Failure{
	judge.Wrong: results.Wrong, judge.Unreadable: results.Wrong,
	judge.Crashed: results.Crashed, judge.Broken: results.Crashed,
	judge.TimedOut: results.Timeout, judge.TooLong: results.TooLarge,
}

// After the warm-up round, a self-timed run repeats its inputs until it times
// about targetTime of work, but it times no more than maxCalls inputs.
const (
	targetTime = 10 * time.Millisecond
	maxCalls   = 256
)

// askForTimes takes one self-timed sample. The first half of the solver's calls
// is checked but not timed, because a new process has cold caches, and perhaps no
// compiled code yet.
func (b *benchmark) askForTimes(ctx context.Context, round int) (run.Sample, judge.Verdict, error) {
	inputs := b.workload.inputs
	v, err := b.puzzle.TrySelfTimed(ctx, *b.solver, inputs, 2*b.repeats)
	if err != nil || v.Outcome != judge.Right {
		return run.Sample{}, v, err
	}
	sample := newSample(v.Times, inputs)
	if onePass := sample.Value("ns/op") * float64(len(inputs)); onePass <= 0 {
		v.Outcome, v.Why = judge.Unreadable, "every time is zero; use a finer clock or larger inputs"
	} else if round == 0 {
		b.repeats = max(1, min(int(float64(targetTime)/onePass), maxCalls/len(inputs)))
	}
	return sample, v, nil
}

// newSample returns the figures of the second half of some calls, or of the only one.
// The calls took the inputs in rotation.
func newSample(times []time.Duration, inputs []judge.Case) run.Sample {
	times = times[len(times)/2:]
	size, elapsed := 0, time.Duration(0)
	for i, t := range times {
		elapsed, size = elapsed+t, size+len(inputs[i%len(inputs)].Text)
	}
	return run.Sample{Iterations: len(times), Values: []results.Value{
		{Value: math.Ceil(float64(elapsed) / float64(len(times))), Unit: "ns/op"},
		{Value: math.Round(float64(size)/elapsed.Seconds()) / 1e6, Unit: "MB/s"},
	}}
}
