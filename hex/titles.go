package hex

import (
	"errors"

	"github.com/foldhex/foldhex/internal/scan"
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

func startsWithMove(text []byte) bool { return isMove(scan.Word(text[:min(len(text), 3)])) }

// A preamble follows the lines before the first move.
type preamble struct {
	note     func(string)
	ended    bool
	hasTitle bool
	hasDot   bool // A title looked like a line of the other puzzle.
}

// skipTitles returns text from its first line that is neither empty nor a title.
// From that line on it changes nothing, and may be called from any goroutine.
func (p *preamble) skipTitles(text []byte) []byte {
	for !p.ended && len(text) > 0 {
		line := scan.Line(text[:min(len(text), maxTitle+1)])
		content := line[scan.SkipSeparators(line, 0):]
		if len(line) > maxTitle || len(content) > 0 && !isTitle(content) {
			p.ended = true
			break
		}
		if len(content) > 0 {
			if !p.hasTitle && p.note != nil {
				p.note("skipped the title " + scan.Quote(line))
			}
			p.hasTitle = true
			p.hasDot = p.hasDot || looksLikeDot(content)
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
		for _, c := range word {
			prose = prose || letters[c] == foreign
		}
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

func (p *preamble) noMoves() error {
	msg := `no moves: expected a walk such as "ne,s,sw"`
	if p.hasDot {
		msg += "; this looks like an origami sheet, for foldhex fold"
	}
	return errors.New(msg)
}
