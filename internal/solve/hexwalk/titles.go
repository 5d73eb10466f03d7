package hexwalk

import (
	"bytes"
	"errors"

	"github.com/foldhex/foldhex/internal/solve/scan"
)

// maxTitle is the length of the longest line that can be a title.
const maxTitle = 1024

var format = scan.Format{
	Cut: func(text []byte) int {
		// Cut at a line end if one is near, so that no title is split.
		near := max(0, len(text)-maxTitle-1)
		if start := scan.LastLineStart(text[near:]); start > 0 {
			return near + start
		}
		return scan.LastWordStart(text)
	},
	StartsWithData: startsWithMove,
}

// startsWithMove reports whether the first word of text is a move, so that it has no title.
func startsWithMove(text []byte) bool {
	for len(text) > 0 && (scan.IsSeparator(text[0]) || scan.IsLineEnd(text[0])) {
		text = text[1:]
	}
	return isMove(scan.Word(text[:min(len(text), 3)]))
}

// titles keeps track of the lines before the first move.
type titles struct {
	note     func(string)
	ended    bool // A line that is neither empty nor a title has been seen.
	hasTitle bool
	hasDot   bool // A title looked like a line of the other puzzle.
}

// skipTitles returns text from its first line that is neither empty nor a title.
// From that line on it changes nothing, and may be called from any goroutine.
func (t *titles) skipTitles(text []byte) []byte {
	if !t.ended && startsWithMove(text) {
		t.ended = true // This spares looking for the end of a long line.
	}
	for !t.ended && len(text) > 0 {
		line := scan.Line(text[:min(len(text), maxTitle+1)])
		content := line[scan.SkipSeparators(line, 0):]
		if len(line) > maxTitle || len(content) > 0 && !isTitle(content) {
			t.ended = true
			break
		}
		if len(content) > 0 {
			if !t.hasTitle && t.note != nil {
				t.note("skipped the title " + scan.Quote(line))
			}
			t.hasTitle = true
			t.hasDot = t.hasDot || looksLikeDot(content)
		}
		text = text[min(len(line)+1, len(text)):]
	}
	return text
}

// isTitle reports whether a line is prose rather than moves, even mistyped ones.
func isTitle(line []byte) bool {
	prose := false
	for at := 0; at < len(line); at++ {
		word := scan.Word(line[at:])
		if isMove(word) || isPointyMove(word) {
			return false
		}
		prose = prose || len(bytes.TrimLeft(word, "nsewNSEW")) > 0
		at += len(word)
	}
	return prose
}

func looksLikeDot(line []byte) bool {
	for _, c := range line {
		if c-'0' > 9 && !scan.IsSeparator(c) {
			return false
		}
	}
	return scan.SkipSeparators(line, len(scan.Word(line))) < len(line)
}

func (t *titles) noMoves() error {
	msg := `no moves: expected a walk such as "ne,s,sw"`
	if t.hasDot {
		msg += "; this looks like an origami sheet, for foldhex fold"
	}
	return errors.New(msg)
}
