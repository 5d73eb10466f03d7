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
	d := r.findings()
	if format == render.Markdown { // A page is read from the top, and a terminal from the end.
		d.Blocks = slices.Insert(d.Blocks, 0, render.Block{Title: r.conclusion, Sentences: r.Notes})
	} else {
		d.Blocks = append(d.Blocks, render.Block{Sentences: append(slices.Clip(r.Notes), r.conclusion)})
	}
	return d.Write(w, format)
}

// findings returns a document with the ranges of the report.
func (r *Report) findings() render.Document {
	const header = "kind base commit subject commits package name unit change low high verdict"
	d := render.Document{Value: r, Records: [][]string{strings.Fields(header)}}
	var shown []*compare.Row
	add := func(kind string, in Range, heading string, sentences ...string) {
		table, profiles := in.table()
		d.Blocks = append(d.Blocks, render.Block{Title: heading, Table: table, Sentences: sentences})
		if kind == "culprit" {
			d.Blocks = append(d.Blocks, profiles...)
		}
		d.Records, shown = append(d.Records, in.records(kind)...), append(shown, in.Results...)
	}
	add("ends", r.Ends, "Over "+r.Ends.describe())
	for _, c := range r.Culprits {
		heading := title(c.step.last)
		if c.step.Commits > 1 {
			heading = fmt.Sprintf("One of %d commits, of which only the last builds and runs", c.step.Commits)
		}
		add("culprit", c.step, heading, c.titles...)
	}
	for _, drift := range r.Drifts {
		add("drift", drift, "A slow drift, with no step past the threshold, over "+drift.describe())
		for _, step := range drift.Steps {
			part := step.describe()
			if step.Commits == 1 {
				part = title(step.last)
			}
			add("drift-step", step, "Part of the drift: "+part)
		}
	}
	for _, u := range r.Undecided {
		if slices.ContainsFunc(u.Results, func(row *compare.Row) bool { return !slices.Contains(shown, row) }) {
			add("undecided", u, "Undecided: "+u.describe())
		}
	}
	for _, l := range r.Left {
		flags := "--good " + l.base.Short() + " --bad " + cmp.Or(l.last.Short(), checkout.WorkingTree)
		add("left", l, fmt.Sprintf("Left to search: %s (%s)", flags, render.Plural(l.Commits, "commit")))
	}
	return d
}

// table returns the results that have moved, and a block for each one that was profiled.
func (r Range) table() (t render.Table, profiles []render.Block) {
	t.Columns = []render.Column{
		render.Left("benchmark"), render.Left("unit"), render.Right("change"),
		render.IntervalColumn(), render.Left("verdict"),
	}
	severalPackages := len(lists.Partition(r.Results, func(row *compare.Row) string { return row.Package })) > 1
	for _, row := range r.Results {
		name := row.FullName()
		if severalPackages {
			name = row.Package + " " + name
		}
		if unmoved := row.Verdict == compare.Same && row.Change != nil && *row.Change == 0; !unmoved {
			change, interval := render.ChangeCells(row)
			t.Add(name, row.Unit, change, interval, string(row.Verdict))
		}
		if row.Profiled() {
			profiles = append(profiles, render.Profile(name+" "+row.Unit, row))
		}
	}
	return t, profiles
}

func (r Range) records(kind string) (records [][]string) {
	rows := r.Results
	if len(rows) == 0 {
		rows = []*compare.Row{{}}
	}
	for _, row := range rows {
		records = append(records, []string{
			kind, r.Good, r.Bad, r.last.Subject, fmt.Sprint(r.Commits), row.Package, row.FullName(), row.Unit,
			render.CSVNumber(row.Change), render.CSVNumber(row.Low), render.CSVNumber(row.High), string(row.Verdict),
		})
	}
	return records
}
