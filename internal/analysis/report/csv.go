package report

import (
	"encoding/csv"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/analysis/stats"
	"github.com/foldhex/foldhex/internal/analysis/table"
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
		header = append(header, table.Inert("/"+key))
	}
	rows := [][]string{header}
	for _, c := range r.Cases {
		var values []string
		for _, key := range keys {
			values = append(values, table.Inert(c.Keys[key]))
		}
		for _, e := range c.Entries {
			names := []string{table.Inert(e.File), table.Inert(e.Benchmark), table.Inert(c.Name), table.Inert(e.Impl), string(e.Status)}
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
		rows = append(rows, slices.Concat([]string{table.Inert(m.Unit), strconv.Itoa(m.Samples)}, csvEstimate(&m.Estimate), csvEstimate(ratio)))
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
	return []string{table.CSVNumber(&e.Value), table.CSVNumber(e.Low), table.CSVNumber(e.High)}
}
