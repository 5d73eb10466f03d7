package report

import (
	"encoding/csv"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/analysis/benchtext"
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
		header = append(header, inert("/"+key))
	}
	rows := [][]string{header}
	for _, c := range r.Cases {
		var values []string
		for _, key := range keys {
			values = append(values, inert(c.Keys[key]))
		}
		for _, e := range c.Entries {
			names := []string{inert(e.File), inert(e.Benchmark), inert(c.Name), inert(e.Impl), string(e.Status)}
			for _, figures := range e.csvFigures() {
				rows = append(rows, slices.Concat(names, figures, values))
			}
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// csvFigures returns the columns from unit to ratio_high for each of e's rows.
func (e *Entry) csvFigures() [][]string {
	var rows [][]string
	for _, m := range e.Metrics {
		var ratio *stats.Estimate
		if m.Unit == benchtext.Time {
			ratio = e.Ratio
		}
		rows = append(rows, slices.Concat([]string{inert(m.Unit), strconv.Itoa(m.Samples)}, csvEstimate(&m.Estimate), csvEstimate(ratio)))
	}
	if rows == nil {
		rows = append(rows, slices.Concat([]string{"", "0"}, csvEstimate(nil), csvEstimate(nil)))
	}
	return rows
}

func csvEstimate(e *stats.Estimate) []string {
	cells := make([]string, 3)
	if e == nil {
		return cells
	}
	for i, number := range []*float64{&e.Value, e.Low, e.High} {
		if number != nil {
			cells[i] = strconv.FormatFloat(*number, 'g', 10, 64)
		}
	}
	return cells
}

// inert keeps a spreadsheet from reading a name as a formula.
func inert(name string) string {
	name = table.Printable(name)
	if strings.IndexAny(strings.TrimLeft(name, " "), "=+-@") == 0 {
		return "'" + name
	}
	return name
}
