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
// A core's speed also drifts within a second. So two variants run at the same time and
// keep swapping their cores, wherever that is seen to leave the figures as they were.
// See shortcut.go.
package run

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// An Experiment measures groups of variants in rounds.
type Experiment struct {
	Groups []*Group
	// Rounds is the number of samples that every variant gets.
	Rounds int
	// WarmUp adds a round 0 whose samples are dropped.
	WarmUp bool

	// Undecided, if set, returns the variants that need more than Rounds samples.
	// Each may spend Time on those, and stops before it would pass that.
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
func (e *Experiment) Run(ctx context.Context) (err error) {
	for round := 0; ; round++ {
		var undecided map[*Variant]bool
		if e.Undecided != nil && len(lists.Flat(e.Groups, e.short)) == 0 {
			if undecided, err = e.Undecided(); err != nil {
				return err
			}
		}
		// One run of a suite serves several groups, so every group's part is fixed first.
		parts := lists.Each(e.Groups, func(g *Group) part { return e.plan(g, undecided) })
		due := lists.Flat(parts, func(p part) []*Variant { return p.due })
		if len(due) == 0 {
			return nil
		}
		if err := e.runRound(ctx, round, parts, due); err != nil {
			return err
		}
	}
}

// short returns the variants of a group that lack some of the samples that every variant gets.
func (e *Experiment) short(g *Group) []*Variant {
	variants := live(g.Variants)
	lostPartner := g.Paired && len(variants) == 1 && len(variants[0].Samples) > 0
	return slices.DeleteFunc(variants, func(v *Variant) bool { return lostPartner || len(v.Samples) >= e.rounds(g) })
}

func (e *Experiment) rounds(g *Group) int { return cmp.Or(g.Rounds, e.Rounds) }

// A part is what a group does in one round.
type part struct {
	group *Group
	due   []*Variant
	way   Way
	extra bool // The group already has the samples that every variant gets.
}

// plan chooses the variants of a group that take part in the next round, and their way.
func (e *Experiment) plan(g *Group, undecided map[*Variant]bool) part {
	due := e.short(g)
	extra := len(due) == 0
	if extra {
		due = lists.Where(live(g.Variants), func(v *Variant) bool {
			perRound := v.Spent / time.Duration(len(slices.Concat(v.taken[:]...)))
			return undecided[v] && v.extra+perRound <= e.Time
		})
		if len(due) < 2 { // A sample with no partner decides nothing.
			due = nil
		}
	} else if g.Paired {
		due = live(g.Variants)
	}
	return part{g, due, nextWay(g, e.SharedMemory, extra), extra}
}

func (e *Experiment) runRound(ctx context.Context, round int, parts []part, due []*Variant) error {
	start := time.Now()
	if e.Prepare != nil {
		if err := e.Prepare(ctx, round, due); err != nil {
			return err
		}
	}
	spent, suites := map[*Variant]time.Duration{}, map[*Suite]bool{}
	share(spent, due, start)
	for _, p := range parts {
		for _, batch := range p.batches() {
			start, served, err := time.Now(), batch, error(nil)
			switch suite := batch[0].Suite; {
			case p.way != Plain || suite == nil:
				err = runBatch(ctx, batch, round, p.way)
			case !suites[suite]:
				suites[suite] = true
				served = lists.Where(due, func(v *Variant) bool { return v.Suite == suite })
				err = runSuite(ctx, suite, round)
			}
			if err != nil {
				return err
			}
			share(spent, served, start)
		}
		e.settle(p.group)
		e.report()
	}
	for _, p := range parts {
		e.settle(p.group) // A later group may have run this one's suite.
		for _, v := range p.due {
			if v.Spent += spent[v]; p.extra {
				v.extra += spent[v]
			}
		}
	}
	return nil
}

// batches returns the variants in this round's order, in twos if they run side by side.
func (p part) batches() [][]*Variant {
	if len(p.due) == 0 {
		return nil
	}
	first, size := len(p.due[0].taken[p.way])%len(p.due), 1
	if p.way == SideBySide {
		size = 2
	}
	return slices.Collect(slices.Chunk(slices.Concat(p.due[first:], p.due[:first]), size))
}

// settle gives a group's variants the samples that count.
func (e *Experiment) settle(g *Group) {
	g.Way, g.Why = trustedWay(g, e.SharedMemory)
	for _, v := range g.Variants {
		v.Samples = v.taken[g.Way]
		switch {
		case g.Way == Apart:
			v.Samples = slices.Concat(v.taken[Plain], v.Samples)
		case e.WarmUp:
			v.Samples = v.Samples[min(1, len(v.Samples)):]
		case e.Undecided == nil:
			v.Samples = v.Samples[:min(e.rounds(g), len(v.Samples))]
		}
	}
}

// runSuite gives each variant of a suite a plain sample. A run that fails is repeated once.
func runSuite(ctx context.Context, suite *Suite, round int) error {
	done, failed := map[*Variant]bool{}, map[*Variant]*Failure{}
	for slices.ContainsFunc(live(suite.Variants), func(v *Variant) bool { return !done[v] }) {
		got, err := suite.Run(ctx)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		for _, v := range live(suite.Variants) {
			switch r := got[v]; {
			case done[v]:
			case r.Sample != nil && !r.Sample.Usage.Suspended:
				r.Sample.Round, done[v] = round, true
				v.taken[Plain] = append(v.taken[Plain], *r.Sample)
				if failed[v] != nil {
					v.Setbacks[Plain] = append(v.Setbacks[Plain], failed[v])
				}
			case r.Failure != nil && failed[v] == nil && mayBeChance(r.Failure):
				failed[v] = r.Failure
			case r.Failure != nil:
				v.Failure = r.Failure
			}
		}
	}
	return nil
}

// mayBeChance reports whether a failure is worth a second try. A hang would take too long.
func mayBeChance(f *Failure) bool { return f.Kind == results.Crashed || f.Kind == results.Failed }

// runBatch runs one variant by itself, or two at once. If one fails, the other's sample has no partner, and is dropped.
func runBatch(ctx context.Context, batch []*Variant, round int, way Way) error {
	samples, failures := make([]Sample, len(batch)), make([]*Failure, len(batch))
	take := func(i int, started func(pid int)) (err error) {
		samples[i], err = batch[i].Runner(ctx, Turn{round, started})
		if samples[i].Round = round; errors.As(err, &failures[i]) {
			return nil
		}
		return err
	}
	if err := cmp.Or(ctx.Err(), atOnce(len(batch), take)); err != nil {
		return err
	}
	if slices.ContainsFunc(samples, func(s Sample) bool { return s.Usage.Suspended }) {
		return runBatch(ctx, batch, round, way)
	}
	for i, v := range batch {
		switch {
		case cmp.Or(failures...) == nil:
			v.taken[way] = append(v.taken[way], samples[i])
		case way == Plain:
			v.Failure = failures[i]
		case failures[i] != nil:
			v.Setbacks[way] = append(v.Setbacks[way], failures[i])
		}
	}
	return nil
}

// Once runs one or two runners outside any experiment, at the same time if together is set.
func Once(ctx context.Context, round int, together bool, runners ...Runner) ([]Sample, error) {
	samples := make([]Sample, len(runners))
	take := func(i int, started func(pid int)) (err error) {
		samples[i], err = runners[i](ctx, Turn{round, started})
		samples[i].Round = round
		return err
	}
	if together {
		return samples, atOnce(len(runners), take)
	}
	for i := range runners {
		if err := take((i+round)%len(runners), nil); err != nil {
			return nil, err
		}
	}
	return samples, nil
}

func atOnce(count int, take func(i int, started func(pid int)) error) error {
	if count == 1 {
		return take(0, nil)
	}
	return swapping(take)
}

// share divides the time since start among the variants that it was spent on.
func share(spent map[*Variant]time.Duration, variants []*Variant, start time.Time) {
	each := time.Since(start) / time.Duration(len(variants))
	for _, v := range variants {
		spent[v] += each
	}
}

func (e *Experiment) report() {
	if e.Progress == nil {
		return
	}
	var lacking, total int
	for _, g := range e.Groups {
		total += e.rounds(g) * len(g.Variants)
		for _, v := range e.short(g) {
			lacking += e.rounds(g) - len(v.Samples)
		}
	}
	e.Progress(int64(total-lacking), int64(total))
}
