// Package race times solvers against each other and checks every answer.
//
// Every solver, built in or not, runs as a process of its own, so all get the
// same timeout and the same clock. There are two clocks, whose times get
// different benchmark names and so are never ranked together.
package race

import (
	"context"
	"fmt"
	"runtime"
	"strings"

	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// A Clock says what a time covers. It is part of the benchmark's name.
type Clock string

// The clocks.
const (
	Process   Clock = "Process"   // from the start of the process to its end
	SelfTimed Clock = "SelfTimed" // parsing and solving, as timed by the solver; see [judge.Puzzle.TrySelfTimed]
)

// A Race runs every solver on every workload of its clock.
type Race struct {
	Puzzle  *judge.Puzzle
	Solvers []judge.Solver
	// Checks are the inputs that an outside solver must get right before it is timed.
	// A large workload has only one input, on which a wrong solver can be lucky.
	Checks    []judge.Case
	Workloads map[Clock][]Workload
	Rounds    int
	Progress  func(done, total int64) // may be nil
}

// Run runs the race. If ctx is cancelled, it returns the finished rounds
// together with the error.
func (r Race) Run(ctx context.Context) (*Results, error) {
	for _, s := range r.Solvers {
		defer s.Folder.Close()
	}
	raced := &Results{quoted: map[string]bool{}}
	experiment := run.Experiment{Groups: r.plan(raced), Rounds: r.Rounds, WarmUp: true, Progress: r.Progress}
	for i := range r.Solvers {
		if err := r.check(ctx, &r.Solvers[i], raced); err != nil {
			return raced, err
		}
	}
	err := experiment.Run(ctx)
	raced.finish(r.Rounds)
	return raced, err
}

// plan adds the benchmarks to raced, and returns them in a group for each clock and workload.
func (r Race) plan(raced *Results) (groups []*run.Group) {
	procs := runtime.GOMAXPROCS(0)
	title := strings.ToUpper(r.Puzzle.Name[:1]) + r.Puzzle.Name[1:]
	for _, clock := range []Clock{SelfTimed, Process} {
		for _, w := range r.Workloads[clock] {
			group := &run.Group{}
			for i, s := range r.Solvers {
				if s.SelfTimed != (clock == SelfTimed) {
					continue
				}
				name := fmt.Sprintf("%s%s/%s/impl=%s", title, clock, w.key, escapeName(s.Name, procs))
				b := &benchmark{puzzle: r.Puzzle, solver: &r.Solvers[i], workload: w, repeats: 1}
				b.Variant = run.Variant{Name: results.WithProcs(name, procs), Runner: b.Run}
				group.Variants, raced.benchmarks = append(group.Variants, &b.Variant), append(raced.benchmarks, b)
			}
			groups = append(groups, group)
		}
	}
	return groups
}

// check tries an outside solver on r.Checks, and excludes it at its first fault.
// A timeout is no fault, since the solver may be fast enough for smaller inputs.
func (r Race) check(ctx context.Context, s *judge.Solver, raced *Results) error {
	if s.BuiltIn {
		return nil
	}
	for _, c := range r.Checks {
		v, err := r.Puzzle.Try(ctx, *s, c)
		if err != nil {
			return fmt.Errorf("%s: %w", s.Name, err)
		}
		s.Learn(v)
		where := fmt.Sprintf(`%s of "foldhex check %s"`, c.Name, r.Puzzle.Name)
		if v.Outcome == judge.TimedOut {
			raced.note(s.Name, " on "+where, v)
		} else if v.Outcome != judge.Right {
			raced.exclude(s.Name, where, v)
			return nil
		}
	}
	return nil
}
