// Package benchtext loads Go benchmark text into samples, one set for each
// benchmark.
//
// It stands on x/perf's benchfmt and differs from benchstat in three ways. A
// failed run is kept as a result. Files are never pooled. Of the "key: value"
// lines only the package and the machine tell benchmarks apart, so a changing
// commit or a solver's stray output splits nothing.
package benchtext

import (
	"slices"
	"strings"
)

// Time is the unit of time per operation, once "ns/op" has been normalised.
const Time = "sec/op"

// A Failure says why a benchmark has no time that may be trusted.
type Failure string

// The first four failures are written as units, "BenchmarkX-2 1 1 wrong".
const (
	Wrong    Failure = "wrong"
	Crashed  Failure = "crashed"
	Timeout  Failure = "timeout"
	TooLarge Failure = "too-large"
	Failed   Failure = "failed"  // go test printed "--- FAIL"
	Skipped  Failure = "skipped" // go test printed "--- SKIP"
	Untimed  Failure = "untimed" // it reported other units only
)

// bySeverity lists the failures so that the most telling one comes first.
var bySeverity = []Failure{Wrong, Crashed, Timeout, Failed, TooLarge, Skipped, Untimed}

// Declined reports whether the benchmark chose to give no time, as opposed to
// going wrong.
func (f Failure) Declined() bool {
	return f == TooLarge || f == Skipped || f == Untimed
}

// A File is the content of one benchmark text.
type File struct {
	Name       string
	Benchmarks []*Benchmark // in order of first appearance; never empty
	Notes      []string     // about lines that were left out
}

// A Benchmark holds every run of one benchmark in one file.
type Benchmark struct {
	Name    string // without the leading "Benchmark", with the GOMAXPROCS suffix
	Package string
	Machine string // processor, system and architecture, as far as the file gives them

	// Failure is set if any run failed, whatever the others measured.
	Failure Failure
	Units   []string             // in order of first appearance
	Samples map[string][]float64 // by unit, in file order
}

// Times returns the seconds per operation of each run.
func (b *Benchmark) Times() []float64 { return b.Samples[Time] }

func (b *Benchmark) add(unit string, value float64) {
	if _, seen := b.Samples[unit]; !seen {
		b.Units = append(b.Units, unit)
	}
	b.Samples[unit] = append(b.Samples[unit], value)
}

func (b *Benchmark) fail(f Failure) {
	if b.Failure == "" || slices.Index(bySeverity, f) < slices.Index(bySeverity, b.Failure) {
		b.Failure = f
	}
}

func joinPresent(parts ...string) string {
	parts = slices.DeleteFunc(parts, func(s string) bool { return s == "" })
	return strings.Join(parts, " ")
}

// RepeatsNames reports whether two packages in the file have a benchmark of the
// same name, as after "go test ./...".
func (f *File) RepeatsNames() bool {
	packages := map[string]string{}
	for _, b := range f.Benchmarks {
		if pkg, seen := packages[b.Name]; seen && pkg != b.Package {
			return true
		}
		packages[b.Name] = b.Package
	}
	return false
}

// Setting names the package and the machine.
func (b *Benchmark) Setting() string { return joinPresent(b.Package, b.Machine) }
