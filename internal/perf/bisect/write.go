package bisect

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/render"
)

// Write prints the report.
func (r *Report) Write(w io.Writer, format render.Format) (err error) {
	switch format {
	case render.Text:
		_, err = io.WriteString(w, r.text())
	case render.Markdown:
		_, err = io.WriteString(w, r.markdown())
	case render.CSV:
		err = r.writeCSV(w)
	case render.JSON:
		err = r.writeJSON(w)
	default:
		err = render.ErrFormat
	}
	return err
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
		list = append(list, finding{d, "drift", "A slow drift, with no single step, over " + d.describe()})
	}
	for _, u := range r.Undecided {
		if u.span != r.Ends.span { // The table of the ends has those rows.
			list = append(list, finding{u, "undecided", "Undecided: " + u.describe()})
		}
	}
	for _, l := range r.Left {
		list = append(list, finding{l, "left", fmt.Sprintf("Left to search: --good %s --bad %s (%s)",
			l.Base.Short(), argument(l), render.Plural(len(l.Commits), "commit"))})
	}
	return list
}

// argument returns the value of --bad for a range.
func argument(r Range) string {
	if r.Last().IsWorkingTree() {
		return "."
	}
	return r.Last().Short()
}

// candidates returns the titles of the commits that may have made a step.
func (f finding) candidates() (titles []string) {
	if f.kind == "culprit" && len(f.Commits) > 1 {
		for _, commit := range f.Commits {
			titles = append(titles, title(commit))
		}
	}
	return titles
}

func (f finding) table() *render.Table {
	t := &render.Table{Columns: []render.Column{
		render.Left("benchmark"), render.Left("unit"), render.Right("change"),
		render.Right(fmt.Sprintf("%g%% interval", 100*(1-compare.Alpha))), render.Left("verdict"),
	}}
	severalPackages := slices.ContainsFunc(f.Results, func(row *compare.Row) bool { return row.Package != f.Results[0].Package })
	for _, row := range f.Results {
		name, change, interval := row.FullName(), "", ""
		if severalPackages {
			name = row.Package + " " + name
		}
		if row.Compared() {
			change = render.Percent(row.Percent())
		}
		if row.Exact {
			interval = "exact"
		} else if row.P != nil {
			low, high := row.Interval()
			interval = render.Percent(low) + " to " + render.Percent(high)
		}
		if row.Verdict != compare.Same || row.Change == nil || *row.Change != 0 {
			t.Add(name, row.Unit, change, interval, string(row.Verdict))
		}
	}
	return t
}

func (r *Report) conclusion() string {
	switch r.Outcome() {
	case Found:
		return "Found " + render.Plural(len(r.Culprits), "step") + ", in " + render.Plural(r.Comparisons, "comparison") + "."
	case Drift:
		return "No single commit is worse than its parent by the threshold. A lower --threshold may name some."
	case Inconclusive:
		return "The comparisons are too noisy to name a commit. Give a longer --time, or use a quieter machine."
	case Interrupted:
		return "The search did not finish."
	case NotWorse:
	}
	if r.SameBinary {
		return "The two ends have the same test binary, so the bad end is no worse."
	}
	return "The bad end is no worse than the good end."
}

func (r *Report) text() string {
	var out strings.Builder
	for _, f := range r.findings() {
		out.WriteString(render.Wrap(f.heading))
		for _, candidate := range f.candidates() {
			out.WriteString(render.Wrap("  " + candidate))
		}
		if t := f.table(); len(t.Rows) > 0 {
			out.WriteString(t.Text())
		}
		for _, row := range f.Results {
			if causes := render.Causes(row); causes != "" && f.kind == "culprit" {
				out.WriteString("\n" + render.Wrap("Profile of "+resultOf(row).String()) + causes)
			}
		}
		out.WriteString("\n")
	}
	for _, remark := range r.Remarks {
		out.WriteString(render.Wrap(remark))
	}
	return out.String() + render.Wrap(r.conclusion())
}

func (r *Report) markdown() string {
	var out strings.Builder
	out.WriteString("**" + render.EscapeMarkdown(r.conclusion()) + "**\n")
	for _, f := range r.findings() {
		out.WriteString("\n#### " + render.EscapeMarkdown(f.heading) + "\n")
		if candidates := f.candidates(); candidates != nil {
			out.WriteString("\n")
			for _, candidate := range candidates {
				out.WriteString("- " + render.EscapeMarkdown(candidate) + "\n")
			}
		}
		if t := f.table(); len(t.Rows) > 0 {
			out.WriteString("\n" + t.Markdown())
		}
		for _, row := range f.Results {
			if causes := render.Causes(row); causes != "" && f.kind == "culprit" {
				// Indented lines are a code block, which no text within it can end.
				causes = "    " + strings.ReplaceAll(strings.TrimSuffix(causes, "\n"), "\n", "\n    ")
				out.WriteString("\nProfile of " + render.EscapeMarkdown(resultOf(row).String()) + "\n\n" + causes + "\n")
			}
		}
	}
	for _, remark := range r.Remarks {
		out.WriteString("\nNote: " + render.EscapeMarkdown(remark) + "\n")
	}
	return out.String()
}

func (r *Report) writeCSV(w io.Writer) error {
	rows := [][]string{strings.Fields("kind base commit subject commits package name unit change low high verdict")}
	for _, f := range r.findings() {
		results := f.Results
		if len(results) == 0 {
			results = []*compare.Row{{}}
		}
		for _, row := range results {
			rows = append(rows, []string{
				f.kind, f.Base.Commit, f.Last().Commit, render.Inert(f.Last().Subject), fmt.Sprint(len(f.Commits)),
				render.Inert(row.Package), render.Inert(row.FullName()), render.Inert(row.Unit),
				render.CSVNumber(row.Change), render.CSVNumber(row.Low), render.CSVNumber(row.High), string(row.Verdict),
			})
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

type jsonRange struct {
	Good    string         `json:"good"`
	Bad     string         `json:"bad"`
	Commits int            `json:"commits"`
	Results []*compare.Row `json:"results"`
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

func (r *Report) writeJSON(w io.Writer) error {
	ranges := func(list ...Range) []jsonRange {
		converted := []jsonRange{}
		for _, r := range list {
			converted = append(converted, jsonRange{r.Base.Commit, r.Last().Commit, len(r.Commits), append([]*compare.Row{}, r.Results...)})
		}
		return converted
	}
	culprits := []jsonCulprit{}
	for _, c := range r.Culprits {
		worst, candidates := c.Results[0], []string{}
		if len(c.Commits) > 1 {
			for _, commit := range c.Commits {
				candidates = append(candidates, commit.Commit)
			}
		}
		culprits = append(culprits, jsonCulprit{
			c.Last().Commit, c.Last().Subject, worst.Change, worst.Low, worst.High, candidates,
			worst.Name, worst.Unit, append([]compare.Cause{}, worst.Causes...), c.Results,
		})
	}
	return render.WriteJSON(w, struct {
		Outcome     Outcome       `json:"outcome"`
		Culprits    []jsonCulprit `json:"culprits"`
		Ends        jsonRange     `json:"ends"`
		Drifts      []jsonRange   `json:"drifts"`
		Undecided   []jsonRange   `json:"undecided"`
		Left        []jsonRange   `json:"left"`
		Comparisons int           `json:"comparisons"`
		Notes       []string      `json:"notes"`
	}{r.Outcome(), culprits, ranges(r.Ends)[0], ranges(r.Drifts...), ranges(r.Undecided...), ranges(r.Left...), r.Comparisons, append([]string{}, r.Remarks...)})
}
