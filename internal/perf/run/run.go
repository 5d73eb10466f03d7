// Package run is the kit's only measuring loop.
//
// Timing A ten times and then B ten times compares two periods as much as two
// programs. An experiment therefore runs its variants in rounds, and every sample
// knows its round, so that ratios can be taken round by round. The order changes
// each time, since running second is by itself enough to change a time:
//
//	round 0: A B C
//	round 1: B C A
//	round 2: C A B
//
// A core's speed also drifts within a second. Where it leaves the measurement as
// it was, two variants run at the same time and keep swapping their cores, so that
// both meet the same drift. See sidebyside.go.
package run

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/foldhex/foldhex/internal/perf/command"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// A Runner takes one sample, usually in a fresh process.
type Runner interface {
	// Run returns a [*Failure] if the variant itself went wrong, which costs only
	// that variant. Any other error ends the experiment.
	Run(ctx context.Context, turn Turn) (Sample, error)
}

// A Turn is one variant's part in a round.
type Turn struct {
	Round int
	// Started belongs in [command.Command]. It is nil unless the experiment needs
	// to watch the process, or to move it between cores.
	Started func(pid int)
}

// A Sample is the result of one run.
type Sample struct {
	Round      int // set by the experiment
	Iterations int
	Values     []results.Value
	Usage      command.Usage
}

// Value returns the sample's figure in a unit as go test spells it, or 0 if it has none.
func (s Sample) Value(unit string) float64 {
	for _, v := range s.Values {
		if v.Unit == unit {
			return v.Value
		}
	}
	return 0
}

// Timed returns how long the benchmark's timer ran. A benchmark can report any
// number as its ns/op, or none, so the time of the process bounds it.
func (s Sample) Timed() time.Duration {
	if total := s.Value("ns/op") * float64(s.Iterations); total > 0 && total < float64(s.Usage.Elapsed) {
		return time.Duration(total)
	}
	return s.Usage.Elapsed
}

// A Failure is the error of a variant that gave no sample.
type Failure struct {
	Kind   results.Failure
	Reason string
}

func (f *Failure) Error() string { return f.Reason }

// A Variant is one thing to measure: a benchmark in one build, or a command on one input.
type Variant struct {
	Name   string // in benchmark text: with no "Benchmark" prefix, and with any GOMAXPROCS suffix
	Runner Runner

	Samples []Sample
	Failure *Failure // A variant that has failed is not run again.
	// Spent is this variant's share of the time that the experiment has taken.
	Spent time.Duration

	probe probe
}

// A Group holds the variants that are compared with each other. They run back to back.
type Group struct {
	Variants []*Variant
	// Rounds, if set, is the number of samples in place of the experiment's.
	Rounds int

	// SideBySide tells whether the samples were taken two at a time.
	SideBySide bool

	probed        bool
	borrowedProbe bool // is set by Like
	turns         int  // is the number of rounds that the group has taken part in
	crowdedRounds int
}

// An Experiment measures groups of variants in rounds.
type Experiment struct {
	Groups []*Group
	// Rounds is the number of samples that every variant gets.
	Rounds int
	// WarmUp adds a round 0 whose samples are dropped.
	WarmUp bool

	// Undecided, if set, returns the variants that need more than Rounds samples.
	// It is asked after every round. A variant stops before it would pass Time.
	Undecided func() (map[*Variant]bool, error)
	Time      time.Duration

	// SharedMemory is the number of bytes that two variants may use between them.
	// If it is zero, no variants run side by side.
	SharedMemory int64

	// Prepare, if set, is called before each round with the variants that will run in it.
	Prepare func(ctx context.Context, round int, due []*Variant) error
	// Progress, if set, is told how many of the samples that every variant gets have been taken.
	Progress func(done, total int64)
}

