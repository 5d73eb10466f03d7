// Package render writes verdicts, rankings and plain tables as text, Markdown, CSV
// and JSON. Whatever a cell holds stays text: it cannot move the cursor, end a row
// or start a link.
package render

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// Width is the number of terminal columns that text may take.
const Width = 100

const (
	margin = "  "
	gap    = "  "
)

// A Column is a heading and its alignment.
type Column struct {
	Title string
	Right bool
}

// Left returns a column for words.
func Left(title string) Column { return Column{Title: title} }

// Right returns a column for numbers.
func Right(title string) Column { return Column{Title: title, Right: true} }

// A Table is a header and rows. A short row ends in empty cells.
type Table struct {
	Columns []Column
	Rows    [][]string
}

// Add appends a row.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

// cells returns the header and the rows, filled out and passed through clean.
func (t *Table) cells(clean func(string) string) [][]string {
	header := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		header[i] = column.Title
	}
	var all [][]string
	for _, row := range slices.Concat([][]string{header}, t.Rows) {
		cleaned := make([]string, len(t.Columns))
		for i, cell := range row {
			cleaned[i] = clean(cell)
		}
		all = append(all, cleaned)
	}
	return all
}

// Text returns the table in at most Width columns. If it is wider, the widest
// columns are narrowed and their cells continue on the next line.
func (t *Table) Text() string {
	rows := t.cells(Printable)
	widths := naturalWidths(rows)
	for i := range widths {
		widths[i] = min(widths[i], Width)
	}
	for total(widths) > Width && slices.Max(widths) > 2 {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	var out strings.Builder
	for _, row := range rows {
		for more := true; more; {
			more = false
			line := make([]string, len(row))
			for i := range row {
				line[i], row[i] = cut(row[i], widths[i])
				line[i] = pad(line[i], widths[i], t.Columns[i].Right)
				more = more || row[i] != ""
			}
			out.WriteString(strings.TrimRight(margin+strings.Join(line, gap), " ") + "\n")
		}
	}
	return out.String()
}

// Fits reports whether Text can keep every row on one line.
func (t *Table) Fits() bool { return total(naturalWidths(t.cells(Printable))) <= Width }

// Split is Text for a table with too many columns. It returns several tables,
// one below the other: the first has the leading n columns, and the later ones
// repeat the first column beside as many of the rest as fit.
func (t *Table) Split(n int) string {
	rows := t.cells(Printable)[1:]
	pick := func(from, to int) *Table {
		part := &Table{Columns: slices.Concat(t.Columns[:1], t.Columns[from:to])}
		for _, row := range rows {
			part.Add(slices.Concat(row[:1], row[from:to])...)
		}
		return part
	}
	out := pick(1, n).Text()
	for from := n; from < len(t.Columns); {
		to := from + 1
		for to < len(t.Columns) && pick(from, to+1).Fits() {
			to++
		}
		out += pick(from, to).Text()
		from = to
	}
	return out
}

// Markdown returns the table in GitHub's dialect.
func (t *Table) Markdown() string {
	rule := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		rule[i] = "---"
		if column.Right {
			rule[i] = "--:"
		}
	}
	var out strings.Builder
	for _, row := range slices.Insert(t.cells(EscapeMarkdown), 1, rule) {
		out.WriteString(markdownRow(row))
	}
	return out.String()
}

// markdownRow joins cells that are Markdown already. A bar needs its backslash even in a code span.
func markdownRow(cells []string) string {
	row := "|"
	for _, cell := range cells {
		row += " " + strings.ReplaceAll(cell, "|", `\|`) + " |"
	}
	return row + "\n"
}

func naturalWidths(rows [][]string) []int {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	return widths
}

func total(widths []int) int {
	sum := len(margin) + len(gap)*(len(widths)-1)
	for _, width := range widths {
		sum += width
	}
	return sum
}

func pad(s string, width int, right bool) string {
	fill := strings.Repeat(" ", max(0, width-uniseg.StringWidth(s)))
	if right {
		return fill + s
	}
	return s + fill
}

// cut splits off as much of s as fits in width, after a space or slash if there
// is one, and at least one character.
func cut(s string, width int) (head, rest string) {
	if len(s) <= width { // no character is wider than its bytes are many
		return s, ""
	}
	end := 0
	for g := uniseg.NewGraphemes(s); g.Next(); {
		if width -= g.Width(); width < 0 && end > 0 {
			if i := strings.LastIndexAny(s[:end], " /"); i > 0 {
				end = i + 1
			}
			return strings.TrimRight(s[:end], " "), s[end:]
		}
		_, end = g.Positions()
	}
	return s, ""
}

// Wrap returns s as printable lines of at most Width columns.
func Wrap(s string) string {
	var out strings.Builder
	for rest := Printable(s); rest != ""; {
		var line string
		line, rest = cut(rest, Width)
		out.WriteString(line + "\n")
	}
	return out.String()
}

// Printable replaces control characters and broken UTF-8 with U+FFFD.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) || r == '\u200c' || r == '\u200d' { // joiners are part of some emoji and scripts
			return r
		}
		return unicode.ReplacementChar
	}, s)
}

// EscapeMarkdown returns Markdown that shows s as it is, anywhere but at the
// start of a line. No backslash keeps GitHub from reading a mention, a reference
// or an address, so a word that could be one stands in a code span.
func EscapeMarkdown(s string) string {
	words := strings.Split(Printable(s), " ")
	for i, word := range words {
		if strings.ContainsAny(word, "@#") || strings.Contains(word, "://") || strings.Contains(word, "www.") || strings.Contains(word, "GH-") {
			name := strings.TrimRight(word, ".,;")
			words[i] = codeSpan(name) + word[len(name):]
			continue
		}
		var escaped strings.Builder
		for _, r := range word {
			if strings.ContainsRune("\\`*_[]<>&~$", r) {
				escaped.WriteByte('\\')
			}
			escaped.WriteRune(r)
		}
		words[i] = escaped.String()
	}
	return strings.Join(words, " ")
}

// codeSpan puts printable text between more backquotes than it has in a row.
func codeSpan(s string) string {
	fence := "`"
	for strings.Contains(s, fence) {
		fence += "`"
	}
	if fence != "`" || s == "" {
		s = " " + s + " "
	}
	return fence + s + fence
}
