package bisect

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/checkout"
	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/render"
)

// Write prints the report.
func (r *Report) Write(w io.Writer, format render.Format) error {
	d := render.Document{Value: r.value()}
	d.Records = [][]string{strings.Fields("kind base commit subject commits package name unit change low high verdict")}
	for _, f := range r.findings() {
		d.Blocks, d.Records = append(d.Blocks, f.blocks()...), append(d.Records, f.records()...)
	}
	if format == render.Markdown { // A page is read from the top, and a terminal from the end.
		d.Blocks = slices.Insert(d.Blocks, 0, render.Block{Title: r.conclusion(), Sentences: r.notes()})
	} else {
		d.Blocks = append(d.Blocks, render.Block{Sentences: append(r.notes(), r.conclusion())})
	}
	return d.Write(w, format)
}

func (r *Report) notes() []string {
	notes := slices.Clone(r.Remarks)
	for _, doubt := range r.Doubts {
		notes = append(notes, "Not accounted for: "+doubt)
	}
	return notes
}

// A finding is a range, with what is to be said of it.
type finding struct {
	Range
	kind, heading string
}

func (r *Report) findings() []finding {
	list := []finding{{r.Ends, "ends", "Over " + r.Ends.describe()}}
	for _, c := range r.Culprits {
		heading := title(c.Last())
		if len(c.Commits) > 1 {
			heading = fmt.Sprintf("One of %d commits, of which only the last builds and runs", len(c.Commits))
		}
		list = append(list, finding{c, "culprit", heading})
	}
	for _, d := range r.Drifts {
		list = append(list, finding{d, "drift", "A slow drift, with no step past the threshold, over " + d.describe()})
		for _, step := range d.Steps {
			heading := "Part of the drift: " + step.describe()
			if len(step.Commits) == 1 {
				heading = "Part of the drift: " + title(step.Last())
			}
			list = append(list, finding{step, "drift-step", heading})
		}
	}
	for _, u := range r.Undecided {
		if !slices.ContainsFunc(list, u.isShownBy) {
			list = append(list, finding{u, "undecided", "Undecided: " + u.describe()})
		}
	}
	for _, l := range r.Left {
		list = append(list, finding{l, "left", fmt.Sprintf("Left to search: --good %s --bad %s (%s)",
			l.Base.Short(), argument(l), render.Plural(len(l.Commits), "commit"))})
	}
	return list
}

// isShownBy reports whether a finding has all the rows of r.
func (r Range) isShownBy(f finding) bool {
	return !slices.ContainsFunc(r.Results, func(row *compare.Row) bool { return !slices.Contains(f.Results, row) })
}

// argument returns the value of --bad for a range.
func argument(r Range) string {
	if r.Last().IsWorkingTree() {
		return "."
	}
	return r.Last().Short()
}

// candidates describes each commit that may have made a step, if there are several.
func (f finding) candidates(describe func(checkout.Revision) string) []string {
	list := []string{}
	for _, commit := range f.Commits {
		if f.kind == "culprit" && len(f.Commits) > 1 {
			list = append(list, describe(commit))
		}
	}
	return list
}

func (f finding) blocks() []render.Block {
	t := render.Table{Columns: []render.Column{
		render.Left("benchmark"), render.Left("unit"), render.Right("change"),
		render.IntervalColumn(), render.Left("verdict"),
	}}
	var profiles []render.Block
	severalPackages := len(compare.Partition(f.Results, func(row *compare.Row) string { return row.Package })) > 1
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
	return append([]render.Block{{Title: f.heading, Table: t, Sentences: f.candidates(title)}}, profiles...)
}

func (f finding) records() (records [][]string) {
	rows := f.Results
	if len(rows) == 0 {
		rows = []*compare.Row{{}}
	}
	for _, row := range rows {
		records = append(records, []string{
			f.kind, f.Base.Commit, f.Last().Commit, f.Last().Subject, fmt.Sprint(len(f.Commits)),
			row.Package, row.FullName(), row.Unit,
			render.CSVNumber(row.Change), render.CSVNumber(row.Low), render.CSVNumber(row.High), string(row.Verdict),
		})
	}
	return records
}

func (r *Report) conclusion() string {
	switch r.Outcome() {
	case Found:
		steps, comparisons := render.Plural(len(r.Culprits), "step"), render.Plural(r.Comparisons, "comparison")
		return "Found " + steps + ", in " + comparisons + "."
	case Drift:
		return "No single commit is worse than its parent by the threshold. A lower --threshold may name some."
	case Inconclusive:
		if len(r.Doubts) > 0 {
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

type jsonRange struct {
	Good    string         `json:"good"`
	Bad     string         `json:"bad"`
	Commits int            `json:"commits"`
	Results []*compare.Row `json:"results"`
	Steps   []jsonRange    `json:"steps,omitempty"`
}

func jsonRanges(list ...Range) []jsonRange {
	converted := []jsonRange{}
	for _, r := range list {
		rows, steps := render.NotNil(r.Results), jsonRanges(r.Steps...)
		converted = append(converted, jsonRange{r.Base.Commit, r.Last().Commit, len(r.Commits), rows, steps})
	}
	return converted
}

// A jsonCulprit repeats the figures of its worst result.
type jsonCulprit struct {
	Commit     string          `json:"commit"`
	Subject    string          `json:"subject"`
	Change     *float64        `json:"change"`
	Low        *float64        `json:"low"`
	High       *float64        `json:"high"`
	Candidates []string        `json:"candidates"`
	Name       string          `json:"name"`
	Unit       string          `json:"unit"`
	Causes     []compare.Cause `json:"causes"`
	Results    []*compare.Row  `json:"results"`
}

func (r *Report) value() any {
	culprits := []jsonCulprit{}
	for _, c := range r.Culprits {
		worst := c.Results[0]
		candidates := finding{c, "culprit", ""}.candidates(func(r checkout.Revision) string { return r.Commit })
		culprits = append(culprits, jsonCulprit{
			c.Last().Commit, c.Last().Subject, worst.Change, worst.Low, worst.High, candidates,
			worst.Name, worst.Unit, render.NotNil(worst.Causes), c.Results,
		})
	}
	return struct {
		Outcome     Outcome       `json:"outcome"`
		Culprits    []jsonCulprit `json:"culprits"`
		Ends        jsonRange     `json:"ends"`
		Drifts      []jsonRange   `json:"drifts"`
		Undecided   []jsonRange   `json:"undecided"`
		Left        []jsonRange   `json:"left"`
		Comparisons int           `json:"comparisons"`
		Notes       []string      `json:"notes"`
	}{
		r.Outcome(), culprits,
		jsonRanges(r.Ends)[0], jsonRanges(r.Drifts...), jsonRanges(r.Undecided...), jsonRanges(r.Left...),
		r.Comparisons, render.NotNil(r.notes()),
	}
}
