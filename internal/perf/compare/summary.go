package compare

import (
	"slices"

	"github.com/aclements/go-moremath/stats"

	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/results"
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

// A Mean is an implementation's geometric mean over the best such mean, or
// over the base's.
type Mean struct {
	Impl      string  `json:"impl"`
	Ratio     float64 `json:"ratio"`
	Completed int     `json:"completed_cases"`
}

func summarize(cases []*Case, direction results.Direction) []Summary {
	summaries := []Summary{}
	for _, family := range lists.Partition(cases, familyName) {
		impls := implsOf(family)
		common := slices.DeleteFunc(slices.Clone(family), func(c *Case) bool {
			return slices.ContainsFunc(impls, func(impl string) bool { return c.scored(impl) == nil })
		})
		if len(impls) < 2 || len(common) < 2 {
			continue
		}
		means := lists.Each(impls, func(impl string) Mean {
			return Mean{impl, stats.GeoMean(scoresOf(impl, common)), len(scoresOf(impl, family))}
		})
		slices.SortStableFunc(means, func(a, b Mean) int { return compareScores(a.Ratio, b.Ratio, direction) })
		reference := means[0].Ratio
		if base := common[0].Base; base != nil {
			i := slices.IndexFunc(means, func(m Mean) bool { return m.Impl == base.Impl })
			if i < 0 {
				continue
			}
			reference = means[i].Ratio
		}
		for i := range means {
			means[i].Ratio /= reference
		}
		summaries = append(summaries, Summary{familyName(family[0]), len(family), len(common), means})
	}
	return summaries
}

// familyName keeps the kinds of timing apart, so that no mean mixes them.
func familyName(c *Case) string {
	parts := []results.Part{{Value: c.Family}}
	if timing, ok := c.Keys["timing"]; ok {
		parts = append(parts, results.Part{Key: "timing", Value: timing})
	}
	return title(parts, c.Setting)
}

func scoresOf(impl string, cases []*Case) []float64 {
	var scores []float64
	for _, c := range cases {
		if e := c.scored(impl); e != nil {
			scores = append(scores, e.score.Value)
		}
	}
	return scores
}
