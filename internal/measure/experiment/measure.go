package experiment

import (
	"context"
	"errors"
	"fmt"
	"path"
	"time"

	"github.com/foldhex/foldhex/internal/measure/gobench"
	"github.com/foldhex/foldhex/internal/measure/rounds"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// A series holds the measurements of one benchmark on one side.
type series struct {
	benchmark *benchmark
	side      int
	failure   results.Failure
	trial     gobench.Slice           // the last slice of calibration
	slices    map[int][]gobench.Slice // by round
}

func (s *series) binary() *gobench.Binary { return s.benchmark.pkg.binaries[s.side] }

// measure runs the rounds, and returns how many it finished.
func (e *experiment) measure(ctx context.Context) (finished int, err error) {
	return rounds.Schedule[*series]{
		Groups:   e.groups(),
		Rounds:   e.rounds,
		Shuffle:  len(e.sides) > 1,
		Measure:  e.takeSlice,
		Due:      e.due,
		Progress: e.Progress,
		Prepare: func(ctx context.Context, round int) error {
			if round == 0 { // Planning linked the first layout.
				return nil
			}
			return e.relink(ctx, round)
		},
	}.Run(ctx)
}

// groups gathers what will be compared: the sides of a benchmark, or where there
// is one side, the benchmarks whose names differ only in the last part.
func (e *experiment) groups() (groups [][]*series) {
	index := map[string]int{}
	for _, b := range e.benchmarks() {
		if !b.complete() {
			continue
		}
		key := b.pkg.path + " " + b.name
		if len(e.sides) == 1 {
			key = b.pkg.path + " " + path.Dir(b.name)
		}
		if _, seen := index[key]; !seen {
			index[key], groups = len(groups), append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], b.series...)
	}
	return groups
}

// due marks the benchmarks of a group that have time left for another pass in this round.
func (e *experiment) due(group []*series, round, passes int) (some bool) {
	for _, s := range group {
		b := s.benchmark
		allowance := e.Time / time.Duration(b.rounds) * time.Duration(b.share(round+1, e.rounds))
		b.due = b.takesPart(round, e.rounds) && (passes == 0 || b.spent+b.pass/2 < allowance)
		some = some || b.due
	}
	return some
}

func (e *experiment) takeSlice(ctx context.Context, s *series, round int) error {
	b := s.benchmark
	if !b.due || !b.complete() {
		return nil
	}
	slice, err := e.runSlice(ctx, s, round)
	if err != nil {
		return e.check(s, err)
	}
	if s.slices == nil {
		s.slices = map[int][]gobench.Slice{}
	}
	s.slices[round] = append(s.slices[round], slice)
	b.spent += slice.Wall
	return nil
}

func (e *experiment) runSlice(ctx context.Context, s *series, round int) (gobench.Slice, error) {
	const manyIterations = 1000
	b, n := s.benchmark, s.benchmark.iterations
	switch {
	case e.Iterations > 0:
		n = e.Iterations
	case e.timesSlices():
		return s.binary().RunFor(ctx, b.name, e.MinSlice, max(b.pass, e.MinSlice))
	case n >= manyIterations && s.binary().Package.Parallel(b.name):
		// RunParallel hands out iterations in batches that it sizes by the call before.
		// With a fixed count that call has one iteration, the batches are tiny, and the
		// contention for their counter would be measured in place of the work.
		perOp := float64(s.trial.Timed()) / float64(s.trial.Iterations)
		return s.binary().RunFor(ctx, b.name, max(minLoop, time.Duration(perOp*float64(n))), b.pass)
	case b.collects:
		// At one fixed length, a slice could always end just before a collection on
		// one side and just after it on the other. So the rounds differ by up to a fifth.
		n += n / 10 * (round%5 - 2)
	}
	return s.binary().Run(ctx, b.name, n, b.pass)
}

// check records a benchmark's own failure, and returns any other error.
func (e *experiment) check(s *series, err error) error {
	if failure, ok := errors.AsType[*gobench.Failure](err); ok {
		e.fail(s, failure)
		return nil
	}
	return err
}

func (e *experiment) fail(s *series, failure *gobench.Failure) {
	s.failure = failure.Kind
	if !failure.Kind.Declined() {
		e.Note(fmt.Sprintf("%s: %v", e.sides[s.side].of(s.benchmark.name), failure))
	}
}
