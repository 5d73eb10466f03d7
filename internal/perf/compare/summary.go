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

func (r *Ranking) summarize(direction results.Direction) {
	for _, family := range lists.Partition(r.Cases, familyName) {
		impls := implsOf(family)
		common := slices.DeleteFunc(slices.Clone(family), func(c *Case) bool {
			return slices.ContainsFunc(impls, func(impl string) bool { return c.scored(impl) == nil })
		})
		if len(impls) < 2 || len(common) < 2 {
			continue
		}
		means := lists.Each(impls, func(impl string) Mean {
			scores := lists.Each(common, func(c *Case) float64 { return c.scored(impl).score.Value })
			completed := lists.Where(family, func(c *Case) bool { return c.scored(impl) != nil })
			return Mean{impl, stats.GeoMean(scores), len(completed)}
		})
		slices.SortStableFunc(means, func(a, b Mean) int { return compareScores(a.Ratio, b.Ratio, direction) })
		base := common[0].Base
		at := slices.IndexFunc(means, func(m Mean) bool { return base == nil || m.Impl == base.Impl })
		if at < 0 {
			continue // The base did not run in this family.
		}
		reference := means[at].Ratio
		for i := range means {
			means[i].Ratio /= reference
		}
		r.Summaries = append(r.Summaries, Summary{familyName(family[0]), len(family), len(common), means})
	}
}

func familyName(c *Case) string { return title([]results.Part{{Value: c.Family}}, c.Setting) }
