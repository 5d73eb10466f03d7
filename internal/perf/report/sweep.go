package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/stats"
)

// A Sweep is a series of cases that differ only in one size.
type Sweep struct {
	Name    string   `json:"name"` // with * for the size
	Key     string   `json:"key"`
	Curves  []Curve  `json:"curves"`
	Changes []Change `json:"changes"`

	unit string
}

// A Curve is one implementation's results against the size.
type Curve struct {
	Impl   string   `json:"impl"`
	Slope  *float64 `json:"slope"` // 1 is linear; nil for a single point
	Points []Point  `json:"points"`
}

// A Point is the result at one size, in the unit that is ranked.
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

// A sizedCase is a case seen as part of one sweep.
type sizedCase struct {
	*Case
	sweep, key string
	size       float64
}

func findSweeps(cases []*Case, unit string) []Sweep {
	var all []sizedCase
	for _, c := range cases {
		for i, part := range c.parts {
			if size, ok := part.Size(); ok && part.Key != "seed" {
				parts := slices.Clone(c.parts)
				parts[i].Value = "*"
				all = append(all, sizedCase{c, title(parts, c.setting), cmp.Or(part.Key, "size"), size})
			}
		}
	}
	sweeps := []Sweep{}
	for _, series := range partition(all, func(s sizedCase) string { return s.sweep }) {
		slices.SortStableFunc(series, func(a, b sizedCase) int { return cmp.Compare(a.size, b.size) })
		series = slices.CompactFunc(series, func(a, b sizedCase) bool { return math.Abs(a.size/b.size-1) < 1e-9 })
		curves := curvesOf(series)
		if slices.ContainsFunc(curves, func(c Curve) bool { return c.Slope != nil }) {
			sweeps = append(sweeps, Sweep{series[0].sweep, series[0].key, curves, changesOf(series), unit})
		}
	}
	return sweeps
}

func curvesOf(series []sizedCase) []Curve {
	cases := make([]*Case, len(series))
	for i, s := range series {
		cases[i] = s.Case
	}
	var curves []Curve
	for _, impl := range implsOf(cases) {
		curve := Curve{Impl: impl}
		var sizes []float64
		for _, s := range series {
			if e := s.scored(impl); e != nil {
				curve.Points = append(curve.Points, Point{s.size, e.score.Estimate})
				sizes = append(sizes, s.size)
			}
		}
		if len(sizes) > 1 {
			curve.Slope = new(stats.Slope(sizes, scoresOf(impl, cases)))
		}
		if len(sizes) > 0 {
			curves = append(curves, curve)
		}
	}
	return curves
}

// changesOf follows the winner up the sizes. A tie changes nothing, so noise
// between two equals is not reported as a crossing.
func changesOf(series []sizedCase) []Change {
	changes := []Change{}
	var leader string
	var led sizedCase // where the leader was last the best
	proven := false   // whether the leader ever won without a tie
	for _, s := range series {
		best := s.Entries[0]
		if best.score.Samples == 0 {
			continue
		}
		if e := s.Entry(leader); proven && e != nil && e.Status == Tie {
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
func crossing(from, to string, below, above sizedCase) *float64 {
	if below.scored(to) == nil || above.scored(from) == nil || below.scored(from) == nil || above.scored(to) == nil {
		return nil
	}
	lead := math.Log(below.Entry(to).behind)
	lag := math.Log(above.Entry(from).behind)
	if lead+lag == 0 {
		return nil
	}
	return new(below.size * math.Pow(above.size/below.size, lead/(lead+lag)))
}