// Run measures until no variant needs another sample. If ctx ends, the variants keep
// the samples of the rounds that their group has finished.
func (e *Experiment) Run(ctx context.Context) error {
	var undecided map[*Variant]bool
	for round := 0; ; round++ {
		due := make([][]*Variant, len(e.Groups))
		for i, g := range e.Groups {
			due[i] = e.due(g, undecided)
		}
		all := slices.Concat(due...)
		if len(all) == 0 {
			return nil
		}
		if e.Prepare != nil {
			start := time.Now()
			if err := e.Prepare(ctx, round, all); err != nil {
				return err
			}
			charge(all, start)
		}
		for i, g := range e.Groups {
			if err := e.runGroup(ctx, g, due[i], round); err != nil {
				return err
			}
			e.report()
		}
		if e.Undecided != nil && round+1 >= e.Rounds {
			var err error
			if undecided, err = e.Undecided(); err != nil {
				return err
			}
		}
	}
}

func (e *Experiment) rounds(g *Group) int {
	if g.Rounds > 0 {
		return g.Rounds
	}
	return e.Rounds
}

// due returns the variants of a group that take part in the next round.
func (e *Experiment) due(g *Group, undecided map[*Variant]bool) []*Variant {
	var short, extra []*Variant
	for _, v := range g.Variants {
		switch {
		case v.Failure != nil:
		case len(v.Samples) < e.rounds(g):
			short = append(short, v)
		case undecided[v] && v.Spent+v.Spent/time.Duration(g.turns) <= e.Time:
			extra = append(extra, v)
		}
	}
	if len(short) > 0 || len(extra) < 2 { // A sample with no partner decides nothing.
		return short
	}
	return extra
}

// An outcome is what one variant gave in one round.
type outcome struct {
	variant *Variant
	sample  Sample
	failure *Failure
	demand  demand
}

// runGroup takes the due variants of a group through one round.
func (e *Experiment) runGroup(ctx context.Context, g *Group, due []*Variant, round int) error {
	if len(due) == 0 {
		return nil
	}
	first := g.turns % len(due)
	order := slices.Concat(due[first:], due[:first])
	probing := !g.probed && len(due) > 1 && e.SharedMemory > 0 && canShareCores()
	atOnce := 1
	if g.SideBySide {
		atOnce = 2
	}
	var outcomes []outcome
	for batch := range slices.Chunk(order, atOnce) {
		got, err := runBatch(ctx, batch, round, probing || g.SideBySide)
		if err != nil {
			return err
		}
		outcomes = append(outcomes, got...)
	}
	g.turns, g.probed = g.turns+1, true
	switch {
	case probing && g.trySideBySide(outcomes, e.SharedMemory):
	case g.SideBySide && g.collided(outcomes):
		g.alternate()
	default:
		for _, o := range outcomes {
			if o.variant.Failure = o.failure; o.failure == nil && (round > 0 || !e.WarmUp) {
				o.variant.Samples = append(o.variant.Samples, o.sample)
			}
		}
	}
	return nil
}

// runBatch runs one variant, or two at once. It starts again if the program was suspended meanwhile.
func runBatch(ctx context.Context, batch []*Variant, round int, watched bool) ([]outcome, error) {
	for {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		start := time.Now()
		outcomes := make([]outcome, len(batch))
		take := func(i int, started func(pid int)) error {
			sample, err := batch[i].Runner.Run(ctx, Turn{round, started})
			sample.Round = round
			outcomes[i].variant, outcomes[i].sample = batch[i], sample
			if errors.As(err, &outcomes[i].failure) {
				return nil
			}
			return err
		}
		var err error
		if watched {
			err = runWatched(outcomes, take)
		} else {
			err = take(0, nil)
		}
		if err != nil || !slices.ContainsFunc(outcomes, func(o outcome) bool { return o.sample.Usage.Suspended }) {
			charge(batch, start)
			return outcomes, err
		}
	}
}

// charge shares the time since start among the variants that it was spent on.
func charge(variants []*Variant, start time.Time) {
	share := time.Since(start) / time.Duration(len(variants))
	for _, v := range variants {
		v.Spent += share
	}
}

func (e *Experiment) report() {
	if e.Progress == nil {
		return
	}
	var done, total int
	for _, g := range e.Groups {
		for _, v := range g.Variants {
			total += e.rounds(g)
			if v.Failure != nil {
				done += e.rounds(g)
			} else {
				done += min(len(v.Samples), e.rounds(g))
			}
		}
	}
	e.Progress(int64(done), int64(total))
}
