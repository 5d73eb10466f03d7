package gate

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/stats"
)

// Write writes the result. The caller shows its Notes.
func (r *Result) Write(w io.Writer, format render.Format) error {
	var text string
	switch format {
	case render.Text:
		text = r.table().Text() + "\n"
		for _, line := range r.conclusion() {
			text += render.Wrap(line)
		}
	case render.Markdown:
		text = r.table().Markdown()
		for _, line := range r.conclusion() {
			text += "\n" + render.EscapeMarkdown(line) + "\n"
		}
	case render.CSV:
		return r.writeCSV(w)
	case render.JSON:
		return r.writeJSON(w)
	default:
		return render.ErrFormat
	}
	_, err := io.WriteString(w, text)
	return err
}

func (r *Result) writeJSON(w io.Writer) error {
	return render.WriteJSON(w, struct {
		Pass           bool     `json:"pass"`
		Reasons        []string `json:"reasons"`
		Threshold      float64  `json:"threshold"`
		Confidence     float64  `json:"confidence"`
		Results        []*Row   `json:"results"`
		FailedPackages []string `json:"failed_packages"`
		Notes          []string `json:"notes"`
	}{
		r.Passed(), r.reasonsToFail(), r.options.Threshold, stats.ChangeConfidence, r.Rows,
		append([]string{}, r.FailedPackages...), append([]string{}, r.Notes...), // [], not null
	})
}

// writeCSV writes a row for each benchmark and unit, after one for each failed package.
func (r *Result) writeCSV(w io.Writer) error {
	rows := [][]string{strings.Fields("package name unit change low high verdict fails old new old_samples new_samples p gomaxprocs setting")}
	var packages []*Row
	for _, pkg := range r.FailedPackages {
		packages = append(packages, &Row{Package: pkg, Verdict: Failed, Fails: true})
	}
	text, number := render.Inert, render.CSVNumber
	for _, row := range slices.Concat(packages, r.Rows) {
		rows = append(rows, []string{
			text(row.Package), text(row.Name), text(row.Unit), number(row.Change), number(row.Low), number(row.High),
			string(row.Verdict), strconv.FormatBool(row.Fails), number(row.Old.Median), number(row.New.Median),
			strconv.Itoa(row.Old.Samples), strconv.Itoa(row.New.Samples), number(row.P), strconv.Itoa(row.Procs), text(row.Setting),
		})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func (r *Result) table() *render.Table {
	t := &render.Table{Columns: []render.Column{
		render.Left("benchmark"), render.Right("old"), render.Right("new"), render.Right("change"),
		render.Right(fmt.Sprintf("%g%% interval", 100*stats.ChangeConfidence)), render.Left("verdict"),
	}}
	label := r.labeler()
	for _, row := range r.Rows {
		if !row.worthShowing() {
			continue
		}
		name, change, interval := label(row), "", ""
		if row.Unit != results.Time {
			name += " " + row.Unit
		}
		if row.change != nil {
			change, interval = percent(row.change.Percent()), row.interval()
		}
		t.Add(name, row.Old.cell(row.Unit), row.New.cell(row.Unit), change, interval, row.verdictCell())
	}
	return t
}

// worthShowing reports whether people need to see a row: times, results that
// have nothing but other units, and other units where they changed.
func (row *Row) worthShowing() bool {
	switch {
	case row.Fails || row.Unit == results.Time || row.untimed:
		return true
	case row.change == nil:
		return row.judged || row.Verdict == Missing
	case !row.change.Tested:
		return row.change.Percent() != 0
	}
	return *row.P <= Alpha || row.judged && row.Verdict == Undecided
}

// labeler returns a function that names a row's benchmark, with its package and
// GOMAXPROCS where the rows differ in them.
func (r *Result) labeler() func(*Row) string {
	packages, procs := map[string]bool{}, map[int]bool{}
	for _, row := range r.Rows {
		packages[row.Package], procs[row.Procs] = true, true
	}
	delete(procs, 0)
	delete(packages, "")
	shared := sharedFolder(packages)
	return func(row *Row) string {
		label := row.Name
		if len(procs) > 1 {
			label = results.WithProcs(label, row.Procs)
		}
		if len(packages) > 1 && row.Package != "" {
			label = strings.TrimPrefix(row.Package, shared) + "." + label
		}
		if row.Setting != "" {
			label += " (" + row.Setting + ")"
		}
		return label
	}
}

// sharedFolder returns the longest start of all import paths that ends in a slash.
func sharedFolder(packages map[string]bool) string {
	shared, first := "", true
	for pkg := range packages {
		if first {
			shared, first = pkg[:strings.LastIndex(pkg, "/")+1], false
		}
		for !strings.HasPrefix(pkg, shared) {
			shared = shared[:strings.LastIndex(shared[:len(shared)-1], "/")+1]
		}
	}
	return shared
}

func (s Side) cell(unit string) string {
	switch {
	case s.Failure != "":
		return string(s.Failure)
	case s.Median == nil:
		return "-"
	}
	return render.Quantity(*s.Median, unit)
}

func (row *Row) interval() string {
	switch {
	case row.exact:
		return "exact"
	case !row.change.Tested:
		return "?"
	}
	return percent(row.low) + " to " + percent(row.high)
}

// verdictCell returns the verdict, in capitals if it fails the run.
func (row *Row) verdictCell() string {
	switch {
	case row.Verdict == Worse && row.Unit == results.Time:
		return "SLOWER"
	case row.Fails:
		return strings.ToUpper(string(row.Verdict))
	}
	return string(row.Verdict)
}

func percent(x float64) string {
	switch {
	case math.IsInf(x, 0):
		return strings.Replace(fmt.Sprint(x), "Inf", "∞", 1)
	case math.Abs(x) >= 1e6:
		return fmt.Sprintf("%+.1e%%", x)
	case math.Abs(x) < 0.05:
		return "+0.0%"
	}
	return fmt.Sprintf("%+.1f%%", x)
}
