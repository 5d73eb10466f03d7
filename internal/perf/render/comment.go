package render

import (
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/compare"
)

// maxComment leaves room below the 65,536 characters of a GitHub comment for whatever a workflow adds.
const maxComment = 60_000

// comment lays out the verdicts for a pull request: the outcome, a row for each
// benchmark that changed, and the other benchmarks folded away.
func comment(c *compare.Comparison) []Block {
	var changed, rest [][]*compare.Row
	label := labeler(c)
	for _, rows := range compare.Partition(rowsWhere(c, func(*compare.Row) bool { return true }), label) {
		if slices.ContainsFunc(rows, stands) {
			changed = append(changed, rows)
		} else {
			rest = append(rest, rows)
		}
	}
	var summary []string
	means := each(geomeans(c), func(m compare.Geomean) string { return Percent(m.Change) + " in " + m.Unit })
	if len(means) > 0 {
		summary = []string{"The geomean changed by " + list(means, maxListed) + "."}
	}
	blocks := slices.Concat([]Block{
		{Title: outcome(c) + tally(c), Sentences: append(reasons(c), "Old: "+c.OldName+". New: "+c.NewName+".")},
		{Table: byBenchmark(changed, label)},
		{Sentences: append(summary, remarks(c)...)},
	}, profiles(c))
	if len(rest) > 0 {
		title := Plural(len(rest), "benchmark") + " with no clear change"
		blocks = append(blocks, Block{Title: title, Table: byBenchmark(rest, label), folded: true})
	}
	return blocks
}

// stands reports whether a row keeps its benchmark out of the folded part.
func stands(row *compare.Row) bool {
	return row.Fails || row.Inconclusive() || row.Verdict != compare.Same && row.Verdict != compare.Undecided
}

// byBenchmark returns a table with a row for each benchmark, and a column for each unit that counts or changed.
func byBenchmark(benchmarks [][]*compare.Row, label func(*compare.Row) string) Table {
	var units []string
	for _, row := range slices.Concat(benchmarks...) {
		if (row.Counts || worthShowing(row)) && len(units) < maxExtraColumns && !slices.Contains(units, row.Unit) {
			units = append(units, row.Unit)
		}
	}
	slices.SortFunc(units, compareUnits)
	t := Table{Columns: each(slices.Concat([]string{"benchmark"}, each(units, heading)), Left)}
	for _, rows := range benchmarks {
		cells := append([]string{shorten(label(rows[0]), maxName)}, make([]string, len(units))...)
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
