package reader

import (
	"errors"
	"fmt"
	"slices"

	"github.com/foldhex/foldhex/internal/solve/scan"
	"github.com/foldhex/foldhex/paper"
)

// Format tells how to cut an origami input.
var Format = scan.Format{
	Cut:            scan.LastLineStart,
	StartsWithData: func(head []byte) bool { return len(head) > 0 && isDigit(head[0]) },
	MaxTitle:       MaxLine,
}

// ParseDotLines appends the dots that text starts with, passing over empty lines, until dots is full.
// It returns the text from the first line that it did not take.
func ParseDotLines(dots []paper.Dot, text []byte) (_ []paper.Dot, rest []byte) {
	for len(text) > 0 && len(dots) < cap(dots) {
		line := scan.Line(text)
		if len(line) > MaxLine {
			break
		}
		if start := scan.SkipSeparators(line, 0); start < len(line) {
			if !isDigit(line[start]) {
				break
			}
			d, fault := parseDot(line)
			if fault != nil {
				break
			}
			dots = append(dots, d)
		}
		text = text[min(len(line)+1, len(text)):]
	}
	return dots, text
}

// A Grammar follows an input from its titles through its dots to its folds.
// The caller takes the dots, by any means, and leaves all other lines to it.
type Grammar struct {
	// Folds holds the folds read so far.
	Folds []paper.Fold

	hasDots bool
	hint    string // for a text that looks like the other puzzle
}

// HasOnlyDots reports whether there have been dots, and no fold.
func (g *Grammar) HasOnlyDots() bool { return g.hasDots && len(g.Folds) == 0 }

func (g *Grammar) isTitle(line []byte) bool {
	if looksLikeWalk(line) {
		g.hint = "; this looks like a hex walk, for foldhex hex"
	}
	return isTitle(line)
}

// Continue reads the end of a chunk. The caller has taken the lines before rest,
// and tells whether there were dots among them. Any error is a [*scan.Fault].
func (g *Grammar) Continue(chunk, rest []byte, tookDots bool) error {
	at := len(chunk) - len(rest)
	if len(g.Folds) > 0 {
		at = 0 // No dot may follow: find the first.
	}
	if tookDots {
		g.hasDots, g.hint = true, ""
	}
	for at < len(chunk) {
		line := scan.Line(chunk[at:])
		mayBeTitle := !g.hasDots && len(g.Folds) == 0 && len(line) <= MaxLine
		if fault := g.line(line); fault != nil {
			if mayBeTitle {
				fault.Msg += `; if this line is a title, start it with "#" or remove it`
			}
			fault.Offset += at
			return fault
		}
		at += len(line) + 1
	}
	return nil
}

// line reads a line at or after the first that is no dot.
func (g *Grammar) line(line []byte) *scan.Fault {
	if len(line) > MaxLine {
		return scan.Unexpected(0, line, "a line of at most 64 KiB"+g.hint)
	}
	start := scan.SkipSeparators(line, 0)
	switch {
	case start == len(line):
		return nil
	case lower(line[start]) == 'f':
		f, fault := parseFold(line)
		if fault == nil && len(g.Folds) == paper.MaxFolds {
			return scan.Unexpected(start, line[start:], fmt.Sprintf("at most %d folds", paper.MaxFolds))
		}
		g.Folds = append(g.Folds, f)
		return fault
	case len(g.Folds) > 0 && isDigit(line[start]):
		return scan.Unexpected(start, line[start:], "another fold: a dot cannot come after a fold")
	case len(g.Folds) > 0:
		return scan.Unexpected(start, line[start:], foldForm)
	case isDigit(line[start]) || line[start] == '-':
		_, fault := parseDot(line)
		return fault
	}
	return scan.Unexpected(start, line[start:], `a dot such as "3,4" or `+foldForm)
}

// End reports what the input lacks.
func (g *Grammar) End() error {
	switch {
	case !g.hasDots:
		return errors.New(`no dots: expected lines such as "3,4"` + g.hint)
	case len(g.Folds) == 0:
		return errors.New("no folds: expected " + foldForm + " after the dots")
	}
	return nil
}

// TrailingFolds appends the folds that an input's tail ends with, and returns the length
// of the text before them. They are a guess until a [Grammar] has read the whole input.
func TrailingFolds(folds []paper.Fold, tail []byte) (_ []paper.Fold, before int) {
	before = len(tail)
	for end := len(tail); end > 0 && len(folds) < paper.MaxFolds; {
		var rest []byte
		if folds, rest = parseCanonicalFolds(folds, tail[:end]); len(rest) < end {
			before, end = len(rest)+1, len(rest)
			continue
		}
		start := scan.LastLineStart(tail[:end])
		line := tail[start:end]
		first := scan.SkipSeparators(line, 0)
		if len(line) > MaxLine || first < len(line) && lower(line[first]) != 'f' {
			break
		}
		if first < len(line) {
			f, fault := parseFold(line)
			if fault != nil {
				break
			}
			folds = append(folds, f)
		}
		before, end = start, start-1
	}
	slices.Reverse(folds)
	return folds, before
}
