package compare

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/lists"
)

// A Sweep is a series of cases that differ only in one size.
type Sweep struct {
	Name    string      `json:"name"` // with * for the size
	Key     string      `json:"key"`
	Curves  []Curve     `json:"curves"`
	Changes []Crossover `json:"changes"`
	// Contested lists those between whom first place passes with no proof that the winner changed.
	Contested []string `json:"contested,omitempty"`

	Cases []*Case `json:"-"` // by rising size
	Part  int     `json:"-"` // the index of the size in their Parts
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
	sweep string
	part  int
	size  float64
}

// maxSweptParts bounds the cost of a very deep name, which is copied for each size in it.
const maxSweptParts = 16

func findSweeps(cases []*Case) []Sweep {
	var all []sizedCase
	for _, c := range cases {
		for i, part := range c.Parts[:min(len(c.Parts), maxSweptParts)] {
			if size, ok := part.Size(); ok && part.Key != "seed" {
				parts := slices.Clone(c.Parts)
				parts[i].Value = "*"
				all = append(all, sizedCase{c, title(parts, c.Setting), i, size})
			}
		}
	}
	sweeps := []Sweep{}
	for _, series := range lists.Partition(all, func(s sizedCase) string { return s.sweep }) {
		slices.SortStableFunc(series, func(a, b sizedCase) int { return cmp.Compare(a.size, b.size) })
		series = slices.CompactFunc(series, func(a, b sizedCase) bool { return math.Abs(a.size/b.size-1) < 1e-9 })
		first := series[0]
		sweep := Sweep{Name: first.sweep, Key: cmp.Or(first.Parts[first.part].Key, "size"), Part: first.part}
		sweep.Cases = lists.Each(series, func(s sizedCase) *Case { return s.Case })
		sweep.Curves = curvesOf(series)
		if slices.ContainsFunc(sweep.Curves, func(c Curve) bool { return c.Slope != nil }) {
			sweep.followWinner(series)
			sweeps = append(sweeps, sweep)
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
		if len(curve.Points) > 1 {
			curve.Slope = new(slope(curve.Points))
		}
		curves = append(curves, curve)
	}
	return curves
}

// followWinner finds the changes of winner. One counts only if each of the two is shown to be
// ahead of the other at its own size, so that noise between equals is not reported as a crossing.
func (sweep *Sweep) followWinner(series []sizedCase) {
	const maxLookBack = 100 // This keeps the cost linear in the number of sizes.
	sweep.Changes = []Crossover{}
	var wins []sizedCase // the sizes since the last change
	for _, s := range lists.Where(series, func(s sizedCase) bool { return s.winner() != "" }) {
		for _, won := range slices.Backward(wins) {
			if from, to := won.winner(), s.winner(); from != to && won.clearlyBehind(to) && s.clearlyBehind(from) {
				sweep.Changes = append(sweep.Changes, Crossover{from, to, won.size, s.size, crossing(from, to, won, s)})
				wins = nil
				break
			}
		}
		wins = append(wins[max(0, len(wins)-maxLookBack):], s)
	}
	if winners := lists.Unique(lists.Each(wins, sizedCase.winner)); len(winners) > 1 {
		sweep.Contested = winners
	}
}

// winner returns the implementation that is best or alone has a result, or else "".
func (c *Case) winner() string {
	first := c.Entries[0]
	hasNoRival := first.Status == Listed && (len(c.Entries) == 1 || c.Entries[1].Status != Listed)
	if first.Status == Best || hasNoRival {
		return first.Impl
	}
	return ""
}

// clearlyBehind reports whether an implementation has no result, or is shown to be worse than the best.
func (c *Case) clearlyBehind(impl string) bool {
	e := c.byImpl[impl]
	return e == nil || !slices.Contains([]Verdict{Best, Tie, Undecided}, e.Status)
}

// crossing interpolates, on logarithmic axes, where two curves meet.
func crossing(from, to string, below, above sizedCase) *float64 {
	if below.scored(to) == nil || above.scored(from) == nil || below.scored(from) == nil || above.scored(to) == nil {
		return nil
	}
	lead := math.Log(below.scored(to).behind)
	lag := math.Log(above.scored(from).behind)
	if lead+lag == 0 {
		return nil
	}
	return new(below.size * math.Pow(above.size/below.size, lead/(lead+lag)))
}
