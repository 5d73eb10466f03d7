package run

import (
	"slices"
	"time"
)

// Running two variants at once is known as duet benchmarking (Bulej and others,
// ICPE 2020). It is sound only if each would have run the same alone. So a group's
// first round is a probe, in which each variant runs alone and is watched. If all
// fit in half of the machine, the probe is set aside and the group goes on side by
// side. If the runs then get in each other's way, it starts over and alternates.

// A demand is what a process asked of the machine.
type demand struct {
	// Running is the time that its threads spent on a core. Busy adds the time
	// that they waited for one, so it does not depend on the machine's load.
	running, busy time.Duration
	// Excess is the part of busy that half of the cores could not have supplied.
	excess time.Duration
	memory int64
}

// A probe is a variant's run alone.
type probe struct {
	sample Sample
	demand demand
}

const (
	// Swapping cores averages nothing out within a shorter run.
	minTimed = 100 * time.Millisecond

	// Held to half of the cores, a run gets longer by its excess, which mostly comes
	// from the garbage collector. A little of that is accepted if it is nearly the
	// same for every variant, because their ratio then stays as it was.
	maxExcess, maxExcessDifference = 0.25, 0.04

	// A run is crowded if it is this much slower, or this much less busy, than alone.
	// Smaller differences are within the drift of a shared machine.
	crowdedSlowdown, crowdedBusyness = 1.5, 0.75
)

// trySideBySide takes the outcomes of the probe, and reports whether the group may run side by side.
func (g *Group) trySideBySide(outcomes []outcome, memory int64) bool {
	var excesses []float64
	for _, o := range outcomes {
		d, usage := o.demand, o.sample.Usage
		// Other programs that a run starts can be neither watched nor moved.
		startsPrograms := usage.CPU-d.running > minTimed+usage.CPU/10
		if o.failure != nil || d.busy == 0 || startsPrograms || d.memory > memory/2 || o.sample.Timed() < minTimed {
			return false
		}
		excesses = append(excesses, float64(d.excess)/float64(o.sample.Timed()))
	}
	if most := slices.Max(excesses); most > maxExcess || most-slices.Min(excesses) > maxExcessDifference {
		return false
	}
	for _, o := range outcomes {
		o.variant.probe = probe{o.sample, o.demand}
	}
	g.SideBySide = true
	return true
}

// collided reports whether the variants get in each other's way, as over a port or a lock.
// One crowded round proves nothing. Its samples are kept, since the cause may be a real cost.
func (g *Group) collided(outcomes []outcome) bool {
	if slices.ContainsFunc(outcomes, func(o outcome) bool { return o.failure != nil }) {
		return true
	}
	if slices.ContainsFunc(outcomes, outcome.crowded) {
		g.crowdedRounds++
	}
	return g.crowdedRounds >= 2 && 2*g.crowdedRounds >= g.turns
}

func (o outcome) crowded() bool {
	alone := o.variant.probe
	busyAlone := float64(alone.demand.busy) / float64(alone.sample.Usage.Elapsed)
	busy := float64(o.demand.busy) / float64(o.sample.Usage.Elapsed)
	const mostlyAsleep = 0.25 // The busyness of such a run is all noise.
	return o.sample.Value("ns/op") > crowdedSlowdown*alone.sample.Value("ns/op") ||
		busyAlone > mostlyAsleep && busy < crowdedBusyness*min(busyAlone, 1)
}

// alternate drops what was measured side by side, and makes the probe the first sample
// if it was a run of this group.
func (g *Group) alternate() {
	g.SideBySide = false
	for _, v := range g.Variants {
		if v.Samples = nil; v.Failure == nil && !g.borrowedProbe {
			v.Samples = []Sample{v.probe.sample}
		}
	}
}

// Like returns a group that runs other runners in the way that was found for g, with no
// new probe. Each runner takes the place of one of g's variants, and must ask as much of the machine.
func (g *Group) Like(runners []Runner) *Group {
	like := &Group{SideBySide: g.SideBySide && len(runners) > 1, probed: true, borrowedProbe: true}
	for i, runner := range runners {
		like.Variants = append(like.Variants, &Variant{Runner: runner, probe: g.Variants[i].probe})
	}
	return like
}
