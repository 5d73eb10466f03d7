// Package race times solvers against each other and checks every answer.
//
// Every solver, built in or not, runs as a process of its own, so all get the
// same timeout and the same clock. There are two clocks, whose times get
// different benchmark names and so are never ranked together.
package race

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/foldhex/foldhex/internal/measure/rounds"
	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// A Clock says what a time covers. It is part of the benchmark's name.
type Clock string

// The clocks.
const (
	Process   Clock = "Process"   // from the start of the process to its end
	SelfTimed Clock = "SelfTimed" // parsing and solving, as timed by the solver; see [judge.Puzzle.TrySelfTimed]
)

// A Contestant is a solver under one clock.
type Contestant struct {
	judge.Solver
	serve *judge.Solver // of a built-in implementation: itself, self-timed
}

func (c Contestant) clock() Clock {
	if c.SelfTimed {
		return SelfTimed
	}
	return Process
}

// A Race runs every contestant on every workload of its clock.
type Race struct {
	Puzzle      *judge.Puzzle
	Contestants []Contestant
	Workloads   map[Clock][]Workload
	Rounds      int
	Progress    func(done, total int64) // called after each run
}

// A sample is one measurement.
type sample struct {
	calls   int           // how many inputs were solved
	elapsed time.Duration // by all of them
	bytes   int           // in all of them
	peak    int64         // resident bytes; zero if unknown
	below   int64         // if the peak was too small to measure, its bound
}

// A benchmark is one contestant on one workload.
type benchmark struct {
	Contestant
	workload Workload
	passes   int      // over the workload's inputs in one self-timed run
	samples  []sample // one for each round after the warm-up
	failure  results.Failure
	verdict  judge.Verdict // that ended the benchmark
}

// Run runs the race. If ctx is cancelled, it returns the finished rounds
// together with the error.
func (r Race) Run(ctx context.Context) (*Results, error) {
	for _, c := range r.Contestants {
		defer c.Folder.Close()
	}
	groups := r.groups()
	// Round 0 warms up.
	finished, err := rounds.Schedule[*benchmark]{Groups: groups, Rounds: 1 + r.Rounds, Measure: r.measure, Progress: r.Progress}.Run(ctx)
	return &Results{Rounds: max(0, finished-1), puzzle: r.Puzzle, benchmarks: slices.Concat(groups...)}, err
}

// groups returns, for each clock and workload, the benchmarks that are compared with each other.
func (r Race) groups() (groups [][]*benchmark) {
	for _, clock := range []Clock{SelfTimed, Process} {
		for _, w := range r.Workloads[clock] {
			var group []*benchmark
			for _, c := range r.Contestants {
				if c.clock() == clock {
					group = append(group, &benchmark{Contestant: c, workload: w, passes: 1})
				}
			}
			groups = append(groups, group)
		}
	}
	return groups
}

// measure takes a benchmark through one round, unless it has already failed.
func (r Race) measure(ctx context.Context, b *benchmark, round int) error {
	if b.failure != "" {
		return nil
	}
	measure := r.timeProcess
	if b.SelfTimed {
		measure = r.askForTimes
	}
	s, verdict, err := measure(ctx, b, round)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", b.Name, err)
	case verdict.Outcome != judge.Right:
		b.failure, b.verdict = r.classify(ctx, b, verdict, round), verdict
	case round > 0:
		b.samples = append(b.samples, s)
	}
	return nil
}

func (r Race) timeProcess(ctx context.Context, b *benchmark, round int) (sample, judge.Verdict, error) {
	input := b.workload.input(round)
	solver := b.Solver
	solver.Memory = true
	v, err := r.Puzzle.Try(ctx, solver, input)
	return sample{calls: 1, elapsed: v.Run.Elapsed, bytes: len(input.Text), peak: v.Run.Peak, below: v.Run.Below}, v, err
}

// After the warm-up round, a self-timed run makes enough passes over the inputs
// to time this much work, within a limit on the calls.
const (
	sampleTime  = 10 * time.Millisecond
	sampleCalls = 256
)

// askForTimes takes one self-timed sample. The solver's first half of the calls
// is checked but not timed: a new process has cold caches, and perhaps no
// compiled code yet.
func (r Race) askForTimes(ctx context.Context, b *benchmark, round int) (sample, judge.Verdict, error) {
	inputs := b.workload.inputs
	v, err := r.Puzzle.TrySelfTimed(ctx, b.Solver, inputs, 2*b.passes)
	if err != nil || v.Outcome != judge.Right {
		return sample{}, v, err
	}
	s := secondHalf(v.Times, inputs)
	if s.elapsed <= 0 {
		v.Outcome, v.Why = judge.Unreadable, "every time is zero; use a finer clock or larger inputs"
	} else if round == 0 {
		b.passes = max(1, min(int(sampleTime/s.elapsed), sampleCalls/len(inputs)))
	}
	return s, v, nil
}

func secondHalf(times []time.Duration, inputs []judge.Case) sample {
	s := sample{calls: len(times) / 2}
	for i, elapsed := range times[s.calls:] {
		s.elapsed, s.bytes = s.elapsed+elapsed, s.bytes+len(inputs[i%len(inputs)].Text)
	}
	return s
}

func (r Race) classify(ctx context.Context, b *benchmark, v judge.Verdict, round int) results.Failure {
	switch v.Outcome {
	case judge.TimedOut:
		return results.Timeout
	case judge.Wrong, judge.Unreadable:
		return results.Wrong
	}
	// The exit status does not tell a built-in's refusal from another error, but Serve does.
	if b.serve != nil && !b.SelfTimed {
		v, _ = r.Puzzle.Try(ctx, *b.serve, b.workload.input(round)) // without a verdict it stays a crash
	}
	if b.serve != nil && strings.HasSuffix(string(v.Run.Stdout), string(results.TooLarge)+"\n") {
		return results.TooLarge
	}
	return results.Crashed
}
