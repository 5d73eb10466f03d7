package compare

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// A Ranking orders rival implementations. It is also the JSON format.
//
// Benchmarks whose names differ only in the implementation form a case, and
// times are ranked only within a case.
type Ranking struct {
	Unit      string    `json:"unit"` // the one that is ranked
	Cases     []*Case   `json:"cases"`
	Summaries []Summary `json:"summaries"`
	Sweeps    []Sweep   `json:"sweeps"`
	reading
}

// A Case is one workload and the implementations that ran it.
type Case struct {
	Name    string            `json:"name"`
	Keys    map[string]string `json:"keys"`
	Entries []*Entry          `json:"entries"` // best first, failures last

	Base     *Entry `json:"-"` // If set, ratios are taken against it and not against the best.
	Unranked bool   `json:"-"` // Its entries are whole benchmarks, which are only listed.

	// Levelled tells that the medians contradicted the ratios, and were replaced; see [Case.level].
	Levelled bool `json:"levelled,omitempty"`

	Parts   []results.Part `json:"-"` // the name without the implementation
	Setting string         `json:"-"` // package, machine and GOMAXPROCS, where they vary
	Family  string         `json:"-"` // the benchmark function, if it is not the implementation
	byImpl  map[string]*Entry
}

// An Entry is one implementation's result in one case.
type Entry struct {
	Impl      string    `json:"impl"`
	Benchmark string    `json:"benchmark"`
	File      string    `json:"file"`
	Status    Verdict   `json:"status"`
	Ratio     *Estimate `json:"ratio"`   // against the best, or the base; nil without a rank
	Metrics   []Metric  `json:"metrics"` // empty on failure
	Package   string    `json:"package"`
	// Whoever measured the benchmark may fill in its costliest functions, or why there are none.
	Costs    []Cost `json:"costs,omitempty"`
	CostNote string `json:"cost_note,omitempty"`

	source *results.Benchmark
	open   bool
	part   results.Part // of the name, from which Impl comes
	score  Metric       // in the unit that is ranked; without samples if it has none
	behind float64      // how many times worse than the best it is
}

// A Cost is the time that a function takes in each operation.
type Cost struct {
	Location
	Seconds float64 `json:"seconds"`
}

// A Metric is the median of one unit.
type Metric struct {
	Unit    string `json:"unit"`
	Samples int    `json:"samples"`
	Estimate
}

// An entry's status is one of these, Undecided, Worse (which is Slower in a unit
// that is no time or rate), or a [results.Failure].
const (
	Best       Verdict = "best"
	Tie        Verdict = "tie"        // A difference from the best of more than a few percent is ruled out.
	Slower     Verdict = "slower"     // With too few samples for an interval, this is a rough judgement.
	Listed     Verdict = "listed"     // It was measured, and has no rival or is not ranked.
	Unmeasured Verdict = "unmeasured" // It lacks the unit that is ranked.
)

// These values of RankOptions.By are no keys.
const (
	ByNone     = "none"      // List the benchmarks without ranking them.
	ByFullName = ".fullname" // Rank all sub-benchmarks of a function against each other.
)

// RankOptions say what to rank. The zero value suits most benchmarks.
type RankOptions struct {
	// By is the name key that tells implementations apart. If empty it is "impl",
	// or for a name without that key the last part that is no number.
	By string
	// Unit is the unit to rank by. If empty it is the time per operation.
	Unit string
	// Base is the implementation that ratios are taken against, in place of the best.
	Base string
}

// Rank ranks the benchmarks of some files.
func Rank(o RankOptions, files ...*results.File) (*Ranking, error) {
	r := &Ranking{Unit: cmp.Or(results.NormalUnit(o.Unit), timeUnitOf(files)), reading: newReading()}
	r.Summaries = []Summary{} // JSON shows it as [], and not as null.
	r.group(o.By, lists.Each(files, r.readApart))
	if len(r.Cases) == 0 {
		return nil, errors.New(strings.Join(append([]string{"no benchmark results to show"}, r.Notes...), "; "))
	}
	byKey := o.By != "" && o.By != ByNone && o.By != ByFullName
	if byKey && !r.any(func(e *Entry) bool { return e.part.Key == o.By }) {
		return nil, fmt.Errorf("no benchmark has /%s= in its name", o.By)
	}
	if o.Unit != "" && !r.any((*Entry).hasScore) {
		return nil, fmt.Errorf("no benchmark has results in %s", o.Unit)
	}
	direction := r.units.Direction(r.Unit)
	if o.By != ByNone && direction != results.UnknownDirection {
		for _, c := range r.Cases {
			c.rank(direction)
		}
		if err := r.rebase(o.Base); err != nil {
			return nil, err
		}
		r.summarize(direction)
	}
	r.Sweeps = findSweeps(r.Cases)
	r.warn(o, direction)
	return r, nil
}

// timeUnitOf returns sec/op, or another time such as ms/op if no benchmark has that.
func timeUnitOf(files []*results.File) string {
	units := lists.Flat(benchmarksOf(files), func(b *results.Benchmark) []string { return b.Units })
	if i := slices.IndexFunc(units, results.IsDuration); i >= 0 && !slices.Contains(units, results.Time) {
		return units[i]
	}
	return results.Time
}

func benchmarksOf(files []*results.File) []*results.Benchmark {
	return lists.Flat(files, func(f *results.File) []*results.Benchmark { return f.Benchmarks })
}

func (r *Ranking) any(test func(*Entry) bool) bool {
	return slices.ContainsFunc(EntriesOf(r.Cases), test)
}

func newEntry(impl results.Part, unit string, file *results.File, b *results.Benchmark) *Entry {
	e := &Entry{Impl: implName(impl), Benchmark: b.Name, File: file.Name, Package: b.Package, source: b, part: impl}
	e.Status, e.Metrics = Verdict(b.Failure), []Metric{}
	if b.Failure != "" && b.Failure != results.Untimed {
		return e
	}
	for _, unit := range b.Units {
		m := Metric{unit, len(b.Samples[unit]), Median(b.Samples[unit])}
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

func (e *Entry) hasScore() bool { return e.score.Samples > 0 }

// Open reports whether the entry should run in more rounds: its rank is undecided,
// or it is what such an entry is compared with.
func (e *Entry) Open() bool { return e.open }

// Config returns the "key: value" lines above the entry's first run.
func (e *Entry) Config() *results.Config { return e.source.Config }

// Timed reports whether the entry has a time.
func (e *Entry) Timed() bool { return e.Time().Samples > 0 }

// Time returns the seconds per operation, or zero on failure.
func (e *Entry) Time() Metric {
	m, _ := e.Metric(results.Time)
	return m
}

// scored returns the result of an implementation if it has a positive one in
// the unit that is ranked, or nil. Only those have ratios and logarithms.
func (c *Case) scored(impl string) *Entry {
	if e := c.byImpl[impl]; e != nil && e.score.Value > 0 {
		return e
	}
	return nil
}
