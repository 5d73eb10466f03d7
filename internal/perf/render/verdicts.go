package render

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// Comparison writes verdicts. The caller shows the comparison's Notes.
func Comparison(w io.Writer, c *compare.Comparison, format Format) (err error) {
	switch format {
	case Text:
		_, err = io.WriteString(w, verdictText(c))
	case Markdown:
		_, err = io.WriteString(w, comment(c))
	case CSV:
		err = writeVerdictCSV(w, c)
	case JSON:
		list := func(s []string) []string { return append([]string{}, s...) } // [], not null
		err = WriteJSON(w, struct {
			Pass                bool              `json:"pass"`
			Outcome             compare.Outcome   `json:"outcome"`
			Reasons             []string          `json:"reasons"`
			Old                 string            `json:"old"`
			New                 string            `json:"new"`
			Threshold           float64           `json:"threshold"`
			Confidence          float64           `json:"confidence"`
			Results             []*compare.Row    `json:"results"`
			Geomeans            []compare.Geomean `json:"geomeans"`
			FailedPackages      []string          `json:"failed_packages"`
			UnchangedPackages   []string          `json:"unchanged_packages"`
			Unreached           []compare.Name    `json:"unreached"`
			Unaccounted         []results.Doubt   `json:"unaccounted"`
			Reached             []compare.Name    `json:"reached"`
			ChangedFunctions    []string          `json:"changed_functions"`
			UnexecutedFunctions []string          `json:"unexecuted_functions"`
			Notes               []string          `json:"notes"`
		}{
			c.Outcome() == compare.Pass, c.Outcome(), list(reasons(c)), c.OldName, c.NewName, generalThreshold(c), 1 - compare.Alpha,
			append([]*compare.Row{}, c.Rows...), c.Geomeans(), list(c.FailedPackages), list(c.UnchangedPackages),
			append([]compare.Name{}, c.Unreached...), append([]results.Doubt{}, c.Unaccounted...), append([]compare.Name{}, c.Reached...),
			list(c.ChangedFunctions), list(c.UnexecutedFunctions),
			list(slices.Concat(c.Remarks, c.Notes)),
		})
	default:
		err = ErrFormat
	}
	return err
}

