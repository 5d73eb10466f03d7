package table

import (
	"errors"
	"slices"
)

// A Format is a way to write results. A *Format is a flag value.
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

func (f *Format) String() string { return string(*f) }

// Type names the flag's argument in help.
func (f *Format) Type() string { return "format" }

// Set parses a format's name.
func (f *Format) Set(name string) error {
	if !slices.Contains(Formats(), name) {
		return ErrFormat
	}
	*f = Format(name)
	return nil
}
