package readout

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A drawing is a run of lines that use no more than an ink and a blank.
type drawing struct {
	line    int // of the first row, counted from 0
	rows    []string
	symbols []rune // all but the space, sorted
	label   string // that stood before the first row
}

// listSyntax is what printing a list or an array of cells puts around them.
var listSyntax = strings.NewReplacer(`', '`, "", `", "`, "", `['`, "", `']`, "",
	", ", "", ",", "", "[", "", "]", "", `"`, "")

// longRow is the least width of a row drawn in digits or in two letters. It is
// what tells "10010" in a picture from an answer.
const longRow = 9

// symbolsOf returns the distinct characters of text other than the space, but
// gives up after four, which is more than any picture has.
func symbolsOf(text string) (symbols []rune) {
	for _, r := range text {
		if r != ' ' && !slices.Contains(symbols, r) {
			if symbols = append(symbols, r); len(symbols) == 4 {
				break
			}
		}
	}
	slices.Sort(symbols)
	return symbols
}

func canDraw(symbols []rune) bool { return len(symbols) <= 2 || string(symbols) == halfBlocks }

// isRow reports whether line could be a row of a picture.
func isRow(line string) bool {
	symbols := symbolsOf(listSyntax.Replace(line))
	if len(symbols) == 0 || !canDraw(symbols) {
		return false
	}
	wordy := slices.ContainsFunc(symbols, unicode.IsDigit) ||
		len(symbols) == 2 && unicode.IsLetter(symbols[0]) && unicode.IsLetter(symbols[1])
	return !wordy || utf8.RuneCountInString(strings.TrimSpace(line)) >= longRow && !strings.Contains(line, ":")
}

// isSpacing reports whether line is empty or a rule, which inside a picture is
// a row without dots.
func isSpacing(line string) bool { return strings.Trim(line, " \t-=") == "" }

// ruleOf returns the character of a line such as "*****", which is a rule unless
// the picture beside it is drawn with that character. It returns 0 for other lines.
func ruleOf(line string) rune {
	line = strings.TrimSpace(line)
	r, _ := utf8.DecodeRuneInString(line)
	if strings.ContainsRune("*_~+─━═—", r) && strings.Trim(line, string(r)) == "" {
		return r
	}
	return 0
}

// isRuleAbove reports whether line is a rule above the first of the rows that has any text.
func isRuleAbove(line string, rows []string) bool {
	r := ruleOf(line)
	if r == 0 {
		return false
	}
	i := slices.IndexFunc(rows, func(row string) bool { return !isSpacing(row) })
	return i < 0 || !strings.ContainsRune(rows[i], r)
}

// eraseUnderlines erases a rule in a picture's own ink, such as "#######", below
// each label. Such a line is known to be a rule if it also stands below part 1's
// label, where the answer is a number and no picture.
func (s *search) eraseUnderlines(lines []string) {
	rule := ""
	for n := 1; n < len(lines); n++ {
		if len(lines[n]) < 3 || len(symbolsOf(lines[n])) != 1 || !isRow(lines[n]) || !mayHaveLabel(lines[n-1]) {
			continue
		}
		above := s.splitSections(lines[n-1 : n])
		if len(above) == 1 && above[0].part == Part1 && numbersIn(above[0].text) == nil {
			rule = lines[n]
		}
		if len(above) == 1 && above[0].part != unlabelled && lines[n] == rule {
			lines[n] = ""
		}
	}
}

// cutDrawings returns the drawings among lines, and erases them there.
func (s *search) cutDrawings(lines []string) []drawing {
	s.eraseUnderlines(lines)
	var drawings []drawing
	for n := 0; n < len(lines) && !s.exhausted(); n++ {
		prefix, first := splitLabel(lines[n])
		if !opensDrawing(prefix, first, lines[n+1:]) {
			continue
		}
		d := drawing{line: n, label: prefix}
		d.add(first)
		for _, line := range lines[n+1:] {
			if line == strings.TrimSuffix(prefix, " ") {
				line = prefix
			}
			if !d.add(strings.TrimPrefix(line, prefix)) { // a logger labels every row
				break
			}
		}
		for isSpacing(d.rows[len(d.rows)-1]) && len(d.rows) > 1 {
			d.rows = d.rows[:len(d.rows)-1]
		}
		if d.isPicture() && s.spend(prefix) {
			clear(lines[n : n+len(d.rows)])
			lines[n] = prefix
			drawings = append(drawings, d)
		}
		n += len(d.rows) - 1
	}
	return drawings
}

// splitLabel splits "Part 2: #..#" before the picture's first row.
func splitLabel(line string) (prefix, rest string) {
	before, after, found := strings.Cut(line, ": ")
	if !found || !strings.ContainsFunc(before, unicode.IsLetter) {
		return "", line
	}
	return before + ": ", after
}

// opensDrawing reports whether the text after a label, if any, is the first row of a picture.
func opensDrawing(label, text string, below []string) bool {
	if isSpacing(text) || !isRow(text) || isRuleAbove(text, below) {
		return false
	}
	// In "Part 2: EE" above a picture, EE is a word unless the next row is drawn in E too.
	isWordLetter := func(r rune) bool { return unicode.IsLetter(r) && !strings.ContainsRune(below[0], r) }
	return label == "" || len(below) == 0 || !slices.ContainsFunc(symbolsOf(text), isWordLetter)
}

// add appends line to the drawing if it fits there.
func (d *drawing) add(line string) bool {
	if r := ruleOf(line); isSpacing(line) || r != 0 && d.rows != nil && !slices.Contains(d.symbols, r) {
		d.rows = append(d.rows, strings.Repeat(" ", min(1, len(line)))) // only an empty line gives ""
		return true
	}
	row := listSyntax.Replace(line)
	symbols := symbolsOf(string(d.symbols) + row)
	// A short row of digits is no number if it has gaps and brings no new digit.
	continues := len(symbols) == len(d.symbols) && strings.Contains(line, " ")
	if !canDraw(symbols) || !continues && !isRow(line) {
		return false
	}
	d.rows, d.symbols = append(d.rows, row), symbols
	return true
}

// isPicture rules out a single line that is a word, a number or an ornament.
func (d *drawing) isPicture() bool {
	return len(d.rows) > 1 || strings.ContainsAny(string(d.symbols), usualInks)
}

// chooseDrawing returns the readings of the drawing that answers part 2: the
// only one, or the only one after that part's label.
func chooseDrawing(drawings []drawing, sections []section) (readings []Picture, _ error) {
	if i := slices.IndexFunc(sections, func(s section) bool { return s.part == Part2 }); i >= 0 {
		after := slices.IndexFunc(drawings, func(d drawing) bool { return d.line >= sections[i].line })
		drawings = drawings[max(after, 0):]
	}
	for _, d := range drawings {
		if readings == nil {
			readings = d.readings()
		} else if !slices.Equal(d.readings()[0], readings[0]) {
			return nil, fmt.Errorf("%w: different pictures start on lines %d and %d",
				ErrAmbiguous, drawings[0].line+1, d.line+1)
		}
	}
	return readings, nil
}
