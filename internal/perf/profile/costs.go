package profile

import (
	"cmp"
	"errors"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/compare"
)

// costs holds the profiles of one side, and adds them up by function.
type costs struct {
	Side
	lines     map[string][]string // These are its source files, by their names in a profile.
	runs      []recording
	functions map[string]functionCost // by name
}

// A functionCost is what one function costs for each operation.
type functionCost struct {
	byRun []float64
	mean  float64
	// sampling is the variance of the mean that comes from taking random samples.
	sampling float64
	samples  []sample // Their costs add up to the mean.
}

func load(side Side, unit string) (*costs, error) {
	if Runs(unit) == 0 || len(side.Runs) == 0 {
		return nil, errors.New("there is no profile of " + unit)
	}
	c := &costs{Side: side, lines: map[string][]string{}}
	var setUp recording
	if side.SetUp != "" {
		var err error
		if setUp, err = c.read(Run{File: side.SetUp, Iterations: 1}, unit); err != nil {
			return nil, err
		}
	}
	for _, run := range side.Runs {
		r, err := c.read(run, unit)
		if err != nil {
			return nil, err
		}
		r.subtract(setUp)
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
		factor := total / r.total()
		for i := range r.samples {
			r.samples[i].cost *= factor
		}
	}
}

// addUp fills in c.functions.
func (c *costs) addUp() {
	c.functions = map[string]functionCost{}
	for i, r := range c.runs {
		for _, s := range r.samples {
			f := c.functions[s.owner.function]
			if f.byRun == nil {
				f.byRun = make([]float64, len(c.runs))
			}
			f.byRun[i] += s.cost
			s.cost /= float64(len(c.runs))
			f.mean, f.sampling, f.samples = f.mean+s.cost, f.sampling+s.cost*s.cost/s.count, append(f.samples, s)
			c.functions[s.owner.function] = f
		}
	}
}

// variance returns the variance of a function's mean cost: what sampling must
// cause, or what the runs show, whichever is more. If the costs are shares of a
// fixed total, one function's luck is the others' loss.
func (c *costs) variance(name string, fixedTotal bool) float64 {
	f := c.functions[name]
	sampling := f.sampling
	if fixedTotal && f.mean > 0 {
		var total, others float64
		for _, g := range c.functions {
			total, others = total+g.mean, others+g.sampling
		}
		share := f.mean / total
		sampling = (1-share)*(1-share)*f.sampling + share*share*max(0, others-f.sampling)
	}
	var squares float64
	for _, cost := range f.byRun {
		squares += (cost - f.mean) * (cost - f.mean)
	}
	n := float64(len(c.runs))
	return max(sampling, squares/max(1, n-1)/n)
}

// location says where in a function its cost exceeds that of other the most.
func (c *costs) location(f, other functionCost) compare.Location {
	largestExcess := func(key func(sample) string) (sample, float64) {
		excess := map[string]float64{}
		for _, s := range f.samples {
			excess[key(s)] += s.cost
		}
		for _, s := range other.samples {
			excess[key(s)] -= s.cost
		}
		s := slices.MaxFunc(f.samples, func(x, y sample) int { return cmp.Compare(excess[key(x)], excess[key(y)]) })
		return s, excess[key(s)]
	}
	s, _ := largestExcess(func(s sample) string { return s.text })
	at := compare.Location{Function: s.owner.function, File: c.display(s.owner.file), Line: s.owner.line}
	if s, excess := largestExcess(func(s sample) string { return s.callee }); excess > (f.mean-other.mean)/2 {
		at.Callee = s.callee
	}
	return at
}
