// Package compare draws conclusions from benchmark samples. [Compare] judges new
// results against old ones, and [Rank] orders rivals. Package render prints both.
//
// A change counts when it is both significant and large. Holm's correction covers
// everything that can fail the run, so code that did not change fails at most once
// in 100 runs, however many benchmarks it has. "Not shown to be worse" is not
// "the same": that verdict needs an interval which rules out a worsening past
// the threshold.
package compare

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/perf/benchproc"

	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/results"
)

const (
	// Alpha bounds the chance of any false alarm in one comparison.
	Alpha = 0.01
	// MinRounds is the number of rounds to measure before the first look at the verdicts.
	MinRounds = 6
	// DefaultThreshold is the worsening, in percent, that is tolerated where no Threshold applies.
	DefaultThreshold = 5
	// AllUnits in Options.Units stands for every unit whose direction is known.
	AllUnits = "all"
)

// Options say what fails a run. The zero value gives the defaults of the commands.
type Options struct {
	Thresholds     []Threshold // The last one that matches a result holds.
	Units          []string    // Only these can fail the run. None means AllUnits.
	AllowMissing   bool        // A benchmark may be absent from the new file.
	AllowUndecided bool        // An inconclusive comparison passes.
	Strict         bool        // An undecided result fails.
}

// A Threshold is the worsening to tolerate in the results that match a filter.
type Threshold struct {
	Percent float64
	Filter  *benchproc.Filter // A nil filter matches everything.
	Text    string            // Text is the filter as it was written.
}

// A Verdict is the conclusion about one benchmark in one unit.
type Verdict string

// The verdicts of a comparison.
const (
	Failed    Verdict = "failed"    // It has no usable result in the new file.
	Worse     Verdict = "worse"     // The change is significant, and estimated past the threshold.
	Missing   Verdict = "missing"   // Only the old file has it.
	Undecided Verdict = "undecided" // No other verdict can be given.
	Same      Verdict = "same"      // The interval rules out a worsening past the threshold.
	Better    Verdict = "better"
	New       Verdict = "new" // The old file is known not to have it.
)

// WorstFirst lists the verdicts in the order of a comparison's rows.
var WorstFirst = []Verdict{Failed, Worse, Missing, Undecided, Same, Better, New}

// A Reason says why a verdict is not the one that the figures beside it suggest.
type Reason string

// The reasons.
const (
	TooFewSamples Reason = "too few samples"
	NoDirection   Reason = "unknown direction"
	SomeRuns      Reason = "some runs are much worse" // The mean has worsened far more than the typical run.
	ManyResults   Reason = "many results"             // It would be significant if it were the only result.
	Rounding      Reason = "rounding"
	EmptyLoop     Reason = "optimised away" // The new time is too short for any work.
	OldFailed     Reason = "the old side failed or skipped it"
)

// A Method is the way in which the two sides of a benchmark were run.
type Method string

// The methods.
const (
	SideBySide  Method = "side by side"
	Alternating Method = "alternating"
)

// A Row is the comparison of one benchmark in one unit. A number is nil where
// there is none, and where it is infinite, as for a change from zero.
type Row struct {
	Package   string   `json:"package"`
	Name      string   `json:"name"` // It has no GOMAXPROCS suffix; see FullName.
	Unit      string   `json:"unit"`
	Change    *float64 `json:"change"` // It is in percent, like the interval from Low to High.
	Low       *float64 `json:"low"`
	High      *float64 `json:"high"`
	Verdict   Verdict  `json:"verdict"`
	Reason    Reason   `json:"reason,omitempty"`
	Threshold float64  `json:"threshold"`
	Counts    bool     `json:"counts"` // Its unit can fail the run.
	Fails     bool     `json:"fails"`

	Old     Side     `json:"old"`
	New     Side     `json:"new"`
	P       *float64 `json:"p"` // It is corrected for the number of results and of looks.
	Paired  bool     `json:"paired"`
	Procs   int      `json:"gomaxprocs,omitempty"`
	Setting string   `json:"setting,omitempty"` // It tells apart the rows of one package, name and unit.

	// Whoever measured the benchmark may fill in these five.
	Method       Method        `json:"method,omitempty"`
	MethodReason string        `json:"method_reason,omitempty"` // A few words say why it alternated.
	Spent        time.Duration `json:"-"`                       // This is the time spent on both sides together.
	Causes       []Cause       `json:"causes,omitempty"`
	CauseNote    string        `json:"cause_note,omitempty"`

	Label   string `json:"-"` // It names the benchmark for people, with whatever tells it from the others.
	Exact   bool   `json:"-"` // It was compared without a test.
	Untimed bool   `json:"-"` // Its benchmark has no sec/op.

	direction results.Direction
	filter    *benchproc.Filter // This chose its threshold, unless that holds for every result.
	change    *change           // It is nil unless both sides have samples.
	fromTime  bool              // It is a throughput, whose change is that of its time.
	time      *Row              // This is that time's row, if both count.
}

// A Side is what one file has for a row.
type Side struct {
	Median  *float64        `json:"median"`
	Mean    *float64        `json:"mean"`
	Samples int             `json:"samples"`
	Failure results.Failure `json:"failure,omitempty"`
}

// A Location is a function that a profile names.
type Location struct {
	Function string `json:"function"`
	File     string `json:"file,omitempty"`
	Line     int    `json:"line,omitempty"`
	// Callee, if set, is the library function below Function that accounts for most of the cost.
	Callee string `json:"callee,omitempty"`
}

