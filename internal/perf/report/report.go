// Package report ranks the implementations in Go benchmark text.
//
// Benchmarks whose names differ only in the implementation form a case, and
// times are ranked only within a case. To keep two kinds of time apart, such as
// whole-process and in-process, give them different names:
//
//	BenchmarkFold/timing=process/dots=1000/impl=mine-2   1   2900000 ns/op
//
// Use Read for one text or New for several, then Write or Plot.
package report

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/stats"
)

// A Report is everything that the formats show. It is also the JSON format.
type Report struct {
	Unit      string    `json:"unit"` // the one that is ranked
	Cases     []*Case   `json:"cases"`
	Summaries []Summary `json:"summaries"`
	Sweeps    []Sweep   `json:"sweeps"`
	Notes     []string  `json:"notes"` // for standard error; only JSON includes them
}

// A Case is one workload and the implementations that ran it.
type Case struct {
	Name    string            `json:"name"`
	Keys    map[string]string `json:"keys"`
	Entries []*Entry          `json:"entries"` // best first, failures last

	parts    []results.Part // the name without the implementation
	setting  string         // package, machine and GOMAXPROCS, where they vary
	base     *Entry         // what ratios are taken against, if that is not simply the best
	unranked bool
	byImpl   map[string]*Entry
	family   string // the benchmark function, if it is not the implementation
}

// An Entry is one implementation's result in one case.
type Entry struct {
	Impl      string          `json:"impl"`
	Benchmark string          `json:"benchmark"`
	File      string          `json:"file"`
	Status    Status          `json:"status"`
	Ratio     *stats.Estimate `json:"ratio"`   // its median over that of the best, or of the base; nil without a rank
	Metrics   []Metric        `json:"metrics"` // empty on failure
	Package   string          `json:"package"`

	part   results.Part // of the name, from which Impl comes
	score  Metric       // in the unit that is ranked; without samples if it has none
	behind float64      // how many times worse than the best it is
}

// A Metric is the median of one unit.
type Metric struct {
	Unit    string `json:"unit"`
	Samples int    `json:"samples"`
	stats.Estimate
}

// A Status is a rank, or else one of benchtext's failures.
type Status string

// The ranks.
const (
	Best       Status = "best"
	Tie        Status = "tie"        // not shown to be slower than the best
	Slower     Status = "slower"     // with too few samples for an interval, by its median alone
	Worse      Status = "worse"      // Slower, in a unit that is no time or rate
	Listed     Status = "listed"     // measured, and not ranked
	Unmeasured Status = "unmeasured" // it lacks the unit that is ranked
)

// Read reports on one benchmark text. The name is used in messages.
func Read(r io.Reader, name string) (*Report, error) {
	file, err := results.Read(r, name)
	if err != nil {
		return nil, err
	}
	return New(Options{}, file)
}

// ByNone as Options.By lists the benchmarks without ranking them.
const ByNone = "none"

// Options say what to rank. The zero value suits most benchmarks.
type Options struct {
	// By is the name key that tells implementations apart. If empty it is "impl",
	// or for a name without that key the last part that is no number.
	By string
	// Unit is the unit to rank by. If empty it is the time per operation.
	Unit string
	// Base is the implementation that ratios are taken against, in place of the best.
	Base string
}

// New reports on files.
func New(o Options, files ...*results.File) (*Report, error) {
	r := &Report{Unit: results.NormalUnit(cmp.Or(o.Unit, results.Time)), Summaries: []Summary{}, Sweeps: []Sweep{}, Notes: []string{}}
	units := results.Units{}
	for _, file := range files {
		maps.Copy(units, file.Units)
		r.Notes = append(r.Notes, file.Notes...)
		for _, pkg := range file.FailedPackages {
			r.Notes = append(r.Notes, fmt.Sprintf("%s: package %s failed", file.Name, cmp.Or(pkg, "of unknown name")))
		}
	}
	var err error
	if r.Cases, err = group(o.By, r.Unit, files); err != nil {
		return nil, err
	}
	if len(r.Cases) == 0 {
		return nil, errors.New(strings.Join(append([]string{"no benchmark results to show"}, r.Notes...), "; "))
	}
	if o.Unit != "" && !r.any(func(e *Entry) bool { return e.score.Samples > 0 }) {
		return nil, fmt.Errorf("no benchmark has results in %s", o.Unit)
	}
	direction := units.Direction(r.Unit)
	if o.By != ByNone {
		for _, c := range r.Cases {
			c.rank(direction)
		}
		if err := r.rebase(o.Base); err != nil {
			return nil, err
		}
		r.Summaries, r.Sweeps = summarize(r.Cases, direction), findSweeps(r.Cases, r.Unit)
	}
	r.addNotes(o, units)
	return r, nil
}

func (r *Report) any(test func(*Entry) bool) bool {
	return slices.ContainsFunc(r.Cases, func(c *Case) bool { return slices.ContainsFunc(c.Entries, test) })
}

func newEntry(impl, unit string, file *results.File, b *results.Benchmark) *Entry {
	e := &Entry{Impl: impl, Benchmark: b.Name, File: file.Name, Package: b.Package, Status: Status(b.Failure), Metrics: []Metric{}}
	if b.Failure != "" && b.Failure != results.Untimed {
		return e
	}
	for _, unit := range b.Units {
		m := Metric{unit, len(b.Samples[unit]), stats.Median(b.Samples[unit])}
		if file.Units.Exact(unit) && !m.Bounded() {
			m.Low, m.High = new(slices.Min(b.Samples[unit])), new(slices.Max(b.Samples[unit]))
		}
		e.Metrics = append(e.Metrics, m)
	}
	var measured bool
	if e.score, measured = e.Metric(unit); measured {
		e.Status = Listed
	} else if unit != results.Time {
		e.Status = Unmeasured
	}
	return e
}

// Metric returns the entry's measurement in a unit, if it has one.
func (e *Entry) Metric(unit string) (Metric, bool) {
	i := slices.IndexFunc(e.Metrics, func(m Metric) bool { return m.Unit == unit })
	if i < 0 {
		return Metric{}, false
	}
	return e.Metrics[i], true
}

// Timed reports whether the entry has a time.
func (e *Entry) Timed() bool { return e.Time().Samples > 0 }

// Time returns the seconds per operation, or zero on failure.
func (e *Entry) Time() Metric {
	m, _ := e.Metric(results.Time)
	return m
}

// Entry returns the result of an implementation, or nil.
func (c *Case) Entry(impl string) *Entry { return c.byImpl[impl] }

// scored returns the result of an implementation if it has a positive one in
// the unit that is ranked, or nil. Only those have ratios and logarithms.
func (c *Case) scored(impl string) *Entry {
	if e := c.byImpl[impl]; e != nil && e.score.Value > 0 {
		return e
	}
	return nil
}
