package report

import (
	"encoding/json"
	"errors"
	"io"
	"slices"
)

// A Format is a way to write a report. A *Format is a flag value.
type Format string

// The formats.
const (
	Text     Format = "text" // fits 100 columns
	Markdown Format = "markdown"
	CSV      Format = "csv" // one row for each benchmark and unit
	JSON     Format = "json"
)

var errFormat = errors.New("expected text, markdown, csv or json")

func (f *Format) String() string { return string(*f) }

// Type names the flag's argument in help.
func (f *Format) Type() string { return "format" }

// Set parses a format's name.
func (f *Format) Set(name string) error {
	if !slices.Contains([]Format{Text, Markdown, CSV, JSON}, Format(name)) {
		return errFormat
	}
	*f = Format(name)
	return nil
}

// Write writes the report. The caller shows its Notes.
func (r *Report) Write(w io.Writer, format Format) error {
	switch format {
	case Text:
		return r.writeSections(w, section.text)
	case Markdown:
		return r.writeSections(w, section.markdown)
	case CSV:
		return r.writeCSV(w)
	case JSON:
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(r)
	default:
		return errFormat
	}
}
