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

// ErrEmpty is the error for text with neither a result nor a failure.
var ErrEmpty = errors.New("no benchmark results")

const (
	maxText       = 1 << 30 // ends an endless pipe
	maxBenchmarks = 200_000
	maxNotes      = 100 // about single lines
)

// Read loads benchmark text. The name is used in messages.
func Read(r io.Reader, name string) (*File, error) { return ReadFiltered(r, name, nil) }

// ReadFiltered is Read for the results that match a filter, which may be nil.
// A filter that matches nothing gives a File without benchmarks.
func ReadFiltered(text io.Reader, name string, filter *benchproc.Filter) (*File, error) {
	r := &reader{collector: newCollector(name, filter), packages: map[string]*stream{}}
	r.results = benchfmt.NewReader(&r.resultLine, name)
	r.plain = r.newStream(&Config{}, "")

	lines := LineSplitter{Emit: r.readLine}
	text = transform.NewReader(text, unicode.BOMOverride(transform.Nop))
	tooMany := fmt.Errorf("%s: too large: benchmark text may have %d distinct benchmarks", name, maxBenchmarks)
	for size := int64(0); ; {
		n, err := io.CopyN(&lines, text, 1<<20)
		switch size += n; {
		case err != nil && !errors.Is(err, io.EOF):
			return nil, err
		case size > maxText:
			return nil, fmt.Errorf("%s: too large: benchmark text may have %d GiB", name, maxText>>30)
		case max(r.batched, len(r.file.Benchmarks)) > maxBenchmarks:
			return nil, tooMany
		}
		if err != nil {
			break
		}
	}
	lines.Flush()
	r.plain.close()
	for _, pkg := range slices.Sorted(maps.Keys(r.packages)) {
		r.packages[pkg].close()
	}
	if len(r.file.Benchmarks) > maxBenchmarks {
		return nil, tooMany
	}
	return r.finish()
}

// A reader hands each line to the stream that it belongs to.
type reader struct {
	*collector
	line     int
	plain    *stream            // the lines that are not JSON
	packages map[string]*stream // the output events of go test -json, which may interleave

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
			r.plain.applyConfig()
			s = r.newStream(r.plain.config, event.Package)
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
			r.failPackage(event.Package)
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
