package render

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/compare"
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
	keys = slices.Sorted(slices.Values(keys[:min(len(keys), maxExtraColumns)]))

	header := strings.Fields("file benchmark case impl status unit samples median low high ratio ratio_low ratio_high")
	rows := [][]string{append(header, each(keys, func(key string) string { return "/" + key })...)}
	for _, c := range r.Cases {
		values := each(keys, func(key string) string { return c.Keys[key] })
		for _, e := range c.Entries {
			names := []string{e.File, e.Benchmark, c.Name, e.Impl, string(e.Status)}
			for _, figures := range csvFigures(e, r.Unit) {
				rows = append(rows, slices.Concat(names, figures, values))
			}
		}
	}
	return rows
}

// csvFigures returns the columns from unit to ratio_high for each of e's rows.
func csvFigures(e *compare.Entry, unit string) [][]string {
	var rows [][]string
	for _, m := range e.Metrics {
		var ratio *compare.Estimate
		if m.Unit == unit {
			ratio = e.Ratio
		}
		unitCells := []string{m.Unit, strconv.Itoa(m.Samples)}
		rows = append(rows, slices.Concat(unitCells, csvEstimate(&m.Estimate), csvEstimate(ratio)))
	}
	if rows == nil {
		rows = append(rows, slices.Concat([]string{"", "0"}, csvEstimate(nil), csvEstimate(nil)))
	}
	return rows
}

func csvEstimate(e *compare.Estimate) []string {
	if e == nil {
		return make([]string, 3)
	}
	return []string{CSVNumber(&e.Value), CSVNumber(e.Low), CSVNumber(e.High)}
}
