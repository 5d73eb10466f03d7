package render

import (
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/lists"
)

// maxComment leaves room below the 65,536 characters of a GitHub comment for whatever a workflow adds.
const maxComment = 60_000

// comment lays out the verdicts for a pull request: the outcome, a row for each
// benchmark that changed, and the other benchmarks folded away.
func comment(c *compare.Comparison) []Block {
	rows := rowsWhere(c, func(*compare.Row) bool { return true })
	benchmarks := lists.Partition(rows, func(row *compare.Row) string { return row.Label })
	changed := lists.Where(benchmarks, hasChanged)
	rest := slices.DeleteFunc(benchmarks, hasChanged)
	var summary []string
	means := lists.Each(geomeans(c), func(m compare.Geomean) string { return Percent(m.Change) + " in " + m.Unit })
	if len(means) > 0 {
		summary = []string{"The geomean changed by " + List(means, maxListed) + "."}
	}
	blocks := slices.Concat([]Block{
		{Title: outcome(c) + tally(c), Sentences: append(reasons(c), "Old: "+c.OldName+". New: "+c.NewName+".")},
		{Table: byBenchmark(changed)},
		{Sentences: append(summary, remarks(c)...)},
	}, profiles(c))
	if len(rest) > 0 {
		title := Plural(len(rest), "benchmark") + " with no clear change"
		blocks = append(blocks, Block{Title: title, Table: byBenchmark(rest), folded: true})
	}
	return blocks
}

// hasChanged reports whether one of a benchmark's rows keeps it out of the folded part.
func hasChanged(rows []*compare.Row) bool {
	return slices.ContainsFunc(rows, func(row *compare.Row) bool {
		return row.Fails || row.Inconclusive() || row.Verdict != compare.Same && row.Verdict != compare.Undecided
	})
}

// byBenchmark returns a table with a row for each benchmark, and a column for each unit that counts or changed.
func byBenchmark(benchmarks [][]*compare.Row) Table {
	isShown := func(row *compare.Row) bool { return row.Counts || worthShowing(row) }
	shown := lists.Where(slices.Concat(benchmarks...), isShown)
	units := extraColumns(lists.Each(shown, func(row *compare.Row) string { return row.Unit }))
	slices.SortFunc(units, compareUnits)
	t := Table{Columns: lists.Each(slices.Concat([]string{"benchmark"}, lists.Each(units, heading)), Left)}
	for _, rows := range benchmarks {
		cells := append([]string{shorten(rows[0].Label, maxName)}, make([]string, len(units))...)
		for _, row := range rows {
			if column := slices.Index(units, row.Unit); column >= 0 {
				cells[1+column] = resultCell(row)
			}
		}
		t.Add(cells...)
	}
	return t
}

func resultCell(row *compare.Row) string {
	before, after := sideCell(row.Old, row.Unit), sideCell(row.New, row.Unit)
	if before == after && row.Exact {
		return before
	}
	change, interval := ChangeCells(row)
	verdict := strings.TrimSpace(change + " " + verdictCell(row))
	if row.P != nil && !row.Exact {
		verdict += " (" + interval + ")"
	}
	return verdict + "\n" + before + " → " + after
}
