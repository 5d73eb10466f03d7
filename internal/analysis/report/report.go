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
	"fmt"
	"io"
	"slices"

	"github.com/foldhex/foldhex/internal/analysis/benchtext"
	"github.com/foldhex/foldhex/internal/analysis/stats"
)

// A Report is everything that the formats show. It is also the JSON format.
type Report struct {
	Cases     []*Case   `json:"cases"`
	Summaries []Summary `json:"summaries"`
	Sweeps    []Sweep   `json:"sweeps"`
	Notes     []string  `json:"notes"` // for standard error; only JSON includes them
}

// A Case is one workload and the implementations that ran it.
type Case struct {
	Name    string            `json:"name"`
	Keys    map[string]string `json:"keys"`
	Entries []*Entry          `json:"entries"` // fastest first, failures last

	parts   []benchtext.Part // the name without the implementation
	setting string           // package, machine and GOMAXPROCS, where they vary
	family  string           // the benchmark function, if it is not the implementation
}

// An Entry is one implementation's result in one case.
type Entry struct {
	Impl      string          `json:"impl"`
	Benchmark string          `json:"benchmark"`
	File      string          `json:"file"`
	Status    Status          `json:"status"`
	Ratio     *stats.Estimate `json:"ratio"`   // time over the best time; nil on failure
	Metrics   []Metric        `json:"metrics"` // empty on failure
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
	Best   Status = "best"
	Tie    Status = "tie"    // not shown to be slower than the best
	Slower Status = "slower" // with too few samples for an interval, by its median alone
)

// tieMargin is the difference that code layout alone can cause.
const tieMargin = 1.02

// Read reports on one benchmark text. The name is used in messages.
func Read(r io.Reader, name string) (*Report, error) {
	file, err := benchtext.Read(r, name)
	if err != nil {
		return nil, err
	}
	return New(Options{}, file)
}

// Options say what to rank. The zero value suits most benchmarks.
type Options struct {
	// By is the name key that tells implementations apart. If empty it is "impl",
	// or for a name without that key the last part that is no number.
	By string
}

// New reports on files.
func New(o Options, files ...*benchtext.File) (*Report, error) {
	cases, err := group(o.By, files)
	if err != nil {
		return nil, err
	}
	r := &Report{Cases: cases, Notes: []string{}}
	for _, file := range files {
		r.Notes = append(r.Notes, file.Notes...)
	}
	unbounded := false
	for _, c := range cases {
		c.rank()
		unbounded = unbounded || slices.ContainsFunc(c.Entries, func(e *Entry) bool {
			return e.Timed() && !e.Time().Bounded()
		})
	}
	if unbounded {
		r.Notes = append(r.Notes, fmt.Sprintf(
			"an interval needs %d samples; results with fewer are marked ? and may be noise", stats.IntervalSamples))
	}
	r.Summaries, r.Sweeps = summarize(cases), findSweeps(cases)
	return r, nil
}

func newEntry(impl, file string, b *benchtext.Benchmark) *Entry {
	e := &Entry{Impl: impl, Benchmark: b.Name, File: file, Status: Status(b.Failure), Metrics: []Metric{}}
	if b.Failure == "" || b.Failure == benchtext.Untimed {
		for _, unit := range b.Units {
			e.Metrics = append(e.Metrics, Metric{unit, len(b.Samples[unit]), stats.Median(b.Samples[unit])})
		}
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

// Timed reports whether the entry has a time, and so a rank.
func (e *Entry) Timed() bool { return e.Time().Samples > 0 }

// Time returns the seconds per operation, or zero on failure.
func (e *Entry) Time() Metric {
	m, _ := e.Metric(benchtext.Time)
	return m
}

// Entry returns the result of an implementation, or nil.
func (c *Case) Entry(impl string) *Entry {
	if i := slices.IndexFunc(c.Entries, func(e *Entry) bool { return e.Impl == impl }); i >= 0 {
		return c.Entries[i]
	}
	return nil
}

// timed returns the result of an implementation if it has a time, or nil.
func (c *Case) timed(impl string) *Entry {
	if e := c.Entry(impl); e != nil && e.Timed() {
		return e
	}
	return nil
}

func (c *Case) rank() {
	slices.SortStableFunc(c.Entries, func(a, b *Entry) int {
		if !a.Timed() || !b.Timed() {
			return cmp.Compare(b.Time().Value, a.Time().Value) // a failure's zero goes last
		}
		return cmp.Compare(a.Time().Value, b.Time().Value)
	})
	best := c.Entries[0]
	for _, e := range c.Entries {
		if !e.Timed() {
			break
		}
		ratio := stats.Ratio(e.Time().Estimate, best.Time().Estimate)
		switch {
		case e == best:
			e.Status, ratio = Best, stats.Estimate{Value: 1}
		case Tied(ratio):
			e.Status = Tie
		default:
			e.Status = Slower
		}
		e.Ratio = &ratio
	}
}

// Tied reports whether the ratio of a time to a better one shows no difference.
func Tied(ratio stats.Estimate) bool {
	return ratio.Value < tieMargin || ratio.Bounded() && *ratio.Low <= 1
}
