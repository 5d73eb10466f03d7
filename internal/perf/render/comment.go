package render

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/compare"
)

const (
	// maxComment leaves room below the 65,536 characters of a GitHub comment for
	// the closing lines, and for whatever a workflow adds.
	maxComment = 60_000
	// These bound each part, so that none can crowd out the others.
	maxSentences, maxSentence, maxName, maxUnitColumns = 15, 600, 200, 5
)

// comment returns the verdicts as Markdown for a pull request: the outcome, a row
// for each benchmark that changed, and the other benchmarks folded away.
func comment(c *compare.Comparison) string {
	var out strings.Builder
	fmt.Fprintf(&out, "### %s: %s\n\nOld: %s. New: %s.\n", strings.ToUpper(string(c.Outcome())), tally(c), code(c.OldName), code(c.NewName))
	writeList(&out, reasons(c))

	label := labeler(c)
	var changed, rest [][]*compare.Row
	for _, rows := range compare.Partition(rowsWhere(c, func(*compare.Row) bool { return true }), label) {
		if slices.ContainsFunc(rows, stands) {
			changed = append(changed, rows)
		} else {
			rest = append(rest, rows)
		}
	}
	var below strings.Builder
	var means []string
	for _, mean := range geomeans(c) {
		means = append(means, Percent(mean.Change)+" in "+mean.Unit)
	}
	if means != nil {
		writeList(&below, append([]string{"The geomean changed by " + list(means) + "."}, remarks(c)...))
	} else {
		writeList(&below, remarks(c))
	}
	cut := writeBenchmarks(&out, changed, label, maxComment-below.Len())
	out.WriteString(below.String())
	if len(rest) > 0 {
		fmt.Fprintf(&out, "\n<details><summary>%s with no clear change</summary>\n", Plural(len(rest), "benchmark"))
		cut += writeBenchmarks(&out, rest, label, maxComment)
		out.WriteString("\n</details>\n")
	}
	if cut > 0 {
		fmt.Fprintf(&out, "\nTo fit in a comment, this leaves out the last %s. The other formats have them all.\n", Plural(cut, "benchmark"))
	}
	return out.String()
}

// stands reports whether a row keeps its benchmark out of the folded part.
func stands(row *compare.Row) bool {
	return row.Fails || row.Inconclusive() || row.Verdict != compare.Same && row.Verdict != compare.Undecided
}

func writeList(out *strings.Builder, sentences []string) {
	if len(sentences) > maxSentences {
		sentences = append(sentences[:maxSentences:maxSentences], fmt.Sprintf("%d more lines are left out.", len(sentences)-maxSentences))
	}
	for _, sentence := range sentences {
		out.WriteString("\n- " + EscapeMarkdown(shorten(sentence, maxSentence)))
	}
	if len(sentences) > 0 {
		out.WriteString("\n")
	}
}

// writeBenchmarks adds a table with a row for each benchmark and a column for each
// unit, until out would pass a size. It returns the number of benchmarks left out.
func writeBenchmarks(out *strings.Builder, benchmarks [][]*compare.Row, label func(*compare.Row) string, limit int) int {
	seen := map[string]bool{}
	for _, row := range slices.Concat(benchmarks...) {
		seen[row.Unit] = true
	}
	units := slices.SortedFunc(maps.Keys(seen), compareUnits)
	header := []string{"benchmark"}
	for _, unit := range units[:min(len(units), maxUnitColumns)] {
		header = append(header, code(heading(unit)))
	}
	if len(units) > maxUnitColumns {
		units, header = units[:maxUnitColumns], append(header, "other units")
	}
	pending := "\n" + markdownRow(header) + markdownRow(slices.Repeat([]string{"---"}, len(header)))
	for i, rows := range benchmarks {
		cells := make([]string, len(header))
		cells[0] = code(label(rows[0]))
		for _, row := range rows {
			if column := slices.Index(units, row.Unit); column >= 0 {
				cells[1+column] = resultCell(row)
			} else if last := &cells[len(cells)-1]; stands(row) && len(*last) < maxSentence {
				*last += code(row.Unit) + " " + resultCell(row) + "<br>"
			}
			cells[0] += foldedCauses(row)
		}
		if pending += markdownRow(cells); out.Len()+len(pending) > limit {
			return len(benchmarks) - i
		}
		out.WriteString(pending)
		pending = ""
	}
	return 0
}

func resultCell(row *compare.Row) string {
	before, after := sideCell(row.Old, row.Unit), sideCell(row.New, row.Unit)
	if before == after && row.Exact {
		return before
	}
	verdict := strings.TrimSpace(changeCell(row) + " " + verdictCell(row))
	if stands(row) {
		verdict = "**" + verdict + "**"
	}
	if row.P != nil && !row.Exact {
		verdict += " (" + intervalCell(row) + ")"
	}
	return verdict + "<br>" + before + " → " + after
}

func foldedCauses(row *compare.Row) string {
	var lines []string
	for _, cause := range row.Causes {
		line := code(functionCell(cause.Location)) + " " + Quantity(cause.Old, row.Unit) + " → " + Quantity(cause.New, row.Unit)
		if cause.File != "" {
			line += " at " + code(placeCell(cause.Location))
		}
		lines = append(lines, line)
	}
	if row.CauseNote != "" {
		lines = append(lines, EscapeMarkdown(shorten(row.CauseNote, maxSentence)))
	}
	if lines == nil {
		return ""
	}
	return "<details><summary>profile of " + code(heading(row.Unit)) + "</summary>" + strings.Join(lines, "<br>") + "</details>"
}

func code(name string) string { return codeSpan(shorten(name, maxName)) }

// shorten cuts s to about n bytes.
func shorten(s string, n int) string {
	if s = Printable(s); len(s) <= n {
		return s
	}
	return strings.ToValidUTF8(s[:n], "") + "…"
}
