package reader

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/foldhex/foldhex/internal/solve/scan"
)

// isTitle reports whether a line, without its leading separators, is prose rather than data.
// A line that could be a damaged dot is no title, since skipping it would change the answer.
//
// A line that starts with "#" is a title. So is one that starts with a letter or a non-ASCII
// character, unless it is a fold, ends like a dot, or would be a dot without its invisible characters.
func isTitle(content []byte) bool {
	switch first := content[0]; {
	case first == '#':
		return true
	case lower(first)-'a' >= 26 && first < utf8.RuneSelf:
		return false
	}
	_, noFold := parseFold(content)
	_, noDot := parseDot(bytes.Map(blankIfInvisible, content))
	return noFold != nil && noDot != nil && !endsLikeDot(content)
}

// blankIfInvisible also blanks bytes that are not UTF-8, such as the no-break space of Latin-1.
func blankIfInvisible(r rune) rune {
	if r == utf8.RuneError || scan.IsInvisible(r) {
		return ' '
	}
	return r
}

// endsLikeDot reports whether the last number of a line directly follows a comma, a semicolon or a tab.
// Prose puts a space there: "l0,4" ends like a dot, and "Day 13, 2021" does not.
func endsLikeDot(line []byte) bool {
	const digits = "0123456789"
	before := bytes.TrimRight(line[:bytes.LastIndexAny(line, digits)+1], digits)
	before = bytes.TrimSuffix(before, []byte("-"))
	return len(before) > 0 && bytes.ContainsAny(before[len(before)-1:], ",;\t")
}

// looksLikeWalk reports whether a line starts with a move of the other puzzle.
func looksLikeWalk(content []byte) bool {
	return slices.Contains([]string{"n", "ne", "se", "s", "sw", "nw"}, string(bytes.ToLower(scan.Word(content))))
}
