package report

import (
	"cmp"
	"slices"

	"github.com/foldhex/foldhex/internal/analysis/benchtext"
	"github.com/foldhex/foldhex/internal/analysis/stats"
)

// A Summary ranks the implementations of one benchmark function over the cases
// that all of them completed. Counting the others would flatter whichever
// failed on the hard ones.
type Summary struct {
	Name   string `json:"name"`
	Cases  int    `json:"cases"`
	Common int    `json:"common_cases"`
	Means  []Mean `json:"means"` // best first
}

// A Mean is an implementation's geometric mean time over the best such mean.
type Mean struct {
	Impl      string  `json:"impl"`
	Ratio     float64 `json:"ratio"`
	Completed int     `json:"completed_cases"`
}

func summarize(cases []*Case) []Summary {
	summaries := []Summary{}
	for _, family := range partition(cases, familyName) {
		impls := implsOf(family)
		common := slices.DeleteFunc(slices.Clone(family), func(c *Case) bool {
			return slices.ContainsFunc(impls, func(impl string) bool { return c.timed(impl) == nil })
		})
		if len(impls) < 2 || len(common) < 2 {
			continue
		}
		var means []Mean
		for _, impl := range impls {
			means = append(means, Mean{impl, stats.GeoMean(timesOf(impl, common)), len(timesOf(impl, family))})
		}
		slices.SortStableFunc(means, func(a, b Mean) int { return cmp.Compare(a.Ratio, b.Ratio) })
		best := means[0].Ratio
		for i := range means {
			means[i].Ratio /= best
		}
		summaries = append(summaries, Summary{familyName(family[0]), len(family), len(common), means})
	}
	return summaries
}

// familyName keeps the kinds of timing apart, so that no mean mixes them.
func familyName(c *Case) string {
	parts := []benchtext.Part{{Value: c.family}}
	if timing, ok := c.Keys["timing"]; ok {
		parts = append(parts, benchtext.Part{Key: "timing", Value: timing})
	}
	return title(parts, c.setting)
}

func timesOf(impl string, cases []*Case) []float64 {
	var times []float64
	for _, c := range cases {
		if e := c.timed(impl); e != nil {
			times = append(times, e.Time().Value)
		}
	}
	return times
}
