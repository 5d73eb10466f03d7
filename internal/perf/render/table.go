// Package render writes verdicts, rankings and plain tables as text, Markdown, CSV
// and JSON. Whatever a cell holds stays text: it cannot move the cursor, end a row
// or start a link.
package render

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/foldhex/foldhex/internal/lazyregexp"
	"github.com/foldhex/foldhex/internal/perf/lists"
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
	header := lists.Each(t.Columns, func(c Column) string { return c.Title })
	return lists.Each(slices.Concat([][]string{header}, t.Rows), func(row []string) []string {
		return append(lists.Each(row, clean), make([]string, len(header)-len(row))...)
	})
}

// mainColumns is the number of columns that stay together however wide they are.
const mainColumns = 6

// Text returns the table in at most Width columns. Those that do not fit beside the main ones
// follow as another table, which repeats the first. Within a table, the widest are narrowed.
func (t *Table) Text() string {
	rows := t.cells(Printable)
	widths := make([]int, len(t.Columns))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = min(Width, max(widths[i], uniseg.StringWidth(cell)))
		}
	}
	var out strings.Builder
	for from, to := 1, min(mainColumns, len(widths)); from < len(widths); from, to = to, to+1 {
		for to < len(widths) && total(slices.Concat(widths[:1], widths[from:to+1])) <= Width {
			to++
		}
		columns := slices.Concat(t.Columns[:1], t.Columns[from:to])
		narrowed := slices.Concat(widths[:1], widths[from:to])
		for total(narrowed) > Width {
			narrowed[slices.Index(narrowed, slices.Max(narrowed))]--
		}
		for _, row := range rows {
			out.WriteString(textRow(slices.Concat(row[:1], row[from:to]), columns, narrowed))
		}
	}
	return out.String()
}

// textRow lets a cell that is too wide go on in the next line. The first cell gets a line of
// its own instead, since its end would there read as the name of the next row.
func textRow(cells []string, columns []Column, widths []int) (out string) {
	if uniseg.StringWidth(cells[0]) > widths[0] {
		out, cells[0] = wrap(margin, cells[0]), ""
	}
	for strings.Join(cells, "") != "" {
		line := make([]string, len(cells))
		for i := range cells {
			line[i], cells[i] = cut(cells[i], widths[i])
			if fill := strings.Repeat(" ", max(0, widths[i]-uniseg.StringWidth(line[i]))); columns[i].Right {
				line[i] = fill + line[i]
			} else {
				line[i] += fill
			}
		}
		out += strings.TrimRight(margin+strings.Join(line, gap), " ") + "\n"
	}
	return out
}

// Markdown returns the table in GitHub's dialect.
func (t *Table) Markdown() string {
	rule := lists.Each(t.Columns, func(c Column) string {
		if c.Right {
			return "--:"
		}
		return "---"
	})
	cells := t.cells(func(cell string) string {
		escaped := strings.Join(lists.Each(strings.Split(cell, "\n"), escapeMarkdown), "<br>")
		return strings.ReplaceAll(escaped, "|", `\|`) // A bar needs its backslash even in a code span.
	})
	line := func(row []string) string { return "| " + strings.Join(row, " | ") + " |\n" }
	return strings.Join(lists.Each(slices.Insert(cells, 1, rule), line), "")
}

func total(widths []int) int {
	sum := len(margin) + len(gap)*(len(widths)-1)
	for _, width := range widths {
		sum += width
	}
	return sum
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

// wrap returns s as printable lines of at most Width columns. Those after the first are indented further.
func wrap(indent, s string) string {
	var out strings.Builder
	for rest, before := Printable(s), indent; rest != ""; before = indent + margin {
		var line string
		line, rest = cut(rest, Width-len(before))
		out.WriteString(before + line + "\n")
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

// escapeMarkdown returns Markdown that shows s as it is, anywhere but at the
// start of a line. No backslash keeps GitHub from reading a mention, a reference
// or an address, so a word that could be one stands in a code span.
func escapeMarkdown(s string) string {
	return strings.Join(lists.Each(strings.Split(Printable(s), " "), func(word string) string {
		if name := strings.TrimRight(word, ".,;"); linkMark().MatchString(word) {
			return codeSpan(name) + word[len(name):]
		}
		return markupMark().ReplaceAllString(word, `\$0`)
	}), " ")
}

var (
	linkMark   = lazyregexp.New(`@|#|://|www\.|GH-`)
	markupMark = lazyregexp.New("[\\\\`*_[\\]<>&~$]")
)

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
