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

// A benchmark is one solver on one workload. It is its variant's [run.Runner].
type benchmark struct {
	run.Variant
	puzzle   *judge.Puzzle
	solver   *Solver
	workload Workload

	// repeats is how often a self-timed run times each input.
	repeats int
	// verdict is the one that made the benchmark fail. It is empty if the solver failed elsewhere.
	verdict judge.Verdict
}

// Run takes one sample and checks its answers.
func (b *benchmark) Run(ctx context.Context, turn run.Turn) (run.Sample, error) {
	b.verdict = judge.Verdict{} // A run that was suspended is taken again.
	measure := b.timeProcess
	if b.solver.SelfTimed {
		measure = b.askForTimes
	}
	sample, v, err := measure(ctx, turn.Round)
	if err != nil {
		return sample, fmt.Errorf("%s: %w", b.solver.Name, err)
	}
	if sample.Usage = v.Run.Usage; v.Outcome == judge.Right {
		return sample, nil
	}
	b.verdict = v
	return sample, &run.Failure{Kind: b.classify(v), Reason: v.Why}
}

func (b *benchmark) timeProcess(ctx context.Context, round int) (run.Sample, judge.Verdict, error) {
	input, solver := b.workload.input(round), b.solver.Solver
	solver.Memory = true
	v, err := b.puzzle.Try(ctx, solver, input)
	return newSample(1, v.Run.Elapsed, len(input.Text)), v, err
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
	v, err := b.puzzle.TrySelfTimed(ctx, b.solver.Solver, inputs, 2*b.repeats)
	if err != nil || v.Outcome != judge.Right {
		return run.Sample{}, v, err
	}
	sample := secondHalf(v.Times, inputs)
	if onePass := sample.Value("ns/op") * float64(len(inputs)); onePass <= 0 {
		v.Outcome, v.Why = judge.Unreadable, "every time is zero; use a finer clock or larger inputs"
	} else if round == 0 {
		b.repeats = max(1, min(int(float64(targetTime)/onePass), maxCalls/len(inputs)))
	}
	return sample, v, nil
}

func secondHalf(times []time.Duration, inputs []judge.Case) run.Sample {
	calls, size, elapsed := len(times)/2, 0, time.Duration(0)
	for i, t := range times[calls:] {
		elapsed, size = elapsed+t, size+len(inputs[i%len(inputs)].Text)
	}
	return newSample(calls, elapsed, size)
}

// newSample returns the figures of calls that together took elapsed, and read size bytes.
func newSample(calls int, elapsed time.Duration, size int) run.Sample {
	return run.Sample{Iterations: calls, Values: []results.Value{
		{Value: math.Ceil(float64(elapsed) / float64(calls)), Unit: "ns/op"},
		{Value: math.Round(float64(size)/elapsed.Seconds()) / 1e6, Unit: "MB/s"},
	}}
}

func (b *benchmark) classify(v judge.Verdict) results.Failure {
	switch v.Outcome {
	case judge.TimedOut:
		return results.Timeout
	case judge.TooLong:
		return results.TooLarge
	case judge.Wrong, judge.Unreadable:
		return results.Wrong
	}
	// The exit status does not tell a built-in's refusal from another error, but its message does.
	if b.solver.builtIn && v.Run.Ending == runner.Failed && bytes.Contains(v.Run.Stderr, []byte("too large")) {
		return results.TooLarge
	}
	return results.Crashed
}
