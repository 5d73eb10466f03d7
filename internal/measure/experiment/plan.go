package experiment

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/foldhex/foldhex/internal/measure/gobench"
	"github.com/foldhex/foldhex/internal/perf/render"
)

// The number of rounds, unless the user gives one.
const (
	minRounds = 12 // fewer samples decide little
	maxRounds = 32
	// A round should measure for longer than its links take.
	timePerRound = time.Second / 2
)

// A benchmark is one name in one package, with its plan.
type benchmark struct {
	name   string
	pkg    *testPackage
	series []*series // by side; nil on a side that lacks it

	iterations int           // of a slice, the same on every side
	collects   bool          // whether garbage collections are part of its cost
	pass       time.Duration // the expected time of one slice on every side
	rounds     int           // that it takes part in
	spent      time.Duration
	due        bool // whether it runs in the current pass
}

// complete reports whether the benchmark works on every side.
func (b *benchmark) complete() bool {
	return !slices.ContainsFunc(b.series, func(s *series) bool { return s == nil || s.failure != "" })
}

// share returns how many of the first rounds the benchmark takes part in. If it has
// fewer than the total, it spreads them over the whole run.
func (b *benchmark) share(first, total int) int {
	return int((int64(first)*int64(b.rounds) + int64(total) - 1) / int64(total))
}

func (b *benchmark) takesPart(round, total int) bool {
	return b.complete() && (round == 0 || b.share(round+1, total) > b.share(round, total))
}

// plan fixes the rounds and every benchmark's slices, and says how long they will take.
func (e *experiment) plan(ctx context.Context) error {
	count := len(slices.DeleteFunc(e.benchmarks(), func(b *benchmark) bool { return !b.complete() }))
	measuring := e.Time * time.Duration(count)
	e.rounds = cmp.Or(e.Rounds, min(max(int(measuring/timePerRound), minRounds), maxRounds))
	start := time.Now()
	if err := e.relink(ctx, 0); err != nil {
		return err
	}
	linking := time.Since(start)
	announced := measuring + linking*time.Duration(e.rounds-1)
	if measuring > 0 {
		e.Note(fmt.Sprintf("%s will take about %v", render.Plural(count, "benchmark"), roughly(announced)))
	}

	var planned time.Duration
	most := 1
	for _, b := range e.benchmarks() {
		if err := e.size(ctx, b); err != nil {
			return err
		}
		if b.complete() {
			planned, most = planned+max(e.Time, b.pass*time.Duration(b.rounds)), max(most, b.rounds)
		}
	}
	e.rounds, planned = most, planned+linking*time.Duration(most-1)
	if measuring == 0 && count > 0 {
		e.Note(fmt.Sprintf("%s will take about %v", render.Plural(count, "benchmark"), roughly(planned)))
	} else if planned > announced+announced/5+time.Second {
		e.Note(fmt.Sprintf("some benchmarks need long slices, so it will take about %v", roughly(planned)))
	}
	return nil
}

func roughly(d time.Duration) time.Duration { return max(time.Second, d.Round(time.Second)) }

// size calibrates a benchmark on each side, and gives it as many rounds as its time holds.
func (e *experiment) size(ctx context.Context, b *benchmark) error {
	fewest := cmp.Or(e.Rounds, minRounds)
	var sizes []sizing
	for _, s := range b.series {
		if s == nil || s.failure != "" {
			continue
		}
		size, err := e.calibrate(ctx, s, e.Time/time.Duration(fewest*len(e.sides)))
		if err := e.check(s, err); err != nil {
			return err
		}
		sizes = append(sizes, size)
	}
	if !b.complete() {
		return nil
	}
	b.iterations = iterations(sizes...)
	distortion := ""
	for _, size := range sizes {
		b.pass, b.collects = b.pass+size.wall(b.iterations), b.collects || size.collects
		if size.required > 3*float64(b.iterations) {
			distortion = size.reason
		}
	}
	if distortion != "" {
		e.Note(fmt.Sprintf("a change in %s may be understated: %s; a longer --benchtime would help", b.name, distortion))
	}
	b.rounds = min(max(int(e.Time/max(b.pass, 1)), fewest), e.rounds)
	return nil
}

func (e *experiment) calibrate(ctx context.Context, s *series, limit time.Duration) (size sizing, err error) {
	if e.Iterations > 0 || e.timesSlices() {
		s.trial, err = e.runSlice(ctx, s, 0)
		return sizing{setUp: s.trial.Wall.Seconds()}, err
	}
	if e.MinSlice > 0 { // Only a cost that would be hidden overrules the user.
		limit = 0
	}
	size, s.trial, err = calibrate(func(n int, expected time.Duration) (gobench.Slice, error) {
		return s.binary().Probe(ctx, s.benchmark.name, n, expected)
	}, cmp.Or(e.MinSlice, minLoop), limit)
	return size, err
}

// timesSlices reports whether the user's time for a slice can go straight to the
// testing package: with one side, no two counts have to agree.
func (e *experiment) timesSlices() bool { return e.MinSlice > 0 && len(e.sides) == 1 }

// relink gives a new random layout to each binary that a round compares. The
// sides get different ones, as they would from almost any change to the code.
func (e *experiment) relink(ctx context.Context, round int) error {
	if len(e.sides) == 1 {
		return nil
	}
	compared := slices.DeleteFunc(slices.Clone(e.packages), func(p *testPackage) bool {
		return !slices.ContainsFunc(p.benchmarks, func(b *benchmark) bool { return b.takesPart(round, e.rounds) })
	})
	return e.eachBinary(ctx, compared, func(ctx context.Context, p *testPackage, side int) error {
		if err := p.binaries[side].Link(ctx, 1+rand.IntN(math.MaxInt32-1)); err != nil {
			return fmt.Errorf("linking %s in a random layout, which needs Go 1.23 or later: %w", e.sides[side].of(p.path), err)
		}
		return nil
	})
}
