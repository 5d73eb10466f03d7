package trial

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/paper"
)

// explain shrinks a trial that failed, and returns the lines that show it.
func (p Puzzle[A]) explain(group string, t Trial[A], f fault, run func(Trial[A]) fault) []string {
	title := strings.TrimSuffix(group+": "+t.Name, ": ")
	m, err := p.parse(t.Text)
	stillFails := func(m Model) bool {
		smaller := answered("", m.Text(), p.answer(m))
		found := run(smaller)
		if found == nil || found.symptom() != f.symptom() {
			return false
		}
		t, f = smaller, found
		return true
	}
	// A model writes only clean text, so it cannot show a fault that lies in the spelling.
	if err != nil || !bytes.Equal(m.Text(), t.Text) && !stillFails(m) {
		f = append(f, "This input tests the parser. TestFoldAnswers and TestHexAnswers ask only for right answers.")
	} else if size := len(t.Text); len(Shrink(m, stillFails).Text()) < size {
		title = "shrunk from " + title
	}
	return slices.Concat([]string{title}, quoteInput(t.Text), f)
}

// quoteInput returns the start of a text as Go strings, which show its line ends.
func quoteInput(text []byte) (lines []string) {
	const mostLines, lineBytes = 6, 72
	rest := text
	for label := "input:"; len(lines) < mostLines; label = "      " {
		n := min(len(rest), lineBytes)
		if lastEnd := bytes.LastIndexByte(rest[:n], '\n'); lastEnd >= 0 && n < len(rest) {
			n = lastEnd + 1
		}
		lines = append(lines, fmt.Sprintf("%s %q", label, rest[:n]))
		if rest = rest[n:]; len(rest) == 0 {
			return lines
		}
	}
	return append(lines, fmt.Sprintf("       ... %d bytes in all", len(text)))
}

// report makes an error of one failure's details and the names of the groups that failed.
func report(details, failed []string, groups int) error {
	const columns = 105 // leaves room for the indent that go test adds
	text := fmt.Sprintf("the solver fails on %d of %d kinds of input, first on this:", len(failed), groups)
	if len(failed) > 1 {
		details = append(details, "It also fails on: "+strings.Join(failed[1:], ", "))
	}
	for _, line := range details {
		if line = strings.ReplaceAll(line, "\n", `\n`); len(line) > columns {
			line = strings.ToValidUTF8(line[:columns-len("...")], "") + "..."
		}
		text += "\n" + line
	}
	return errors.New(text)
}

// Difference names the fields in which an answer is wrong, a line for each. A new
// solver often fills only the two parts, so it also says how to fill the other fields.
func Difference(got, want any) (lines []string) {
	var empty, misfilled bool // of the fields that paper.NewAnswer works out
	for field, wanted := range reflect.ValueOf(want).Fields() {
		value := reflect.ValueOf(got).FieldByIndex(field.Index)
		if !reflect.DeepEqual(value.Interface(), wanted.Interface()) {
			lines = append(lines, contrast(field.Name, value.Interface(), wanted.Interface()))
			if field.Name != "Part1" {
				empty, misfilled = empty || value.IsZero(), misfilled || !value.IsZero()
			}
		}
	}
	if _, ok := got.(paper.Answer); ok && empty && !misfilled {
		lines = append(lines, "Every field counts: paper.NewAnswer(part1, dots) fills them from the last dots.")
	}
	if answer, ok := got.(hex.Answer); ok && answer.Steps == 0 && len(lines) == 1 {
		lines = append(lines, "Every field counts: set Steps to the number of moves.")
	}
	return lines
}

// contrast shows two values that differ. Of pictures of one height it shows the first wrong row.
func contrast(name string, got, want any) string {
	if rows, isPicture := got.([]string); isPicture {
		wanted := want.([]string)
		for y := range rows {
			if len(rows) == len(wanted) && rows[y] != wanted[y] {
				return contrast(fmt.Sprintf("%s: row %d", name, y), rows[y], wanted[y])
			}
		}
		return fmt.Sprintf("%s: got a height of %d, want %d", name, len(rows), len(wanted))
	}
	return fmt.Sprintf("%s: got %s, want %s", name, brief(got), brief(want))
}

// brief prints a value, which may be a row of a million cells.
func brief(value any) string {
	const longest = 40 // as wide as a real input's picture
	text, isText := value.(string)
	switch {
	case !isText:
		return fmt.Sprintf("%+v", value)
	case len(text) > longest:
		return fmt.Sprintf("%d bytes ending in %q", len(text), text[len(text)-longest/2:])
	}
	return strconv.Quote(text)
}
