package render

import (
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// Comparison writes verdicts. The caller shows the comparison's Notes.
func Comparison(w io.Writer, c *compare.Comparison, format Format) error {
	layout := verdictBlocks
	if format == Markdown {
		layout = comment
	}
	d := Document{Blocks: layout(c), Records: verdictRecords(c), Value: verdictValue(c), maxMarkdown: maxComment}
	return d.Write(w, format)
}

// Profiles writes the causes of the rows that have some as text, to follow the verdicts.
func Profiles(w io.Writer, c *compare.Comparison) error {
	texts := lists.Each(profiles(c), func(b Block) string { return "\n" + b.text() })
	_, err := io.WriteString(w, strings.Join(texts, ""))
	return err
}

func verdictValue(c *compare.Comparison) any {
	return struct {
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
		Unaccounted         []results.Doubt   `json:"unaccounted"`
		Unreached           []results.Name    `json:"unreached"`
		Reached             []results.Name    `json:"reached"`
		ChangedFunctions    []string          `json:"changed_functions"`
		UnexecutedFunctions []string          `json:"unexecuted_functions"`
		Notes               []string          `json:"notes"`
	}{
		c.Outcome() == compare.Pass, c.Outcome(), NotNil(reasons(c)), c.OldName, c.NewName,
		generalThreshold(c), 1 - compare.Alpha, NotNil(c.Rows), c.Geomeans(),
		NotNil(c.FailedPackages), NotNil(c.UnchangedPackages), NotNil(c.Unaccounted), NotNil(c.Unreached),
		NotNil(c.Reached), NotNil(c.ChangedFunctions), NotNil(c.UnexecutedFunctions),
		NotNil(append(remarks(c), c.Notes...)),
	}
}

// NotNil returns a list that JSON shows as [] if it is empty, and not as null.
func NotNil[T any](list []T) []T { return append([]T{}, list...) }

// verdictRecords returns a record for each benchmark and unit. Whatever else the
// outcome rests on has a record with no unit.
func verdictRecords(c *compare.Comparison) [][]string {
	const note, unreached compare.Verdict = "note", "unreached"
	var rows []*compare.Row
	add := func(pkg, name string, verdict compare.Verdict, reason string) {
		row := &compare.Row{Package: pkg, Name: name, Verdict: verdict, Reason: compare.Reason(reason)}
		row.Fails, rows = verdict == compare.Failed, append(rows, row)
	}
	for _, pkg := range c.FailedPackages {
		add(pkg, "", compare.Failed, "")
	}
	for _, unit := range c.UnitsWithoutData() {
		add("", "", compare.Failed, noData(unit))
	}
	for _, d := range c.Unaccounted {
		add(d.Package, d.Name, compare.Undecided, d.Reason)
	}
	rows = append(rows, c.Rows...)
	for _, n := range c.Unreached {
		add(n.Package, n.Name, unreached, "")
	}
	for _, finding := range findings(c, math.MaxInt) {
		add("", "", note, finding)
	}
	header := strings.Fields(`package name unit change low high verdict fails old new old_samples new_samples
		p gomaxprocs setting threshold reason method old_side new_side method_reason`)
	return slices.Insert(lists.Each(rows, func(row *compare.Row) []string {
		return []string{
			row.Package, row.Name, row.Unit, CSVNumber(row.Change), CSVNumber(row.Low), CSVNumber(row.High),
			string(row.Verdict), strconv.FormatBool(row.Fails), CSVNumber(row.Old.Median), CSVNumber(row.New.Median),
			strconv.Itoa(row.Old.Samples), strconv.Itoa(row.New.Samples), CSVNumber(row.P), strconv.Itoa(row.Procs),
			row.Setting, CSVNumber(&row.Threshold), string(row.Reason), string(row.Method), c.OldName, c.NewName,
			row.MethodReason,
		}
	}), 0, header)
}

// IntervalColumn heads the intervals of [ChangeCells].
func IntervalColumn() Column { return Right(fmt.Sprintf("%g%% interval", 100*(1-compare.Alpha))) }

// verdictBlocks lays out the verdicts for a terminal, where the last line is seen first.
func verdictBlocks(c *compare.Comparison) []Block {
	t := Table{Columns: []Column{
		Left("benchmark"), Right("old"), Right("new"), Right("change"), IntervalColumn(), Left("verdict"),
	}}
	for _, row := range rowsWhere(c, worthShowing) {
		change, interval := ChangeCells(row)
		before, after := sideCell(row.Old, row.Unit), sideCell(row.New, row.Unit)
		t.Add(rowName(row), before, after, change, interval, verdictCell(row))
	}
	for _, m := range geomeans(c) {
		t.Add(withUnit("geomean", m.Unit), Quantity(m.Old, m.Unit), Quantity(m.New, m.Unit), Percent(m.Change))
	}
	prefix := outcome(c)
	conclusion := lists.Each(append(reasons(c), tally(c)), func(sentence string) string { return prefix + sentence })
	sides := []string{"old: " + c.OldName, "new: " + c.NewName}
	return []Block{{Sentences: sides}, {Table: t}, {Sentences: append(remarks(c), conclusion...)}}
}

func profiles(c *compare.Comparison) []Block {
	profiled := lists.Where(c.Rows, (*compare.Row).Profiled)
	return lists.Each(profiled, func(row *compare.Row) Block { return Profile(rowName(row), row) })
}

// Profile returns a row's causes under its name.
func Profile(name string, row *compare.Row) Block {
	t := Table{Columns: []Column{Left("function"), Right("old"), Right("new"), Left("where")}}
	for _, cause := range row.Causes {
		// The callee explains the difference, and one side may not call it at all.
		where := place(cause.Location, "the added cost is in")
		if cause.New < cause.Old {
			where = place(cause.Location, "the saved cost was in")
		}
		t.Add(functionName(cause.Function), Quantity(cause.Old, row.Unit), Quantity(cause.New, row.Unit), where)
	}
	return Block{Title: "Profile of " + name, Table: t, Sentences: nonEmpty(row.CauseNote)}
}

// functionName leaves out the import path, but not a slash within type arguments.
func functionName(full string) string {
	name, _, _ := strings.Cut(full, "[")
	start := strings.LastIndex(name, "/") + 1
	if isMajorVersion, _ := regexp.MatchString(`^v\d+\.`, name[start:]); isMajorVersion && start > 0 {
		start = strings.LastIndex(name[:start-1], "/") + 1 // "v5" alone names no package.
	}
	return full[start:]
}

// place returns a location's file and line, and then its callee after some words.
func place(l compare.Location, words string) string {
	if l.Line != 0 {
		l.File += ":" + strconv.Itoa(l.Line)
	}
	if l.Callee != "" {
		l.Callee = words + " " + l.Callee
	}
	return strings.Join(nonEmpty(l.File, l.Callee), "; ")
}

func nonEmpty(texts ...string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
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
	case row.Fails || row.Unit == results.Time || row.Untimed || row.Reason == compare.SomeRuns || row.Inconclusive():
		return true
	case !row.Compared():
		return row.Counts || row.Verdict == compare.Missing
	}
	mayBeReal := row.P == nil || *row.P <= compare.Alpha || row.Counts && row.Verdict == compare.Undecided
	return mayBeReal && *row.Old.Median != *row.New.Median
}

func rowName(row *compare.Row) string { return withUnit(row.Label, row.Unit) }

func withUnit(name, unit string) string {
	if unit == results.Time {
		return name
	}
	return name + " " + unit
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

// ChangeCells returns a row's change and its interval, which are empty if nothing was compared.
func ChangeCells(row *compare.Row) (change, interval string) {
	switch {
	case !row.Compared():
		return "", ""
	case row.Exact:
		return Percent(row.Percent()), "exact"
	case row.P == nil:
		return Percent(row.Percent()), "?"
	}
	low, high := row.Interval()
	return Percent(row.Percent()), Percent(low) + " to " + Percent(high)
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
