package results

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchproc"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// errEmpty is the error for text with neither a result nor a failure.
var errEmpty = errors.New("no benchmark results")

const (
	maxText       = 1 << 30 // ends an endless pipe
	maxBenchmarks = 200_000
	maxNotes      = 100 // about single lines
)

// Read loads benchmark text. The name is used in messages.
func Read(r io.Reader, name string) (*File, error) { return ReadFiltered(r, name, nil) }

// Parse is ReadFiltered for the text of a run that may have had nothing to report.
func Parse(text []byte, name string, filter *benchproc.Filter) (*File, error) {
	file, err := ReadFiltered(bytes.NewReader(text), name, filter)
	if errors.Is(err, errEmpty) {
		return &File{Name: name, Units: Units{}}, nil
	}
	return file, err
}

// ReadFiltered is Read for the results that match a filter, which may be nil.
// A filter that matches nothing gives a File without benchmarks.
func ReadFiltered(text io.Reader, name string, filter *benchproc.Filter) (*File, error) {
	r := &reader{
		file: &File{Name: name, Units: Units{}}, packages: map[string]*stream{},
		index: map[identity]*Benchmark{}, failedPackages: map[string]bool{}, pairedRuns: map[[3]string]int{},
	}
	r.results = benchfmt.NewReader(&r.resultLine, name)
	r.plain = r.newStream(&Config{}, "")

	lines := LineSplitter{Emit: r.readLine}
	text = transform.NewReader(text, unicode.BOMOverride(transform.Nop))
	for size, atEnd := int64(0), false; !atEnd; {
		n, err := io.CopyN(&lines, text, 1<<20)
		size, atEnd = size+n, errors.Is(err, io.EOF)
		if atEnd {
			lines.Flush()
			r.plain.close()
			for _, pkg := range slices.Sorted(maps.Keys(r.packages)) {
				r.packages[pkg].close()
			}
		}
		switch {
		case err != nil && !atEnd:
			return nil, err
		case size > maxText:
			return nil, fmt.Errorf("%s: too large: benchmark text may have %d GiB", name, maxText>>30)
		case max(r.begun-r.flushed, len(r.index)) > maxBenchmarks:
			return nil, fmt.Errorf("%s: too large: benchmark text may have %d distinct benchmarks", name, maxBenchmarks)
		}
	}
	return r.finish(filter)
}

// A reader hands each line to the stream that it belongs to, and builds a File from what the streams find.
type reader struct {
	line     int
	plain    *stream            // the lines that are not JSON
	packages map[string]*stream // the output events of go test -json, which may interleave

	file           *File
	index          map[identity]*Benchmark
	failedPackages map[string]bool
	pairedRuns     map[[3]string]int // counts the runs by value of PairingKey, package and name
	begun, flushed int               // count the benchmarks that have entered and left batches
	lineNotes      int
	anyResult      bool

	results    *benchfmt.Reader
	resultLine bytes.Buffer // the input of results, one line at a time
}

func (r *reader) readLine(line string) {
	r.line++
	line = undecorate(line)
	isEvent := strings.HasPrefix(strings.TrimSpace(line), "{") && strings.Contains(line, `"Action":`)
	if !isEvent || !r.readEvent(line) {
		r.plain.readLine(line)
	}
}

// readEvent reports whether the line is an event of go test -json.
func (r *reader) readEvent(line string) bool {
	var event struct{ Action, Package, Test, Output string }
	if err := json.Unmarshal([]byte(line), &event); err != nil {
		r.noteLine(r.line, "broken JSON; line left out")
		return false
	}
	s := r.packages[event.Package]
	switch {
	case event.Action == "output":
		if s == nil {
			s = r.newStream(r.plain.applyConfig(), event.Package)
			r.packages[event.Package] = s
		}
		_, _ = io.WriteString(&s.output, event.Output) // a LineSplitter never fails
	case event.Test == "" && slices.Contains([]string{"start", "pass", "skip", "fail"}, event.Action):
		if s != nil {
			s.died = s.died || event.Action == "fail"
			s.close()
			delete(r.packages, event.Package)
		}
		if event.Action == "fail" && event.Package != "" {
			r.failedPackages[event.Package] = true
		}
	default:
		return event.Package != "" || event.Test != "" || strings.HasPrefix(event.Action, "build-")
	}
	return true
}

// parseResult parses a name and its numbers. The result is valid until the next call.
func (r *reader) parseResult(name, numbers string) (*benchfmt.Result, error) {
	// With a space after the name, benchfmt gives exactly one record for the
	// line, and so never reads on to the end of its input.
	r.resultLine.WriteString(namePrefix + name + " " + numbers + "\n")
	r.results.Scan()
	switch record := r.results.Result().(type) {
	case *benchfmt.Result:
		return record, nil
	case *benchfmt.SyntaxError:
		return nil, errors.New(record.Msg)
	}
	return nil, errors.New("not a result")
}

func (r *reader) readUnitLine(line string) {
	for records := benchfmt.NewReader(strings.NewReader(line), ""); records.Scan(); {
		switch record := records.Result().(type) {
		case *benchfmt.SyntaxError:
			r.noteLine(r.line, "Unit line: "+record.Msg)
		case *benchfmt.UnitMetadata:
			if first := r.file.Units[record.UnitMetadataKey]; first == nil {
				r.file.Units[record.UnitMetadataKey] = record
			} else if first.Value != record.Value {
				r.noteLine(r.line, record.OrigUnit+" already has "+first.Key+"="+first.Value+", which stays")
			}
		}
	}
}
