package profile

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/lists"
)

// An Explanation holds either causes, largest first, or a note on why there are none.
type Explanation struct {
	Causes []compare.Cause
	Note   string

	unit          string
	before, after *costs
}

// The notes of an explanation without causes.
const (
	noteUnexplained = "the profiles do not account for the change"
	noteWaits       = noteUnexplained + ": the benchmark spends it waiting, or on another number of cores"
	noteNoise       = "no function's cost changed by more than the profiles' noise"
)

const (
	maxFunctions = 5
	// minDeviations is how many standard deviations a function's change must exceed.
	minDeviations = 3.3
	// A function's change must also be this share of the benchmark's change, and of its cost.
	minShareOfChange, minShareOfCost = 0.1, 0.005
	// A benchmark that changed by less than this share has no change to account for.
	minChange = 0.02
	// A benchmark that keeps this share of a core busy is taken never to wait.
	fullyBusy = 0.9
)

// Explain returns the functions whose cost for each operation changed most.
// The nth runs of the two sides should have been made at about the same time.
func Explain(before, after Side, unit string) (Explanation, error) {
	a, beforeErr := load(before, unit)
	b, afterErr := load(after, unit)
	if err := cmp.Or(beforeErr, afterErr); err != nil {
		return Explanation{}, err
	}
	e := Explanation{unit: unit, before: a, after: b}
	change, size := after.Value-before.Value, min(before.Value, after.Value)
	changed := math.Abs(change) > minChange*size
	if unit == timeUnit && !scaleTimes(a, b) && changed {
		e.Note = noteWaits
		return e, nil
	}
	allA, allB, areShares := a.pooled(), b.pooled(), unit == timeUnit
	for _, name := range lists.Distinct(slices.Concat(allA, allB), sample.function) {
		was, is := allA.chargedTo(name), allB.chargedTo(name)
		noise := minDeviations * math.Sqrt(a.variance(name, allA, areShares)+b.variance(name, allB, areShares))
		switch least := max(noise, minShareOfChange*math.Abs(change), minShareOfCost*size, kinds[unit].resolution); {
		case is.total()-was.total() > least:
			e.Causes = append(e.Causes, compare.Cause{Location: b.location(is, was), Old: was.total(), New: is.total()})
		case was.total()-is.total() > least:
			e.Causes = append(e.Causes, compare.Cause{Location: a.location(was, is), Old: was.total(), New: is.total()})
		}
	}
	slices.SortStableFunc(e.Causes, func(x, y compare.Cause) int {
		return cmp.Compare(math.Abs(y.New-y.Old), math.Abs(x.New-x.Old))
	})
	e.Causes = e.Causes[:min(len(e.Causes), maxFunctions)]
	switch {
	case changed && (allB.total()-allA.total())/change < 0.25:
		e.Causes, e.Note = nil, noteUnexplained
	case changed && !slices.ContainsFunc(e.Causes, func(c compare.Cause) bool { return (c.New-c.Old)*change > 0 }):
		e.Causes, e.Note = nil, noteUnexplained+": "+noteNoise
	case len(e.Causes) == 0:
		e.Note = noteNoise
	}
	return e, nil
}

// scaleTimes scales two sides' samples to their measured times, less what the
// benchmark spends waiting. It reports whether the use of the CPU has grown by at
// least half as much as the time.
func scaleTimes(a, b *costs) (accounted bool) {
	fast, slow := a, b
	if fast.Value > slow.Value {
		fast, slow = slow, fast
	}
	ratio := slow.Value / fast.Value
	fastBusy, slowBusy := fast.busy(), slow.busy()
	if math.Abs(fastBusy-1) > 1-fullyBusy {
		// The benchmark may have had to share its cores, and one side more than the
		// other. That looks like waiting, but leaves the CPU time of an operation alone.
		slowBusy = max(slowBusy, fastBusy*min(cpuGrowth(fast, slow)/ratio, 1))
	}
	fast.scaleTo(fast.Value * timeShare(fastBusy, slowBusy))
	slow.scaleTo(slow.Value * timeShare(slowBusy, fastBusy))
	const mostlyIdle = 0.1
	return slowBusy > mostlyIdle && ratio*slowBusy-fastBusy >= fastBusy*(ratio-1)/2
}

// timeShare returns the share of a side's time that its samples stand for. If
// both sides are about equally busy, the difference between them is noise.
func timeShare(busy, other float64) float64 {
	if min(busy, other) > fullyBusy*max(busy, other) {
		busy = max(busy, other)
	}
	if busy > fullyBusy {
		return 1
	}
	return busy
}

// cpuGrowth returns a factor by which the CPU time of an operation has grown in
// most pairs of runs.
func cpuGrowth(fast, slow *costs) float64 {
	var ratios []float64
	for i := range min(len(fast.runs), len(slow.runs)) {
		if before := fast.runs[i].total(); before > 0 {
			ratios = append(ratios, slow.runs[i].total()/before)
		}
	}
	if ratios == nil {
		return 0
	}
	slices.Sort(ratios)
	return ratios[len(ratios)/4]
}

// Profiles returns one profile for each side, in pprof's format. They hold the
// timed samples only, scaled to the same number of operations, so that
// "go tool pprof -diff_base" shows the change. They need no binary.
func (e Explanation) Profiles() (before, after []byte) {
	kind := kinds[e.unit]
	// The format holds whole numbers, which would round a cheap operation's samples away.
	name, operations, largest := kind.name+"_per_op", 1.0, kind.perUnit*max(e.before.Value, e.after.Value)
	for operations < 1e6 && largest*operations < 1e4 {
		operations *= 1000
		name = fmt.Sprintf("%s_per_%.0f_ops", kind.name, operations)
	}
	factor := kind.perUnit * operations
	return e.before.encode(name, kind.unit, factor), e.after.encode(name, kind.unit, factor)
}

// Costliest returns the few functions that take most time in CPU profiles, largest first.
func Costliest(side Side) ([]compare.Cost, error) {
	c, err := load(side, timeUnit)
	if err != nil {
		return nil, err
	}
	c.scaleTo(side.Value * timeShare(c.busy(), 0))
	const minShare = 0.02
	var list []compare.Cost
	for _, function := range lists.Partition(c.pooled(), sample.function) {
		if seconds := samples(function).total(); seconds > minShare*side.Value {
			list = append(list, compare.Cost{Location: c.location(function, nil), Seconds: seconds})
		}
	}
	slices.SortStableFunc(list, func(x, y compare.Cost) int { return cmp.Compare(y.Seconds, x.Seconds) })
	return list[:min(len(list), maxFunctions)], nil
}
