package results

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"
)

// A Value is one measurement, in its unit as go test spells it: "ns/op", "MB/s".
type Value struct {
	Value float64
	Unit  string
}

// A Writer writes Go benchmark text. Each line goes out at once, so a crash
// loses nothing. After the first error it writes no more, and Err reports it.
type Writer struct {
	w       io.Writer
	records *benchfmt.Writer
	config  map[string]string
	err     error
}

// NewWriter returns a Writer that writes to w.
func NewWriter(w io.Writer) *Writer {
	return &Writer{w: w, records: benchfmt.NewWriter(w), config: map[string]string{}}
}

// Config sets a key, such as "pkg", for the results that follow. It writes a
// line only if that changes the key's value. An empty value removes the key.
func (w *Writer) Config(key, value string) {
	value = strings.Join(strings.Fields(value), " ")
	if w.err != nil || w.config[key] == value {
		return
	}
	w.config[key] = value
	_, w.err = fmt.Fprintln(w.w, strings.TrimSpace(key+": "+value))
}

// Unit declares a property of a unit, such as better=higher or assume=exact.
func (w *Writer) Unit(unit, key, value string) {
	w.write(&benchfmt.UnitMetadata{UnitMetadataKey: benchfmt.UnitMetadataKey{Key: key}, OrigUnit: oneField(unit), Value: value})
}

// Result writes one run. The name has no "Benchmark" prefix; see WithProcs for
// its suffix.
func (w *Writer) Result(name string, iterations int, values ...Value) {
	result := &benchfmt.Result{Name: benchfmt.Name(oneField(name)), Iters: iterations}
	for _, v := range values {
		result.Values = append(result.Values, benchfmt.Value{Value: v.Value, Unit: oneField(v.Unit)})
	}
	w.write(result)
}

// Failure writes a run that has no time, as in "BenchmarkFold-2 1 1 wrong".
func (w *Writer) Failure(name string, failure Failure) {
	w.Result(name, 1, Value{1, string(failure)})
}

// FinishFailure is Failure for a line on which go test has already written the
// benchmark's name.
func (w *Writer) FinishFailure(failure Failure) {
	if w.err == nil {
		_, w.err = fmt.Fprintf(w.w, " 1 1 %s\n", failure)
	}
}

// PackageFailure writes that a package did not build, or that its test binary failed.
func (w *Writer) PackageFailure(pkg string) {
	if w.err == nil {
		_, w.err = fmt.Fprintf(w.w, "FAIL\t%s\n", oneField(pkg))
	}
}

// Err returns the first error of any write.
func (w *Writer) Err() error { return w.err }

func (w *Writer) write(record benchfmt.Record) {
	if w.err == nil {
		w.err = w.records.Write(record)
	}
}

// WithProcs adds GOMAXPROCS to a name as go test does: "Sort-8", and never "Sort-1".
func WithProcs(name string, procs int) string {
	if procs <= 1 {
		return name
	}
	return name + "-" + strconv.Itoa(procs)
}

// oneField keeps a name or unit from being read as several fields or lines.
func oneField(s string) string { return strings.Join(strings.Fields(s), "_") }
