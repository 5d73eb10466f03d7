package profile

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/compare"
)

// costs holds the profiles of one side, and adds them up by function.
type costs struct {
	files     *sources
	runs      []recording
	functions map[string]*functionCost // by name
}

// A functionCost is what one function costs for each operation.
type functionCost struct {
	byRun []float64
	mean  float64
	// sampling is the variance of the mean that comes from taking random samples.
	sampling float64
	byLine   map[string]float64 // by the line's text
	lines    map[string]frame   // by the line's text
	byCallee map[string]float64 // for functions outside the user's modules
}

func load(side Side, unit string) (*costs, error) {
	if Runs(unit) == 0 || len(side.Runs) == 0 {
		return nil, errors.New("there is no profile of " + unit)
	}
	c := &costs{files: newSources(side)}
	var setUp recording
	if side.SetUp != "" {
		var err error
		if setUp, err = read(Run{File: side.SetUp, Iterations: 1}, unit, c.files); err != nil {
			return nil, err
		}
	}
	for _, run := range side.Runs {
		r, err := read(run, unit, c.files)
		if err != nil {
			return nil, err
		}
		r.subtract(setUp, c.files)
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
	c.functions = map[string]*functionCost{}
	for i, r := range c.runs {
		for _, s := range r.samples {
			line, share := s.stack[s.owner], s.cost/float64(len(c.runs))
			name, text := line.function, c.files.text(line.file, line.line)
			f := c.function(name)
			c.functions[name] = f
			f.byRun[i] += s.cost
			f.mean += share
			f.sampling += share * share / s.count
			f.byLine[text] += share
			f.lines[text] = line
			if s.owner > 0 {
				f.byCallee[s.stack[s.owner-1].function] += share
			}
		}
	}
}

// function returns a function's cost, which is zero if it has no samples.
func (c *costs) function(name string) *functionCost {
	if f := c.functions[name]; f != nil {
		return f
	}
	return &functionCost{
		byRun:  make([]float64, len(c.runs)),
		byLine: map[string]float64{}, lines: map[string]frame{}, byCallee: map[string]float64{},
	}
}

// variance returns the variance of a function's mean cost: what sampling must
// cause, or what the runs show, whichever is more. If the costs are shares of a
// fixed total, one function's luck is the others' loss.
func (c *costs) variance(name string, fixedTotal bool) float64 {
	f := c.function(name)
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
	n := float64(len(f.byRun))
	return max(sampling, squares/max(1, n-1)/n)
}

// location says where in a function its cost exceeds that of other the most.
func (c *costs) location(name string, other *functionCost) compare.Location {
	f := c.function(name)
	text, _ := largestExcess(f.byLine, other.byLine)
	line := f.lines[text]
	at := compare.Location{Function: name, File: c.files.display(line.file), Line: line.line}
	if callee, excess := largestExcess(f.byCallee, other.byCallee); excess > (f.mean-other.mean)/2 {
		at.Callee = callee
	}
	return at
}

func largestExcess(a, b map[string]float64) (key string, excess float64) {
	if len(a) == 0 {
		return "", 0
	}
	byExcess := func(x, y string) int { return cmp.Compare(a[x]-b[x], a[y]-b[y]) }
	key = slices.MaxFunc(slices.Sorted(maps.Keys(a)), byExcess)
	return key, a[key] - b[key]
}
