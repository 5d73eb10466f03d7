package render

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/lists"
)

// rankingRecords returns one row for each benchmark and unit, and one for each failure.
// The commonest name keys get columns, headed "/key" as in benchstat.
func rankingRecords(r *compare.Ranking) [][]string {
	uses := map[string]int{}
	for _, c := range r.Cases {
		for key := range c.Keys {
			uses[key]++
		}
	}
	keys := slices.Sorted(maps.Keys(uses))
	slices.SortStableFunc(keys, func(a, b string) int { return uses[b] - uses[a] })
	keys = slices.Sorted(slices.Values(extraColumns(keys)))

	header := strings.Fields("file benchmark case impl status unit samples median low high ratio ratio_low ratio_high")
	rows := [][]string{append(header, lists.Each(keys, func(key string) string { return "/" + key })...)}
	for _, c := range r.Cases {
		values := lists.Each(keys, func(key string) string { return c.Keys[key] })
		for _, e := range c.Entries {
			names := []string{e.File, e.Benchmark, c.Name, e.Impl, string(e.Status)}
			if len(e.Metrics) == 0 {
				rows = append(rows, slices.Concat(names, []string{"", "0"}, csvEstimate(nil), csvEstimate(nil), values))
			}
			for _, m := range e.Metrics {
				var ratio *compare.Estimate
				if m.Unit == r.Unit {
					ratio = e.Ratio
				}
				unit := []string{m.Unit, strconv.Itoa(m.Samples)}
				rows = append(rows, slices.Concat(names, unit, csvEstimate(&m.Estimate), csvEstimate(ratio), values))
			}
		}
	}
	return rows
}

func csvEstimate(e *compare.Estimate) []string {
	if e == nil {
		return make([]string, 3)
	}
	return []string{CSVNumber(&e.Value), CSVNumber(e.Low), CSVNumber(e.High)}
}
