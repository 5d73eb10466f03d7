package render

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/safejson"
)

// A Format is a way to write a [Document].
type Format string

// The formats.
const (
	Text     Format = "text" // fits Width columns
	Markdown Format = "markdown"
	CSV      Format = "csv"
	JSON     Format = "json"
)

// Formats returns the names of the formats.
func Formats() []string { return []string{string(Text), string(Markdown), string(CSV), string(JSON)} }

// A Document is a report for people and for programs. Its strings are plain text, which Write escapes.
type Document struct {
	Blocks  []Block    // for text and Markdown
	Records [][]string // for CSV, the header first
	Value   any        // for JSON

	maxMarkdown int // If it is not 0, Markdown leaves out rows and sentences to stay near this size.
}

// A Block is a title, a table and sentences, any of which may be absent. The lines
// after a sentence's first are a quotation, and stay lines.
type Block struct {
	Title     string
	Table     Table
	Sentences []string
	folded    bool // Markdown shows only the title until the reader asks for more. That title is not escaped.
}

// Write writes the document in a format.
func (d Document) Write(w io.Writer, format Format) error {
	var parts []string
	blocks := slices.DeleteFunc(slices.Clone(d.Blocks), func(b Block) bool {
		return b.Title == "" && len(b.Table.Rows)+len(b.Sentences) == 0
	})
	switch format {
	case Markdown:
		room := cmp.Or(d.maxMarkdown, math.MaxInt)
		for _, b := range blocks {
			if room > 0 {
				parts = append(parts, b.markdown(room-room/4)) // No block can crowd out all that follow.
				room -= len(parts[len(parts)-1])
			}
		}
	case CSV:
		records := lists.Each(d.Records, func(cells []string) []string { return lists.Each(cells, inert) })
		return csv.NewWriter(w).WriteAll(records)
	case JSON:
		return safejson.Write(w, d.Value, "  ")
	default: // Text
		parts = lists.Each(blocks, Block.text)
	}
	_, err := io.WriteString(w, strings.Join(parts, "\n"))
	return err
}

func (b Block) text() string {
	var out strings.Builder
	out.WriteString(wrap("", b.Title))
	if len(b.Table.Rows) > 0 {
		out.WriteString(b.Table.Text())
	}
	indent := ""
	if b.Title != "" {
		indent = margin
	}
	for _, sentence := range b.Sentences {
		first, quotation, _ := strings.Cut(sentence, "\n")
		out.WriteString(wrap(indent, first) + quote(indent+"    ", quotation))
	}
	return out.String()
}

// markdown leaves out the rows and sentences that would take the block past a size, and says so.
func (b Block) markdown(size int) string {
	var items []string
	if len(b.Table.Rows) > 0 {
		lines := slices.Collect(strings.Lines(b.Table.Markdown()))
		items = slices.Replace(lines, 0, 3, "\n"+strings.Join(lines[:3], "")) // The header stays with a row.
	}
	for i, sentence := range b.Sentences {
		first, quotation, _ := strings.Cut(sentence, "\n")
		item := "- " + escapeMarkdown(shorten(first, size/8)) + "\n"
		if i == 0 {
			item = "\n" + item
		}
		if quotation != "" { // Indented lines are a code block, which no text within it can end.
			item += "\n" + quote("      ", shorten(quotation, size/8)) + "\n"
		}
		items = append(items, item)
	}
	var body strings.Builder
	for i, item := range items {
		if body.Len()+len(item) > size {
			fmt.Fprintf(&body, "\nTo fit, this leaves out the last %s. JSON has them all.\n",
				Plural(len(items)-i, "line"))
			break
		}
		body.WriteString(item)
	}
	switch title := shorten(b.Title, maxName); {
	case b.folded:
		return "<details><summary>" + title + "</summary>\n" + body.String() + "\n</details>\n"
	case title != "":
		return "### " + escapeMarkdown(title) + "\n" + body.String()
	}
	return strings.TrimPrefix(body.String(), "\n")
}

// quote indents each line of a text.
func quote(indent, text string) (out string) {
	for line := range strings.Lines(strings.ReplaceAll(text, "\t", "    ")) {
		out += wrap(indent, strings.TrimRight(line, "\r\n"))
	}
	return out
}

// maxName bounds a title or a benchmark's name in Markdown.
const maxName = 300

// shorten cuts s to about n bytes.
func shorten(s string, n int) string {
	if len(s) <= n {
		return s
	}
	return strings.ToValidUTF8(s[:n], "") + "…"
}

// inert keeps a spreadsheet from reading a cell as a formula.
func inert(cell string) string {
	lines := strings.Split(strings.ReplaceAll(cell, "\t", "    "), "\n")
	cell = strings.Join(lists.Each(lines, Printable), "\n")
	if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 && !isNegativeNumber(cell) {
		return "'" + cell
	}
	return cell
}

func isNegativeNumber(s string) bool {
	x, err := strconv.ParseFloat(s, 64)
	return err == nil && CSVNumber(&x) == s && s[0] == '-' && !math.IsInf(x, 0)
}

// CSVNumber returns a cell for a number, which is empty for nil.
func CSVNumber(x *float64) string {
	if x == nil {
		return ""
	}
	return strconv.FormatFloat(*x, 'g', 10, 64)
}
