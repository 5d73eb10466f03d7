// Package scan feeds text to the parsers: it cuts memory, files and streams into chunks,
// hands them to workers, and turns offsets in them into lines and columns.
package scan

import "unicode"

// Separators may stand between two numbers or two moves.
const Separators = ",; \t\""

// separators marks the [Separators].
var separators = [256]bool{',': true, ';': true, ' ': true, '\t': true, '"': true}

// IsSeparator reports whether c separates two values on a line.
func IsSeparator(c byte) bool { return separators[c] }

// IsLineEnd reports whether c is CR or LF.
// One comparison rules out digits and letters, which are most of a text.
func IsLineEnd(c byte) bool { return c <= '\r' && (c == '\n' || c == '\r') }

// IsInvisible reports whether an editor shows r as a blank or not at all, although it is no separator.
func IsInvisible(r rune) bool {
	isUnprintable := r != '\t' && !unicode.IsPrint(r)
	return isUnprintable || unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

// SkipSeparators returns the first offset from i on that holds no separator.
func SkipSeparators(text []byte, i int) int {
	for i < len(text) && separators[text[i]] {
		i++
	}
	return i
}

// Word returns what text holds before its first separator or line end.
func Word(text []byte) []byte {
	for i, c := range text {
		if separators[c] || IsLineEnd(c) {
			return text[:i]
		}
	}
	return text
}

// Line returns what text holds before its first line end.
func Line(text []byte) []byte {
	for i, c := range text {
		if IsLineEnd(c) {
			return text[:i]
		}
	}
	return text
}

// LastLineStart returns the offset after the last line end in text, or 0.
func LastLineStart(text []byte) int {
	i := len(text)
	for i > 0 && !IsLineEnd(text[i-1]) {
		i--
	}
	return i
}