// writeVerdictCSV writes a row for each benchmark and unit, after one for each failed package.
func writeVerdictCSV(w io.Writer, c *compare.Comparison) error {
	rows := [][]string{strings.Fields("package name unit change low high verdict fails old new old_samples new_samples p gomaxprocs setting " +
		"threshold reason method old_side new_side")}
	var packages []*compare.Row
	for _, pkg := range c.FailedPackages {
		packages = append(packages, &compare.Row{Package: pkg, Verdict: compare.Failed, Fails: true})
	}
	text, number := Inert, CSVNumber
	for _, row := range slices.Concat(packages, c.Rows) {
		rows = append(rows, []string{
			text(row.Package), text(row.Name), text(row.Unit), number(row.Change), number(row.Low), number(row.High),
			string(row.Verdict), strconv.FormatBool(row.Fails), number(row.Old.Median), number(row.New.Median),
			strconv.Itoa(row.Old.Samples), strconv.Itoa(row.New.Samples), number(row.P), strconv.Itoa(row.Procs), text(row.Setting),
			number(&row.Threshold), string(row.Reason), string(row.Method), text(c.OldName), text(c.NewName),
		})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func verdictText(c *compare.Comparison) string {
	t := Table{Columns: []Column{
		Left("benchmark"), Right("old"), Right("new"), Right("change"),
		Right(fmt.Sprintf("%g%% interval", 100*(1-compare.Alpha))), Left("verdict"),
	}}
	label := labeler(c)
	for _, row := range c.Rows {
		name := withUnit(label(row), row.Unit)
		if worthShowing(row) {
			t.Add(name, sideCell(row.Old, row.Unit), sideCell(row.New, row.Unit), changeCell(row), intervalCell(row), verdictCell(row))
		}
	}
	for _, mean := range geomeans(c) {
		t.Add(withUnit("geomean", mean.Unit), Quantity(mean.Old, mean.Unit), Quantity(mean.New, mean.Unit), Percent(mean.Change))
	}
	out := Wrap("old: "+c.OldName) + Wrap("new: "+c.NewName)
	if len(t.Rows) > 0 {
		out += "\n" + t.Text()
	}
	out += profiles(c) + "\n"
	for _, remark := range remarks(c) {
		out += Wrap(remark)
	}
	outcome := strings.ToUpper(string(c.Outcome())) + ": "
	for _, reason := range reasons(c) {
		out += Wrap(outcome + reason)
	}
	return out + Wrap(outcome+tally(c))
}

// Profiles writes the causes of the rows that have some, as text.
func Profiles(w io.Writer, c *compare.Comparison) error {
	_, err := io.WriteString(w, profiles(c))
	return err
}

func profiles(c *compare.Comparison) (out string) {
	label := labeler(c)
	for _, row := range c.Rows {
		if causes := Causes(row); causes != "" {
			out += "\n" + Wrap("Profile of "+withUnit(label(row), row.Unit)) + causes
		}
	}
	return out
}

// Causes returns a row's Causes and CauseNote as indented text.
func Causes(row *compare.Row) (out string) {
	t := Table{Columns: []Column{Left("function"), Right("old"), Right("new"), Left("where")}}
	for _, cause := range row.Causes {
		t.Add(functionCell(cause.Location), Quantity(cause.Old, row.Unit), Quantity(cause.New, row.Unit), placeCell(cause.Location))
	}
	if len(t.Rows) > 0 {
		out = t.Text()
	}
	if row.CauseNote != "" {
		out += Wrap(margin + row.CauseNote)
	}
	return out
}

func functionCell(l compare.Location) string {
	// The import path is left out, but not a slash within type arguments.
	name, _, _ := strings.Cut(l.Function, "[")
	start := strings.LastIndex(name, "/") + 1
	if pkg, _, _ := strings.Cut(name[start:], "."); start > 0 && len(pkg) > 1 && pkg[0] == 'v' && strings.Trim(pkg[1:], "0123456789") == "" {
		start = strings.LastIndex(name[:start-1], "/") + 1 // A major version alone names no package.
	}
	name = l.Function[start:]
	if l.Callee != "" {
		name += " → " + l.Callee
	}
	return name
}

func placeCell(l compare.Location) string {
	if l.Line == 0 {
		return l.File
	}
	return l.File + ":" + strconv.Itoa(l.Line)
}

// geomeans returns those that say more than a single row does, the time's first.
func geomeans(c *compare.Comparison) []compare.Geomean {
	means := slices.DeleteFunc(c.Geomeans(), func(m compare.Geomean) bool { return m.Benchmarks < 2 })
	slices.SortFunc(means, func(a, b compare.Geomean) int { return compareUnits(a.Unit, b.Unit) })
	return means
}

func compareUnits(a, b string) int { return strings.Compare(withUnit("", a), withUnit("", b)) }

// worthShowing reports whether people need to see a row: times, results that
// have nothing but other units, and other units where they changed.
func worthShowing(row *compare.Row) bool {
	switch {
	case row.Restates():
		return false
	case row.Fails || row.Unit == results.Time || row.Untimed || row.Reason == compare.SomeRuns:
		return true
	case !row.Compared():
		return row.Counts || row.Verdict == compare.Missing
	case row.Inconclusive():
		return true
	}
	return *row.Old.Median != *row.New.Median && (row.P == nil || *row.P <= compare.Alpha || row.Counts && row.Verdict == compare.Undecided)
}

// labeler returns a function that names a row's benchmark, with its package and
// GOMAXPROCS where the rows differ in them.
func labeler(c *compare.Comparison) func(*compare.Row) string {
	packages, procs := map[string]bool{}, map[int]bool{}
	for _, row := range c.Rows {
		packages[row.Package], procs[row.Procs] = true, true
	}
	delete(procs, 0)
	delete(packages, "")
	shared := sharedFolder(packages)
	return func(row *compare.Row) string {
		label := row.Name
		if len(procs) > 1 {
			label = row.FullName()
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

func withUnit(name, unit string) string {
	if unit == results.Time {
		return name
	}
	return name + " " + unit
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

func sideCell(s compare.Side, unit string) string {
	switch {
	case s.Failure != "":
		return string(s.Failure)
	case s.Median == nil:
		return "-"
	}
	return Quantity(*s.Median, unit)
}

func intervalCell(row *compare.Row) string {
	switch {
	case !row.Compared():
		return ""
	case row.Exact:
		return "exact"
	case row.P == nil:
		return "?"
	}
	low, high := row.Interval()
	return Percent(low) + " to " + Percent(high)
}

func changeCell(row *compare.Row) string {
	if !row.Compared() {
		return ""
	}
	return Percent(row.Percent())
}

// verdictCell returns the verdict, in capitals if it fails the run.
func verdictCell(row *compare.Row) string {
	switch {
	case row.Verdict == compare.Worse && row.Unit == results.Time:
		return "SLOWER"
	case row.Fails:
		return strings.ToUpper(string(row.Verdict))
	}
	return string(row.Verdict)
}

// Percent formats a change with its sign.
func Percent(x float64) string {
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
