package bisect

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/checkout"
	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/render"
)

// Write prints the report.
func (r *Report) Write(w io.Writer, format render.Format) error {
	d := render.Document{Value: r}
	d.Records = [][]string{strings.Fields("kind base commit subject commits package name unit change low high verdict")}
	for _, f := range r.findings() {
		d.Blocks, d.Records = append(d.Blocks, f.blocks()...), append(d.Records, f.records()...)
	}
	if format == render.Markdown { // A page is read from the top, and a terminal from the end.
		d.Blocks = slices.Insert(d.Blocks, 0, render.Block{Title: r.conclusion(), Sentences: r.Notes})
	} else {
		d.Blocks = append(d.Blocks, render.Block{Sentences: append(slices.Clip(r.Notes), r.conclusion())})
	}
	return d.Write(w, format)
}

// A finding is a range, with what is to be said of it.
type finding struct {
	Range
	kind, heading string
	sentences     []string
}

func (r *Report) findings() (list []finding) {
	add := func(kind string, in Range, heading string, sentences ...string) {
		list = append(list, finding{in, kind, heading, sentences})
	}
	add("ends", r.Ends, "Over "+r.Ends.describe())
	for _, c := range r.Culprits {
		heading := title(c.step.last)
		if c.step.Commits > 1 {
			heading = fmt.Sprintf("One of %d commits, of which only the last builds and runs", c.step.Commits)
		}
		add("culprit", c.step, heading, c.titles...)
	}
	for _, d := range r.Drifts {
		add("drift", d, "A slow drift, with no step past the threshold, over "+d.describe())
		for _, step := range d.Steps {
			part := step.describe()
			if step.Commits == 1 {
				part = title(step.last)
			}
			add("drift-step", step, "Part of the drift: "+part)
		}
	}
	for _, u := range r.Undecided {
		if !slices.ContainsFunc(list, u.isShownBy) {
			add("undecided", u, "Undecided: "+u.describe())
		}
	}
	for _, l := range r.Left {
		flags := "--good " + l.base.Short() + " --bad " + cmp.Or(l.last.Short(), checkout.WorkingTree)
		add("left", l, fmt.Sprintf("Left to search: %s (%s)", flags, render.Plural(l.Commits, "commit")))
	}
	return list
}

// isShownBy reports whether a finding has all the rows of r.
func (r Range) isShownBy(f finding) bool {
	return !slices.ContainsFunc(r.Results, func(row *compare.Row) bool { return !slices.Contains(f.Results, row) })
}

func (f finding) blocks() []render.Block {
	t := render.Table{Columns: []render.Column{
		render.Left("benchmark"), render.Left("unit"), render.Right("change"),
		render.IntervalColumn(), render.Left("verdict"),
	}}
	var profiles []render.Block
	severalPackages := len(lists.Partition(f.Results, func(row *compare.Row) string { return row.Package })) > 1
	for _, row := range f.Results {
		name := row.FullName()
		if severalPackages {
			name = row.Package + " " + name
		}
		if unmoved := row.Verdict == compare.Same && row.Change != nil && *row.Change == 0; !unmoved {
			change, interval := render.ChangeCells(row)
			t.Add(name, row.Unit, change, interval, string(row.Verdict))
		}
		if row.Profiled() && f.kind == "culprit" {
			profiles = append(profiles, render.Profile(name+" "+row.Unit, row))
		}
	}
	return append([]render.Block{{Title: f.heading, Table: t, Sentences: f.sentences}}, profiles...)
}

func (f finding) records() (records [][]string) {
	rows := f.Results
	if len(rows) == 0 {
		rows = []*compare.Row{{}}
	}
	for _, row := range rows {
		records = append(records, []string{
			f.kind, f.Good, f.Bad, f.last.Subject, fmt.Sprint(f.Commits), row.Package, row.FullName(), row.Unit,
			render.CSVNumber(row.Change), render.CSVNumber(row.Low), render.CSVNumber(row.High), string(row.Verdict),
		})
	}
	return records
}

func (r *Report) conclusion() string {
	switch r.Outcome {
	case Found:
		steps, comparisons := render.Plural(len(r.Culprits), "step"), render.Plural(r.Comparisons, "comparison")
		return "Found " + steps + ", in " + comparisons + "."
	case Drift:
		return "No single commit is worse than its parent by the threshold. A lower --threshold may name some."
	case Inconclusive:
		if len(r.doubts) > 0 {
			return "Bisect cannot tell, because something is not accounted for."
		}
		return "The comparisons are too noisy to name a commit. Give a longer --time, or use a quieter machine."
	case Interrupted:
		return "The search did not finish."
	case NotWorse:
	}
	if len(r.Ends.Results) == 0 {
		return "The benchmarks reach no change between the two ends, so the bad end is no worse."
	}
	return "The bad end is no worse than the good end."
}
