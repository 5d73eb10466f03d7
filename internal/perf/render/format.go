package render

import (
	"errors"
	"io"

	"github.com/foldhex/foldhex/internal/safejson"
)

// A Format is a way to write results.
type Format string

// The formats.
const (
	Text     Format = "text" // fits Width columns
	Markdown Format = "markdown"
	CSV      Format = "csv"
	JSON     Format = "json"
)

// ErrFormat is the error for any other format.
var ErrFormat = errors.New("choose from text, markdown, csv, json")

// Formats returns the names of the formats.
func Formats() []string { return []string{string(Text), string(Markdown), string(CSV), string(JSON)} }

// WriteJSON writes a value in the JSON format.
func WriteJSON(w io.Writer, value any) error {
	return safejson.Write(w, value, "  ")
}
