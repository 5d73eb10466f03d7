// Package results reads and writes Go benchmark text.
//
// Reading follows what go test prints, and drops nothing in silence: a failed
// run is kept as a result, and a line that cannot be used gets a note. Text
// passes through these stages, one line at a time:
//
//	lines.go    split at line ends; remove timestamps and colour codes
//	read.go     unwrap go test -json into one stream of lines for each package
//	stream.go   follow each test binary: what is running, and how it ended
//	collect.go  gather samples and failures into benchmarks
//	filter.go   leave out what the user did not ask for
//
// Result lines and Unit lines are parsed by x/perf's benchfmt.
package results

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchunit"

	"github.com/foldhex/foldhex/internal/perf/lists"
)

// Time is the unit of time per operation, once "ns/op" has been normalised.
const Time = "sec/op"

// PairingKey is the configuration key with which earlier releases marked rounds:
// its value names the experiment, and a benchmark's nth run belongs to round n.
const PairingKey = "pairing"

// A Round is one pass of an experiment over its variants. Samples of the same
// round were measured together, and are compared in pairs. The zero Round means
// that the text names none.
type Round struct {
	Experiment string
	Number     int
}

// A Run is one result line, with its values and units as they were printed.
type Run struct {
	Iterations int
	Values     []Value
	Round      Round
	Config     *Config // the "key: value" lines above it
	// Slowdown is how many times longer the run took beside its rival than alone, or 0 if it ran alone.
	Slowdown float64
}

// A Value is one measurement, in its unit as go test spells it: "ns/op", "MB/s".
type Value struct {
	Value float64
	Unit  string
}

// A Failure says why a benchmark has no time that may be trusted.
type Failure string

// The first four failures are written as units, "BenchmarkX-2 1 1 wrong".
const (
	Wrong    Failure = "wrong"
	Crashed  Failure = "crashed" // also: it started and never got its numbers
	Timeout  Failure = "timeout"
	TooLarge Failure = "too-large"
	Failed   Failure = "failed"  // go test printed "--- FAIL"
	Skipped  Failure = "skipped" // go test printed "--- SKIP", or no iterations
	Untimed  Failure = "untimed" // it has samples in other units at most
)

// bySeverity lists the failures so that the most telling one comes first.
var bySeverity = []Failure{Wrong, Timeout, Crashed, Failed, TooLarge, Skipped, Untimed}

// Declined reports whether the benchmark chose to give no time, as opposed to
// going wrong.
func (f Failure) Declined() bool {
	return f == TooLarge || f == Skipped || f == Untimed
}

// A File is the content of one benchmark text.
type File struct {
	Name           string
	Benchmarks     []*Benchmark // in order of first appearance
	FailedPackages []string     // sorted; "" stands for a package that the text does not name
	Unreached      []Name       // the benchmark functions that a change cannot reach
	FilteredOut    []*Benchmark // failures that the filter rejects, whose sub-benchmarks it might have kept
	Unaccounted    []Doubt
	Units          Units
	Notes          []string // about lines that were left out, and runs that differ
}

// A Name is a benchmark of a package, without "Benchmark" before it.
type Name struct {
	Package string `json:"package"`
	Name    string `json:"name"`
}

// A Doubt says why nothing accounts for a benchmark, or for a whole package if the name is empty.
type Doubt struct {
	Package string `json:"package"`
	Name    string `json:"name"`
	Reason  string `json:"reason"` // It may have several lines.
}

// A Benchmark holds the runs that share a name, a package, a machine and a
// version in one file.
type Benchmark struct {
	Name    string // without the leading "Benchmark", with the GOMAXPROCS suffix
	Procs   int    // GOMAXPROCS, or 0 if it failed before go test showed that
	Package string
	*Config // the "key: value" lines above its first run

	// Failure is set if any run failed, whatever the others measured.
	Failure Failure
	// Runs holds the result lines in file order.
	Runs []Run
	// Units lists the normalised units of the runs, in order of first appearance.
	Units []string
	// Samples holds the values of the runs by normalised unit, in file order.
	// Times and rates are corrected for their run's Slowdown.
	Samples map[string][]float64

	order       int  // of its first appearance
	procsStated bool // the text states Procs, so it need not be inferred
}

// Times returns the seconds per operation of each run.
func (b *Benchmark) Times() []float64 { return b.Samples[Time] }

// Path returns the name without its GOMAXPROCS suffix.
func (b *Benchmark) Path() string {
	if b.Procs <= 1 {
		return b.Name
	}
	return strings.TrimSuffix(b.Name, "-"+strconv.Itoa(b.Procs))
}

// ID returns the benchmark's package and its name, with the GOMAXPROCS suffix.
func (b *Benchmark) ID() Name { return Name{b.Package, b.Name} }

// RunsWith returns the run behind each of Samples[unit].
func (b *Benchmark) RunsWith(unit string) []Run {
	runs := make([]Run, 0, len(b.Runs))
	for _, run := range b.Runs {
		for _, v := range run.Values {
			if NormalUnit(v.Unit) == unit {
				runs = append(runs, run)
			}
		}
	}
	return runs
}

// Add appends a run and its samples, if it has any.
func (b *Benchmark) Add(run Run) {
	if len(run.Values) == 0 {
		return
	}
	if b.Samples == nil {
		b.Samples = map[string][]float64{}
	}
	b.Runs = append(b.Runs, run)
	for _, v := range run.Values {
		value, unit := benchunit.Tidy(v.Value, v.Unit)
		if run.Slowdown > 0 && IsDuration(unit) {
			value /= run.Slowdown
		} else if run.Slowdown > 0 && IsRate(unit) {
			value *= run.Slowdown
		}
		if b.Samples[unit] == nil {
			b.Units = append(b.Units, unit)
		}
		b.Samples[unit] = append(b.Samples[unit], value)
	}
}

// withRuns returns a copy of b that has other runs, and the configuration of the first.
func (b *Benchmark) withRuns(runs []Run) *Benchmark {
	part := &Benchmark{Name: b.Name, Procs: b.Procs, Package: b.Package, Config: b.Config, Failure: b.Failure}
	for _, run := range runs {
		part.Add(run)
	}
	if len(part.Runs) > 0 {
		part.Config = part.Runs[0].Config
	}
	return part
}

func (b *Benchmark) fail(f Failure) {
	if f != "" && (b.Failure == "" || slices.Index(bySeverity, f) < slices.Index(bySeverity, b.Failure)) {
		b.Failure = f
	}
}

// Varies reports whether some name occurs in the file with two values of an
// aspect, such as the package.
func (f *File) Varies(aspect func(*Benchmark) string) bool {
	return differ(lists.Partition(f.Benchmarks, func(b *Benchmark) string { return b.Name }), aspect)
}

// differ reports whether an aspect has two values within one of the groups.
func differ(groups [][]*Benchmark, aspect func(*Benchmark) string) bool {
	return slices.ContainsFunc(groups, func(group []*Benchmark) bool {
		return slices.ContainsFunc(group[1:], func(b *Benchmark) bool { return aspect(b) != aspect(group[0]) })
	})
}
