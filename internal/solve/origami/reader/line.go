package reader

import (
	"bytes"
	"fmt"

	"github.com/foldhex/foldhex/internal/solve/scan"
	"github.com/foldhex/foldhex/paper"
)

// MaxLine is the length of the longest line, without its end.
const MaxLine = 64 << 10

const foldForm = `a fold such as "fold along x=5"`

// A cursor reads the parts of one line. After its first fault it ignores further reads.
type cursor struct {
	line  []byte
	at    int
	fault *scan.Fault
}

// parseDot reads a line of two numbers.
func parseDot(line []byte) (paper.Dot, *scan.Fault) {
	c := cursor{line: line}
	c.separators()
	x := c.number()
	c.separators()
	y := c.number()
	c.end()
	return paper.Dot{X: x, Y: y}, c.fault
}

// parseFold reads a line such as "fold along x=5".
func parseFold(line []byte) (paper.Fold, *scan.Fault) {
	c := cursor{line: line}
	if usual := "fold along "; bytes.HasPrefix(line, []byte(usual)) {
		c.at = len(usual) // This spares the common spelling the search for blanks and upper case.
	} else {
		c.separators()
		c.keyword("fold")
		c.blanks()
		c.keyword("along")
	}
	c.blanks()
	axis := c.axis()
	c.blanks()
	c.equals()
	c.blanks()
	at := c.number()
	c.end()
	return paper.Fold{Axis: axis, Line: at}, c.fault
}

// parseCanonicalFolds reads the last lines of text backwards, as long as they are folds spelled exactly as the
// puzzle does. It appends them last first, and returns the text before the line end that precedes them.
// On a small sheet, parseFold would take a tenth of the tuned solver's time.
func parseCanonicalFolds(folds []paper.Fold, text []byte) (_ []paper.Fold, before []byte) {
	const words, longest = "\nfold along ", 32
	end := len(text)
	for ; end >= longest && len(folds) < paper.MaxFolds; end -= len(words + "x=") {
		tail := (*[longest]byte)(text[end-longest : end])
		digits, line := 0, int32(0)
		for weight := int32(1); digits < 9; digits, weight = digits+1, 10*weight {
			digit := tail[longest-1-digits] - '0'
			if digit > 9 {
				break
			}
			line += weight * int32(digit)
		}
		lead := (*[len(words + "x=")]byte)(tail[longest-len(words+"x=")-digits:])
		axis := paper.Axis(lead[len(words)] - 'x')
		if digits == 0 || string(lead[:len(words)]) != words || axis > paper.Y || lead[len(words)+1] != '=' {
			break
		}
		folds, end = append(folds, paper.Fold{Axis: axis, Line: line}), end-digits
	}
	return folds, text[:end]
}

// peek returns the next byte, or a line end past the last.
func (c *cursor) peek() byte {
	if c.at < len(c.line) {
		return c.line[c.at]
	}
	return '\n'
}

func (c *cursor) fail(expected string) {
	if c.fault == nil {
		c.fault = scan.Unexpected(c.at, c.line[c.at:], expected)
	}
}

func (c *cursor) separators() { c.at = scan.SkipSeparators(c.line, c.at) }

func (c *cursor) blanks() {
	for isBlank(c.peek()) {
		c.at++
	}
}

func (c *cursor) end() {
	if c.separators(); c.at < len(c.line) {
		c.fail("the end of the line")
	}
}

func (c *cursor) equals() {
	if c.peek() != '=' {
		c.fail(`"="`)
		return
	}
	c.at++
}

func (c *cursor) keyword(word string) {
	rest := c.line[c.at:]
	if len(rest) <= len(word) || !bytes.EqualFold(rest[:len(word)], []byte(word)) || !isBlank(rest[len(word)]) {
		c.fail(foldForm)
		return
	}
	c.at += len(word)
}

func (c *cursor) axis() paper.Axis {
	axis := paper.Axis(lower(c.peek()) - 'x')
	if axis > paper.Y {
		c.fail(`the axis "x" or "y"`)
		return paper.X
	}
	c.at++
	return axis
}

func (c *cursor) number() int32 {
	if c.fault != nil {
		return 0
	}
	line, i, n := c.line, c.at, int64(0)
	for ; i < len(line) && isDigit(line[i]) && n <= paper.MaxCoordinate; i++ {
		n = n*10 + int64(line[i]-'0')
	}
	if i == c.at || n > paper.MaxCoordinate {
		c.failNumber()
	}
	c.at = i
	return int32(n)
}

func (c *cursor) failNumber() {
	found, expected := scan.Word(c.line[c.at:]), "a number"
	switch next := c.peek(); {
	case isDigit(next):
		expected = fmt.Sprintf("a number of at most %d", paper.MaxCoordinate)
	case next == '-':
		expected = "a number that is not negative"
	case scan.IsSeparator(next):
		found = c.line[c.at:]
	}
	c.fault = scan.Unexpected(c.at, found, expected)
}

func isDigit(c byte) bool { return c-'0' <= 9 }
func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// lower maps upper-case letters to lower case, and nothing else to a letter.
func lower(c byte) byte { return c | 0x20 }
