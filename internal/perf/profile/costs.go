package profile

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/lists"
)

// costs holds the profiles of one side.
type costs struct {
	Side
	lines map[string][]string // These are its source files, by their names in a profile.
	runs  []recording
}

func load(side Side, unit string) (*costs, error) {
	if Runs(unit) == 0 || len(side.Runs) == 0 {
		return nil, errors.New("there is no profile of " + unit)
	}
	c := &costs{Side: side, lines: map[string][]string{}}
	setUp, err := c.read(Run{File: side.SetUp, Iterations: 1}, unit)
	if err != nil {
		return nil, err
	}
	for _, run := range side.Runs {
		r, err := c.read(run, unit)
		if err != nil {
			return nil, err
		}
		r.subtract(setUp.samples)
		switch unit {
		case timeUnit:
			r.addCollector()
		case allocsUnit:
			r.addTinyObjects()
		}
		c.runs = append(c.runs, r)
	}
	return c, nil
}

// busy returns the number of cores that the benchmark keeps busy. Other programs
// can only lower that, so the highest of the runs is nearest to the truth.
func (c *costs) busy() (cores float64) {
	for _, r := range c.runs {
		if r.Value > 0 {
			cores = max(cores, r.total()/r.Value)
		}
	}
	return cores
}

// scaleTo makes each run's samples add up to total.
func (c *costs) scaleTo(total float64) {
	for _, r := range c.runs {
		r.scale(total / r.total())
	}
}

// pooled returns the samples of all runs, with costs that add up to the mean of a run.
func (c *costs) pooled() samples {
	all := samples(lists.Flat(c.runs, func(r recording) []sample { return r.samples }))
	all.scale(1 / float64(len(c.runs)))
	return all
}

// variance returns the variance of a function's mean cost: what sampling must
// cause, or what the runs show, whichever is more. If the costs are shares of a
// fixed total, one function's luck is the others' loss.
func (c *costs) variance(function string, pooled samples, fixedTotal bool) float64 {
	own := pooled.chargedTo(function)
	mean, sampling := own.total(), own.variance()
	if fixedTotal && mean > 0 {
		share, others := mean/pooled.total(), max(0, pooled.variance()-sampling)
		sampling = (1-share)*(1-share)*sampling + share*share*others
	}
	var squares float64
	for _, r := range c.runs {
		squares += math.Pow(r.chargedTo(function).total()-mean, 2)
	}
	n := float64(len(c.runs))
	return max(sampling, squares/max(1, n-1)/n)
}

// location says where a function's samples exceed those of the other side the most.
func (c *costs) location(own, other samples) compare.Location {
	largestExcess := func(key func(sample) string) (sample, float64) {
		ours, theirs := totalsBy(own, key), totalsBy(other, key)
		excess := func(s sample) float64 { return ours[key(s)] - theirs[key(s)] }
		s := slices.MaxFunc(own, func(x, y sample) int { return cmp.Compare(excess(x), excess(y)) })
		return s, excess(s)
	}
	s, _ := largestExcess(func(s sample) string { return s.text })
	at := compare.Location{Function: s.function(), File: c.display(s.owner.file), Line: s.owner.line}
	if s, excess := largestExcess(func(s sample) string { return s.callee }); excess > (own.total()-other.total())/2 {
		at.Callee = s.callee
	}
	return at
}