// A Cause is a function whose cost for each operation changed. Old and New are in its row's unit.
type Cause struct {
	Location
	Old float64 `json:"old"`
	New float64 `json:"new"`
}

// Profiled reports whether the row has causes, or a note on why there are none.
func (row *Row) Profiled() bool { return len(row.Causes) > 0 || row.CauseNote != "" }

// FullName returns the benchmark's name with its GOMAXPROCS suffix.
func (row *Row) FullName() string { return results.WithProcs(row.Name, row.Procs) }

// A Comparison holds the verdicts on two files.
type Comparison struct {
	Rows           []*Row          // The worst come first.
	FailedPackages []string        // These failed in the new file.
	Unreached      []results.Name  // The change cannot reach these, so they were left out.
	Unaccounted    []results.Doubt // Nothing accounts for these, whatever the rows say.
	Options        Options
	reading

	// Whoever measured may fill in the rest, which is only shown. The sides are at first named after their files.
	OldName, NewName    string
	UnchangedPackages   []string
	EmptyShard          bool // Other shards account for all that was selected.
	ChangedFunctions    []string
	UnexecutedFunctions []string       // These changed, and no benchmark executes them.
	Reached             []results.Name // These execute a changed function.
	// Remarks are sentences to print with the verdicts. Lines after a remark's first are a quotation.
	Remarks []string

	newBenchmarks []*results.Benchmark
}

// Compare judges every benchmark in either file. A nil file has no benchmarks.
func Compare(before, after *results.File, o Options) *Comparison {
	before, after = cmp.Or(before, &results.File{Name: "old"}), cmp.Or(after, &results.File{Name: "new"})
	o.Units = lists.Each(o.Units, results.NormalUnit)
	if len(o.Units) == 0 {
		o.Units = []string{AllUnits}
	}
	c := &Comparison{
		FailedPackages: after.FailedPackages, Options: o, OldName: before.Name, NewName: after.Name,
		Unreached: after.Unreached, Unaccounted: lists.Unique(slices.Concat(before.Unaccounted, after.Unaccounted)),
		reading: newReading(), newBenchmarks: after.Benchmarks,
	}
	c.read(before)
	c.read(after)
	matches := c.match(c.baseOf(before, after), after)
	c.noteSettings(before, after, matches)
	for _, m := range c.explainAbsences(before, after, matches) {
		for _, part := range c.splitMatch(m) {
			c.addRows(part)
		}
	}
	for _, threshold := range o.Thresholds {
		if threshold.Filter != nil && !c.anyRow(func(row *Row) bool { return row.filter == threshold.Filter }) {
			c.notef("the threshold for %s holds for no result; of several that match, the last holds", threshold.Text)
		}
	}
	// Units that are only shown form a family of their own, so that they cost
	// those that can fail the run no power.
	c.judgeFamily(true)
	c.judgeFamily(false)
	slices.SortStableFunc(c.Rows, compareRows)
	labelRows(c.Rows)
	return c
}

// compareRows puts what fails the run first, and larger worsenings before smaller.
func compareRows(a, b *Row) int {
	switch {
	case a.Fails == b.Fails:
		byVerdict := cmp.Compare(slices.Index(WorstFirst, a.Verdict), slices.Index(WorstFirst, b.Verdict))
		return cmp.Or(byVerdict, cmp.Compare(b.Worsening(), a.Worsening()))
	case a.Fails:
		return -1
	}
	return 1
}

// labelRows adds the package and GOMAXPROCS to the names where the rows differ in them.
func labelRows(rows []*Row) {
	packages := lists.Distinct(rows, func(row *Row) string { return row.Package })
	procs := lists.Distinct(rows, func(row *Row) int { return row.Procs })
	for _, row := range rows {
		row.Label = row.Name
		if len(procs) > 1 {
			row.Label = row.FullName()
		}
		if len(packages) > 1 && row.Package != "" {
			row.Label = strings.TrimPrefix(row.Package, sharedFolder(packages)) + "." + row.Label
		}
		if row.Setting != "" {
			row.Label += " (" + row.Setting + ")"
		}
	}
}

// sharedFolder returns the longest start of some sorted import paths that ends in a slash.
func sharedFolder(packages []string) string {
	folder, _ := path.Split(packages[0])
	for !strings.HasPrefix(packages[len(packages)-1], folder) { // What the first and the last share, all do.
		folder, _ = path.Split(strings.TrimSuffix(folder, "/"))
	}
	return folder
}

// A reading is what comparing and ranking both gather from their files, beside the benchmarks.
type reading struct {
	Notes []string `json:"notes"` // They are for standard error. Of the formats, only JSON includes them.
	noted map[string]bool
	units results.Units
}

func newReading() reading {
	return reading{Notes: []string{}, noted: map[string]bool{}, units: results.Units{}}
}

// notef adds a note, unless it is there already.
func (r *reading) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !r.noted[note] {
		r.noted[note] = true
		r.Notes = append(r.Notes, note)
	}
}

func (r *reading) read(file *results.File) {
	maps.Copy(r.units, file.Units)
	for _, note := range file.Notes {
		r.notef("%s", note)
	}
	for _, pkg := range file.FailedPackages {
		r.notef("%s: package %s failed", file.Name, cmp.Or(pkg, "of unknown name"))
	}
}
