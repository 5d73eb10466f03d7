package hexwalk

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/foldhex/foldhex/internal/solve/scan"
)

// maxTitle is the length of the longest line that can be a title.
const maxTitle = scan.MaxUncutLine

var format = scan.Format{
	Cut: func(text []byte) int {
		// Cut at a line end if one is near, so that no title is split.
		near := max(0, len(text)-maxTitle-1)
		if start := scan.LastLineStart(text[near:]); start > 0 {
			return near + start
		}
		return bytes.LastIndexAny(text, scan.Separators+"\r\n") + 1
	},
	StartsWithData: startsWithMove,
	MaxTitle:       maxTitle,
}

// startsWithMove reports whether the first word of text is a move, so that it has no title.
func startsWithMove(text []byte) bool {
	text = skipBlanks(text)
	return isMove(scan.Word(text[:min(len(text), 3)]))
}

// mayBeTitle reports whether the start of a walk is still on its first line, and short enough for a title.
func mayBeTitle(start []byte) bool {
	start = skipBlanks(start)
	return len(start) < maxTitle && scan.LastLineStart(start) == 0
}

// skipBlanks returns text from its first word.
func skipBlanks(text []byte) []byte {
	for len(text) > 0 && (scan.IsSeparator(text[0]) || scan.IsLineEnd(text[0])) {
		text = text[1:]
	}
	return text
}

// isTitle reports whether a line of at most [maxTitle] bytes is prose rather than moves, even damaged ones.
// It is not if it has a direction among its words, has only the letters n, s, e and w, is one short word,
// or has no letters but those of directions, whether abbreviated or spelled out.
func isTitle(line []byte) bool {
	words := strings.FieldsFunc(string(line), func(r rune) bool { return strings.ContainsRune(scan.Separators, r) })
	switch {
	case slices.ContainsFunc(words, isAbbreviation):
		return false // Input: ne,s
	case strings.Trim(strings.Join(words, ""), "nsewNSEW") == "":
		return false // nene,sn
	case len(words) == 1 && isShortWord(words[0]):
		return false // nr
	}
	// What is left of "north", "[ne]" and "ne.ne.ne" without their marks is directions alone.
	isMark := func(r rune) bool { return !unicode.IsLetter(r) || scan.IsInvisible(r) }
	letters := strings.FieldsFunc(string(line), isMark)
	return len(letters) == 0 || slices.ContainsFunc(letters, isProse)
}

// isAbbreviation reports whether word is one of the eight compass directions, such as "ne" or "W".
func isAbbreviation(word string) bool { return isMove([]byte(word)) || isPointyMove([]byte(word)) }

// isProse reports whether word is no direction, whether abbreviated or spelled out.
func isProse(word string) bool {
	spelledOut := []string{"north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"}
	return !isAbbreviation(word) && !slices.Contains(spelledOut, strings.ToLower(word))
}

// isShortWord reports whether word is one or two letters. Only letters that have a case count,
// since two characters of a script such as Chinese make a whole title and look like no move.
func isShortWord(word string) bool {
	hasNoCase := func(r rune) bool { return !unicode.IsLower(r) && !unicode.IsUpper(r) }
	return utf8.RuneCountInString(word) <= 2 && !strings.ContainsFunc(word, hasNoCase)
}

// looksLikeDot reports whether a line has several numbers, and nothing else.
func looksLikeDot(line []byte) bool {
	hasSecondWord := scan.SkipSeparators(line, len(scan.Word(line))) < len(line)
	return hasSecondWord && len(bytes.Trim(line, "0123456789"+scan.Separators)) == 0
}
