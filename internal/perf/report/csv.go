package report

import (
	"encoding/csv"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/stats"
)

// writeCSV writes one row for each benchmark and unit, and one for each failure.
// Every name key gets a column, headed "/key" as in benchstat.
func (r *Report) writeCSV(w io.Writer) error {
	allKeys := map[string]string{}
	for _, c := range r.Cases {
		maps.Copy(allKeys, c.Keys)
	}
	keys := slices.Sorted(maps.Keys(allKeys))

	header := strings.Fields("file benchmark case impl status unit samples median low high ratio ratio_low ratio_high")
	for _, key := range keys {
		header = append(header, render.Inert("/"+key))
	}
	rows := [][]string{header}
	for _, c := range r.Cases {
		var values []string
		for _, key := range keys {
			values = append(values, render.Inert(c.Keys[key]))
		}
		for _, e := range c.Entries {
			names := []string{render.Inert(e.File), render.Inert(e.Benchmark), render.Inert(c.Name), render.Inert(e.Impl), string(e.Status)}
			for _, figures := range e.csvFigures(r.Unit) {
				rows = append(rows, slices.Concat(names, figures, values))
			}
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// csvFigures returns the columns from unit to ratio_high for each of e's rows.
func (e *Entry) csvFigures(unit string) [][]string {
	var rows [][]string
	for _, m := range e.Metrics {
		var ratio *stats.Estimate
		if m.Unit == unit {
			ratio = e.Ratio
		}
		rows = append(rows, slices.Concat([]string{render.Inert(m.Unit), strconv.Itoa(m.Samples)}, csvEstimate(&m.Estimate), csvEstimate(ratio)))
	}
	if rows == nil {
		rows = append(rows, slices.Concat([]string{"", "0"}, csvEstimate(nil), csvEstimate(nil)))
	}
	return rows
}

func csvEstimate(e *stats.Estimate) []string {
	if e == nil {
		return make([]string, 3)
	}
	return []string{render.CSVNumber(&e.Value), render.CSVNumber(e.Low), render.CSVNumber(e.High)}
}
