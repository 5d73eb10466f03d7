// Package gate decides whether new benchmark results are worse than old ones.
//
// A change counts when it is both significant and large. Significance comes from
// stats.Change, with Holm's correction over everything that can fail the run, so
// code that did not change fails at most once in 100 runs, however many
// benchmarks it has. "Not shown to be worse" is not "the same": that verdict
// needs an interval which rules out a worsening past the threshold.
package gate

import (
	"cmp"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/stats"
)

// Alpha is the chance of any false alarm in one comparison of two files.
const Alpha = 0.01

// AllUnits in Options.Units stands for every unit whose direction is known.
const AllUnits = "all"

// Options say what fails a run.
type Options struct {
	Threshold    float64  // the worsening to tolerate, in percent
	Units        []string // those that can fail the run; time if empty
	AllowMissing bool     // a benchmark may be absent from the new file
	Strict       bool     // an undecided result fails
}

// A Verdict is the outcome for one benchmark in one unit.
type Verdict string

// The verdicts.
const (
	Failed    Verdict = "failed"    // it has no usable result in the new file
	Worse     Verdict = "worse"     // significant, and past the threshold
	Missing   Verdict = "missing"   // only in the old file
	Undecided Verdict = "undecided" // neither worse, better nor the same
	Same      Verdict = "same"      // the interval rules out a worsening past the threshold
	Better    Verdict = "better"
	New       Verdict = "new" // only in the new file
)

var worstFirst = []Verdict{Failed, Worse, Missing, Undecided, Same, Better, New}

// A Row is the comparison of one benchmark in one unit. A number is nil where
// there is none, and where it is infinite, as for a change from zero.
type Row struct {
	Package string   `json:"package"`
	Name    string   `json:"name"` // without the GOMAXPROCS suffix
	Unit    string   `json:"unit"`
	Change  *float64 `json:"change"` // in percent, like the interval from Low to High
	Low     *float64 `json:"low"`
	High    *float64 `json:"high"`
	Verdict Verdict  `json:"verdict"`
	Fails   bool     `json:"fails"` // this row fails the run

	Old     Side     `json:"old"`
	New     Side     `json:"new"`
	P       *float64 `json:"p"` // after Holm's correction
	Paired  bool     `json:"paired"`
	Procs   int      `json:"gomaxprocs,omitempty"`
	Setting string   `json:"setting,omitempty"` // machine and version, where one file has several

	direction results.Direction
	judged    bool          // its unit can fail the run
	untimed   bool          // its benchmark reports no time
	change    *stats.Change // nil unless both sides have samples
	exact     bool          // compared without a test
	low, high float64       // the interval, which may be infinite
}

// A Side is what one file has for a row.
type Side struct {
	Median  *float64        `json:"median"`
	Samples int             `json:"samples"`
	Failure results.Failure `json:"failure,omitempty"`
}

// A Result is the comparison of two files.
type Result struct {
	Rows           []*Row   // worst first
	FailedPackages []string // in the new file
	Notes          []string // for standard error; of the formats only JSON includes them

	options Options
	units   results.Units
	noted   map[string]bool // the set of Notes
}

// Compare judges every benchmark in either file.
func Compare(before, after *results.File, o Options) *Result {
	o.Units = slices.Clone(o.Units)
	for i, unit := range o.Units {
		o.Units[i] = results.NormalUnit(unit)
	}
	if len(o.Units) == 0 {
		o.Units = []string{results.Time}
	}
	r := &Result{Rows: []*Row{}, FailedPackages: after.FailedPackages, options: o, units: results.Units{}, noted: map[string]bool{}}
	for _, file := range []*results.File{before, after} {
		for _, note := range file.Notes {
			r.notef("%s", note)
		}
		for key, declared := range file.Units {
			r.units[key] = declared
		}
	}
	for _, pkg := range before.FailedPackages {
		r.notef("%s failed in %s", packageName(pkg), before.Name)
	}
	matches := r.match(before, after)
	r.noteSettings(before, after, matches)
	for _, m := range matches {
		r.addRows(m)
	}
	// Units that are only shown form a family of their own, so that they cost
	// those that can fail the run no power.
	r.judgeFamily(true)
	r.judgeFamily(false)
	slices.SortStableFunc(r.Rows, compareRows)
	return r
}

// Passed reports whether something was compared and nothing fails.
func (r *Result) Passed() bool { return len(r.reasonsToFail()) == 0 }

// compareRows puts what fails the run first, and larger worsenings before smaller.
func compareRows(a, b *Row) int {
	if a.Fails != b.Fails {
		if a.Fails {
			return -1
		}
		return 1
	}
	return cmp.Or(
		cmp.Compare(slices.Index(worstFirst, a.Verdict), slices.Index(worstFirst, b.Verdict)),
		cmp.Compare(b.worsening(), a.worsening()))
}
