package scan

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"math/bits"
	"strconv"
	"unicode/utf8"
)

// A SyntaxError is a fault in the input and where it stands.
type SyntaxError struct {
	// Line and Column count from 1, the column in bytes of decoded text.
	Line, Column int64
	// Msg says what was found and what was expected.
	Msg string
}

// Error returns "LINE:COLUMN: message".
func (e *SyntaxError) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Msg) }

// InFile puts a file's name before an error that does not have it yet.
func InFile(name string, err error) error {
	_, hasName := errors.AsType[*fs.PathError](err)
	if err == nil || hasName {
		return err
	}
	if _, placed := errors.AsType[*SyntaxError](err); placed {
		return fmt.Errorf("%s:%w", name, err)
	}
	return fmt.Errorf("%s: %w", name, err)
}

// A Fault is a syntax error known only by its offset in a chunk.
// Parsers need no line counter: lines are counted once a fault has to be placed.
type Fault struct {
	Offset int
	Msg    string
}

// Error returns the message, which has no position.
func (f *Fault) Error() string { return f.Msg }

// Unexpected returns the fault of finding a piece of text at offset.
// An empty piece stands for the end of the line.
func Unexpected(offset int, found []byte, expected string) *Fault {
	what := "the end of the line"
	if len(found) > 0 {
		what = Quote(found)
	}
	shown := found[:min(len(found), longestQuote)]
	if i := bytes.IndexFunc(shown, IsInvisible); i >= 0 {
		r, _ := utf8.DecodeRune(shown[i:])
		what += fmt.Sprintf(" with the invisible character %U", r)
	}
	return &Fault{offset, "found " + what + ", expected " + expected}
}

// In places the fault in a chunk that starts at start.
func (f *Fault) In(chunk []byte, start Position) *SyntaxError {
	at := start.After(chunk[:f.Offset])
	return &SyntaxError{Line: at.lines + 1, Column: at.column + 1, Msg: f.Msg}
}

// longestQuote is the most bytes of the input that a message shows.
const longestQuote = 32

// Quote returns the beginning of text, escaped so that it is safe to print.
func Quote(text []byte) string {
	if len(text) <= longestQuote {
		return strconv.Quote(string(text))
	}
	end := longestQuote
	for end > longestQuote-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return strconv.Quote(string(text[:end])) + "..."
}

// A Position is a place in a text. The zero value is its start.
type Position struct {
	lines, column int64
	afterCR       bool // The last byte was a CR, so an LF that comes next ends no further line.
}

// After returns the position at the end of text, which starts at p.
func (p Position) After(text []byte) Position {
	if len(text) == 0 {
		return p
	}
	ends := bytes.Count(text, []byte{'\n'})
	if bytes.IndexByte(text, '\r') >= 0 {
		ends += loneCRs(text)
	}
	if ends == 0 {
		return Position{lines: p.lines, column: p.column + int64(len(text))}
	}
	if p.afterCR && text[0] == '\n' {
		ends--
	}
	return Position{
		lines:   p.lines + int64(ends),
		column:  int64(len(text) - LastLineStart(text)),
		afterCR: text[len(text)-1] == '\r',
	}
}

// loneCRs counts the CRs that no LF follows, eight bytes at a time.
func loneCRs(text []byte) (n int) {
	const ones, low7 = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	// nonzero sets the top bit of each byte that is not 0, and clears all other bits.
	nonzero := func(v uint64) uint64 { return (v&low7 + low7 | v) &^ low7 }
	for ; len(text) > 8; text = text[8:] {
		notCR := nonzero(binary.LittleEndian.Uint64(text) ^ '\r'*ones)
		notLF := nonzero(binary.LittleEndian.Uint64(text[1:]) ^ '\n'*ones)
		n += bits.OnesCount64(notLF &^ notCR)
	}
	return n + bytes.Count(text, []byte("\r")) - bytes.Count(text, []byte("\r\n"))
}
