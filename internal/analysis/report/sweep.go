package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/foldhex/foldhex/internal/analysis/stats"
)

// A Sweep is a series of cases that differ only in one size.
type Sweep struct {
	Name    string   `json:"name"` // with * for the size
	Key     string   `json:"key"`
	Curves  []Curve  `json:"curves"`
	Changes []Change `json:"changes"`
}

// A Curve is one implementation's time against the size.
type Curve struct {
	Impl   string   `json:"impl"`
	Slope  *float64 `json:"slope"` // 1 is linear; nil for a single point
	Points []Point  `json:"points"`
}

// A Point is the seconds per operation at one size.
type Point struct {
	Size float64        `json:"size"`
	Time stats.Estimate `json:"time"`
}

// A Change is a change of winner between two measured sizes.
type Change struct {
	From  string   `json:"from"`
	To    string   `json:"to"`
	Below float64  `json:"below"` // the last size at which From was best
	Above float64  `json:"above"` // the first at which To beat it
	Near  *float64 `json:"near"`  // where their curves cross; nil if one has a gap
}

// A step is a case seen as part of one sweep.
type step struct {
	*Case
	sweep, key string
	size       float64
}

func findSweeps(cases []*Case) []Sweep {
	var all []step
	for _, c := range cases {
		for i, part := range c.parts {
			if size, ok := part.Size(); ok && part.Key != "seed" {
				parts := slices.Clone(c.parts)
				parts[i].Value = "*"
				all = append(all, step{c, title(parts, c.setting), cmp.Or(part.Key, "size"), size})
			}
		}
	}
	sweeps := []Sweep{}
	for _, steps := range partition(all, func(s step) string { return s.sweep }) {
		slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(a.size, b.size) })
		steps = slices.CompactFunc(steps, func(a, b step) bool { return math.Abs(a.size/b.size-1) < 1e-9 })
		curves := curvesOf(steps)
		if slices.ContainsFunc(curves, func(c Curve) bool { return c.Slope != nil }) {
			sweeps = append(sweeps, Sweep{steps[0].sweep, steps[0].key, curves, changesOf(steps)})
		}
	}
	return sweeps
}

func curvesOf(steps []step) []Curve {
	cases := make([]*Case, len(steps))
	for i, s := range steps {
		cases[i] = s.Case
	}
	var curves []Curve
	for _, impl := range implsOf(cases) {
		curve := Curve{Impl: impl}
		var sizes []float64
		for _, s := range steps {
			if e := s.timed(impl); e != nil {
				curve.Points = append(curve.Points, Point{s.size, e.Time().Estimate})
				sizes = append(sizes, s.size)
			}
		}
		if len(sizes) > 1 {
			curve.Slope = new(stats.Slope(sizes, timesOf(impl, cases)))
		}
		if len(sizes) > 0 {
			curves = append(curves, curve)
		}
	}
	return curves
}

// changesOf follows the winner up the sizes. A tie changes nothing, so noise
// between two equals is not reported as a crossing.
func changesOf(steps []step) []Change {
	changes := []Change{}
	var leader string
	var led step    // where the leader was last the best
	proven := false // whether the leader ever won without a tie
	for _, s := range steps {
		best := s.Entries[0]
		if !best.Timed() {
			continue
		}
		if e := s.timed(leader); proven && e != nil && e.Status == Tie {
			continue
		}
		if proven && best.Impl != leader {
			changes = append(changes, Change{leader, best.Impl, led.size, s.size, crossing(leader, best.Impl, led, s)})
		}
		leader, led = best.Impl, s
		proven = proven || !slices.ContainsFunc(s.Entries, func(e *Entry) bool { return e.Status == Tie })
	}
	return changes
}

// crossing interpolates, on logarithmic axes, where two curves meet.
func crossing(from, to string, below, above step) *float64 {
	if below.timed(to) == nil || above.timed(from) == nil {
		return nil
	}
	lead := math.Log(below.Entry(to).Ratio.Value)
	lag := math.Log(above.Entry(from).Ratio.Value)
	return new(below.size * math.Pow(above.size/below.size, lead/(lead+lag)))
}
