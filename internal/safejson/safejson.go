// Package safejson encodes all the JSON that the command prints or saves.
//
// JSON lets a string hold characters that a terminal obeys, such as the escape
// U+009B, or that reorder the text on the screen, such as U+202E. Package
// encoding/json leaves them as they are. Here they become \u escapes, which
// any reader of JSON turns back into the same string.
package safejson

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

// Marshal is [json.Marshal] with every character escaped that is not printable.
func Marshal(value any) ([]byte, error) {
	text, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	// Outside its strings, compact JSON holds printable characters only.
	escaped := make([]byte, 0, len(text))
	for _, r := range string(text) {
		if strconv.IsPrint(r) {
			escaped = utf8.AppendRune(escaped, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, unit)
		}
	}
	return escaped, nil
}

// Write writes value and a newline. Each level is indented by indent; if that
// is empty, the value takes one line.
func Write(w io.Writer, value any, indent string) error {
	text, err := Marshal(value)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", indent)
	return encoder.Encode(json.RawMessage(text))
}
