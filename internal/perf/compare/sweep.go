package compare

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// A Sweep is a series of cases that differ only in one size.
type Sweep struct {
	Name    string      `json:"name"` // with * for the size
	Key     string      `json:"key"`
	Curves  []Curve     `json:"curves"`
	Changes []Crossover `json:"changes"`

	Unit string `json:"-"`
}

// A Curve is one implementation's results against the size.
type Curve struct {
	Impl   string   `json:"impl"`
	Slope  *float64 `json:"slope"` // 1 is linear; nil for a single point
	Points []Point  `json:"points"`
}

// A Point is the result at one size, in the unit that is ranked.
type Point struct {
	Size float64  `json:"size"`
	Time Estimate `json:"time"`
}

// A Crossover is a change of winner between two measured sizes.
type Crossover struct {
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

// maxSweptParts bounds the cost of a very deep name, which is copied for each size in it.
const maxSweptParts = 16

func findSweeps(cases []*Case, unit string) []Sweep {
	var all []sizedCase
	for _, c := range cases {
		for i, part := range c.parts[:min(len(c.parts), maxSweptParts)] {
			if size, ok := part.Size(); ok && part.Key != "seed" {
				parts := slices.Clone(c.parts)
				parts[i].Value = "*"
				all = append(all, sizedCase{c, title(parts, c.setting), cmp.Or(part.Key, "size"), size})
			}
		}
	}
	sweeps := []Sweep{}
	for _, series := range Partition(all, func(s sizedCase) string { return s.sweep }) {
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
	points := map[string][]Point{}
	for _, s := range series {
		for _, e := range s.Entries {
			if e.score.Value > 0 {
				points[e.Impl] = append(points[e.Impl], Point{s.size, e.score.Estimate})
			}
		}
	}
	var curves []Curve
	for _, impl := range slices.Sorted(maps.Keys(points)) {
		curve := Curve{Impl: impl, Points: points[impl]}
		var sizes, scores []float64
		for _, p := range curve.Points {
			sizes, scores = append(sizes, p.Size), append(scores, p.Time.Value)
		}
		if len(sizes) > 1 {
			curve.Slope = new(slope(sizes, scores))
		}
		curves = append(curves, curve)
	}
	return curves
}

// changesOf follows the winner up the sizes. A tie changes nothing, so noise
// between two equals is not reported as a crossing.
func changesOf(series []sizedCase) []Crossover {
	changes := []Crossover{}
	var leader string
	var led sizedCase // where the leader was last the best
	proven := false   // whether the leader ever won without a tie
	for _, s := range series {
		best := s.Entries[0]
		if best.score.Samples == 0 || best.Status == Listed && len(s.Entries) > 1 && s.Entries[1].Status == Listed {
			continue
		}
		if e := s.Entry(leader); proven && e != nil && e.level() {
			continue
		}
		if proven && best.Impl != leader {
			changes = append(changes, Crossover{leader, best.Impl, led.size, s.size, crossing(leader, best.Impl, led, s)})
		}
		leader, led = best.Impl, s
		proven = proven || !slices.ContainsFunc(s.Entries, (*Entry).level)
	}
	return changes
}

// level reports whether the entry is not shown to be behind the best.
func (e *Entry) level() bool { return e.Status == Tie || e.Status == Undecided }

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
