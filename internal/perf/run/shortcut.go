package run

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/aclements/go-moremath/stats"

	"github.com/foldhex/foldhex/internal/perf/lists"
)

// The truth is the plain way, in which go test runs a benchmark: alone, after its
// siblings. A short cut is quicker and less noisy, but a lock, a port, a sibling's state
// or a second thread can make it wrong, and no list of such hazards is complete. So the
// first round is plain, and a short cut counts only while it agrees with the plain runs.
//
// The functions in this file decide that from the samples alone. They run nothing.

// A Way is a manner of taking samples.
type Way int

// The ways.
const (
	Plain Way = iota // Each suite runs whole, and alone.
	// SideBySide runs two variants at once, each without its siblings. This is known
	// as duet benchmarking (Bulej and others, ICPE 2020).
	SideBySide
	// Apart runs a variant alone, without its siblings. It adds to the plain samples
	// of an undecided variant, and spares the siblings that are decided.
	Apart
	ways
)

const (
	// MinSideBySide is the shortest run in which swapping cores averages anything out.
	MinSideBySide = 100 * time.Millisecond

	// A short cut may change a figure by this factor. Beside another process the garbage
	// collector has no second core, and a shared machine drifts by tens of percent.
	maxShift = 1.5
	// The ratio of new to old may differ by this much between two ways. That is the
	// loss which an undecided result may hide in a run that passes.
	maxRatioShift = 0.1
	// One side may be busy for this much less of its time than the other, unless it is alone too.
	maxBusyGap = 0.05
	// One run is noisy, so a short cut is given up only after this many have disagreed.
	patience = 3
	// A short cut that has failed this often gets in its own way, as over a port.
	maxSetbacks = 2
)

// nextWay chooses the way of a group's next round. That round is extra if the group has its due samples.
func nextWay(g *Group, memory int64, extra bool) Way {
	variants := live(g.Variants)
	if len(variants) < 2 {
		return g.Way // The last rival goes on as it began.
	}
	if variants[0].Suite == nil || len(variants[0].taken[Plain]) == 0 {
		return Plain
	}
	candidates := []Way{SideBySide}
	if extra && len(variants[0].Suite.Variants) > 1 {
		candidates = append(candidates, Apart)
	}
	plain := len(variants[0].taken[Plain])
	for _, way := range candidates {
		if obstacle(g.Variants, way, memory) != "" {
			continue
		}
		// While the ways disagree they take turns, since either may have been unlucky.
		taken := len(variants[0].taken[way])
		if disagreement(g, way) == "" || taken < min(plain, patience) {
			return way
		}
	}
	return Plain
}

// trustedWay returns the way whose samples count, and why that is not side by side.
func trustedWay(g *Group, memory int64) (Way, string) {
	if len(g.Variants) < 2 || g.Variants[0].Suite == nil {
		return Plain, ""
	}
	doubt := func(way Way) string { return cmp.Or(obstacle(g.Variants, way, memory), disagreement(g, way)) }
	tried := func(way Way) bool {
		return slices.ContainsFunc(g.Variants, func(v *Variant) bool { return len(v.taken[way]) > 0 })
	}
	why := doubt(SideBySide)
	switch {
	case why == "" && tried(SideBySide):
		return SideBySide, ""
	case doubt(Apart) == "" && tried(Apart):
		return Apart, why
	}
	return Plain, why
}

// obstacle says why a short cut cannot be taken at all, or returns "".
func obstacle(variants []*Variant, way Way, memory int64) string {
	if way == SideBySide && memory == 0 {
		return "running side by side is off or not possible here"
	}
	for _, v := range variants {
		switch {
		case v.Suite.Whole != "":
			return v.Suite.Whole
		case len(v.Setbacks[way]) >= maxSetbacks:
			return "it fails beside the other side, or without its siblings"
		case way == Apart || len(v.taken[Plain]) == 0:
		case v.taken[Plain][0].Timed() < MinSideBySide:
			return "its runs are too short"
		case v.taken[Plain][0].Usage.Peak > memory/2:
			return "it needs over half of the memory"
		}
	}
	return ""
}

