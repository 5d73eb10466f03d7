// Package race times solvers against each other and checks every answer.
//
// Every solver, built in or not, runs as a process of its own, so all get the
// same timeout and the same clock. There are two clocks, whose times get
// different benchmark names and so are never ranked together.
package race

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/internal/analysis/benchtext"
	"github.com/foldhex/foldhex/internal/outside/judge"
)

// A Clock says what a time covers. It is part of the benchmark's name.
type Clock string

// The clocks.
const (
	Process   Clock = "Process"   // from the start of the process to its end
	SelfTimed Clock = "SelfTimed" // parsing and solving, as timed by the solver; see [Serve]
)

// A Contestant is a solver under one clock.
type Contestant struct {
	judge.Solver
	Name    string
	Clock   Clock
	BuiltIn bool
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

// A lane is one contestant on one workload, and becomes one benchmark.
type lane struct {
	Contestant
	workload Workload
	passes   int      // over the workload's inputs in one self-timed run
	samples  []sample // one for each round after the warm-up
	failure  benchtext.Failure
	verdict  judge.Verdict // that ended the lane
}

// Run runs the race. If ctx is cancelled, it returns the finished rounds
// together with the error.
func (r Race) Run(ctx context.Context) (*Results, error) {
	results := &Results{puzzle: r.Puzzle}
	heats := r.heats()
	results.lanes = slices.Concat(heats...)
	done, total := int64(0), int64(len(results.lanes)*(r.Rounds+1))
	for round := 0; round <= r.Rounds; round++ { // round 0 warms up
		for _, heat := range heats {
			for _, l := range rotated(heat, round) {
				if err := r.advance(ctx, l, round); err != nil {
					return results, err
				}
				done++
				r.Progress(done, total)
			}
		}
		results.Rounds = round
	}
	return results, nil
}

// heats groups the lanes that are compared with each other.
func (r Race) heats() [][]*lane {
	var heats [][]*lane
	for _, clock := range []Clock{SelfTimed, Process} {
		for _, w := range r.Workloads[clock] {
			var heat []*lane
			for _, c := range r.Contestants {
				if c.Clock == clock {
					heat = append(heat, &lane{Contestant: c, workload: w, passes: 1})
				}
			}
			if heat != nil {
				heats = append(heats, heat)
			}
		}
	}
	return heats
}

// rotated gives each lane each place in turn, since the place alone changes a time.
func rotated(heat []*lane, round int) []*lane {
	first := round % len(heat)
	return slices.Concat(heat[first:], heat[:first])
}

// advance takes a lane through one round, unless it has already failed.
func (r Race) advance(ctx context.Context, l *lane, round int) error {
	if l.failure != "" {
		return nil
	}
	measure := r.timeProcess
	if l.Clock == SelfTimed {
		measure = r.askForTimes
	}
	s, verdict, err := measure(ctx, l, round)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", l.Name, err)
	case verdict.Outcome != judge.Right:
		l.failure, l.verdict = l.classify(verdict), verdict
	case round > 0:
		l.samples = append(l.samples, s)
	}
	return nil
}

func (r Race) timeProcess(ctx context.Context, l *lane, round int) (sample, judge.Verdict, error) {
	input := l.workload.inputs[round%len(l.workload.inputs)]
	solver := l.Solver
	solver.Memory = true
	v, err := r.Puzzle.Try(ctx, solver, input)
	return sample{calls: 1, elapsed: v.Run.Elapsed, bytes: len(input.Text), peak: v.Run.Peak, below: v.Run.Below}, v, err
}

func (l *lane) classify(v judge.Verdict) benchtext.Failure {
	switch {
	case v.Outcome == judge.TimedOut:
		return benchtext.Timeout
	case v.Outcome != judge.Crashed:
		return benchtext.Wrong
	// From another solver these words may as well be an overflow's.
	case l.BuiltIn && bytes.Contains(v.Run.Stderr, []byte(foldhex.ErrTooLarge.Error())):
		return benchtext.TooLarge
	}
	return benchtext.Crashed
}