// disagreement says how a short cut's figures differ from the plain ones, or returns "".
func disagreement(g *Group, way Way) string {
	variants := lists.Where(g.Variants, func(v *Variant) bool {
		return len(v.taken[way]) > 0 && len(v.taken[Plain]) > 0
	})
	for _, v := range variants {
		for _, value := range v.taken[Plain][0].Values {
			if math.Abs(shift(v, way, value.Unit)) > math.Log(maxShift) {
				return "side by side or without its siblings, its " + value.Unit + " is different"
			}
		}
	}
	if !g.Paired || len(variants) < 2 {
		return ""
	}
	// A wait for the other side shows in the use of the CPU, which is far less noisy than a time.
	if gap := busyGap(g, way); way == SideBySide && math.Abs(gap) > maxBusyGap && busyGap(g, Plain)/gap < 0.5 {
		return "one side waits for the other"
	}
	for _, value := range variants[0].taken[Plain][0].Values {
		plain, quick := logRatio(g, Plain, value.Unit), logRatio(g, way, value.Unit)
		if value.Unit == timeUnit && way == SideBySide {
			quick *= g.Slowdown()
		}
		if value.Unit != throughputUnit && misleads(quick, plain, value.Unit == timeUnit) {
			return "side by side or without its siblings, the change in " + value.Unit + " is different"
		}
	}
	return ""
}

// The throughput only restates the time.
const timeUnit, throughputUnit = "ns/op", "MB/s"

// misleads reports whether a short cut's change is not the plain one. Both are logarithms of ratios.
// A time that shows no loss is not doubted because a noisy plain run looked better still.
func misleads(quick, plain float64, isTime bool) bool {
	tolerance := max(maxRatioShift, math.Abs(quick)/3)
	showsLoss := quick > maxRatioShift/2
	if isTime && !showsLoss {
		return plain-quick > tolerance
	}
	return math.Abs(plain-quick) > tolerance
}

// Slowdown returns the factor by which running side by side made a pair's times longer.
//
// A collector that has no second core adds about the same time to both sides, which
// shrinks a small change by this factor. Code that allocates nothing pays no such cost,
// and a large change needs no correction to be seen.
func (g *Group) Slowdown() float64 {
	const large = 0.25
	if !g.Paired || len(g.Variants[0].taken[SideBySide]) == 0 {
		return 1
	}
	before, after := g.Variants[0], g.Variants[1]
	allocates := after.taken[SideBySide][0].Value("B/op") > 0
	if !allocates || math.Abs(logRatio(g, SideBySide, timeUnit)) > large {
		return 1
	}
	return max(1, math.Exp((shift(before, SideBySide, timeUnit)+shift(after, SideBySide, timeUnit))/2))
}

// shift returns the logarithm of a short cut's figure over the plain one.
func shift(v *Variant, way Way, unit string) float64 {
	return level(v.taken[way], unit) - level(v.taken[Plain], unit)
}

// logRatio returns the logarithm of a pair's new figure over its old one.
func logRatio(g *Group, way Way, unit string) float64 {
	return level(g.Variants[1].taken[way], unit) - level(g.Variants[0].taken[way], unit)
}

// margins are added to the figures in some units, so that a few stray bytes make no difference.
var margins = map[string]float64{"B/op": 128, "allocs/op": 1}

// level returns the median logarithm of some samples.
func level(samples []Sample, unit string) float64 {
	margin := cmp.Or(margins[unit], 1e-9) // Zero has no logarithm.
	return median(samples, func(s Sample) float64 { return math.Log(math.Abs(s.Value(unit)) + margin) })
}

// busyGap returns the share of its time that a pair's new side keeps a core busy, less the old side's.
func busyGap(g *Group, way Way) float64 {
	busy := func(s Sample) float64 { return min(1, s.Usage.CPU.Seconds()/s.Usage.Elapsed.Seconds()) }
	return median(g.Variants[1].taken[way], busy) - median(g.Variants[0].taken[way], busy)
}

func median(samples []Sample, figure func(Sample) float64) float64 {
	return stats.Sample{Xs: lists.Each(samples, figure)}.Quantile(0.5)
}
