// Package gate decides whether new benchmark results are worse than old ones.
//
// A slowdown counts when it is both significant and large. Significance is the
// Mann-Whitney U test with Holm's correction over all the benchmarks compared,
// so a suite that did not change fails at most once in 100 runs, however many
// benchmarks it has. Whatever prevents a decision also fails.
package gate

import (
	"fmt"
	"slices"

	"github.com/foldhex/foldhex/internal/analysis/benchtext"
	"github.com/foldhex/foldhex/internal/analysis/stats"
)

// Alpha is the chance of any false alarm in one comparison of two files.
const Alpha = 0.01

// A Verdict is the outcome for one benchmark.
type Verdict int

// The verdicts from Slower on fail the gate.
const (
	Same Verdict = iota
	Faster
	Tolerated  // significantly slower, but within the threshold
	NoBaseline // the old file has no time for it
	Declined   // too large or skipped, in both files alike
	Slower
	Missing
	Failed
	Undecided // too few samples to reach significance
)

// Fails reports whether the verdict fails the gate.
func (v Verdict) Fails() bool { return v >= Slower }

// A Row is the comparison of one benchmark.
type Row struct {
	Name          string
	Before, After *benchtext.Benchmark // nil where absent
	Verdict       Verdict
	Change        float64 // of the median time, in percent
	P             float64 // after Holm's correction
}

// A Result is the comparison of two files.
type Result struct {
	Rows      []*Row
	Threshold float64 // in percent
	Compared  int     // the rows with times on both sides
	Needed    int     // the samples on each side that let one of them decide
	Notes     []string
}

// Compare judges the time per operation of every benchmark in either file. The
// threshold is a percentage.
func Compare(before, after *benchtext.File, threshold float64) *Result {
	r := &Result{Rows: pair(before, after), Threshold: threshold, Notes: slices.Concat(before.Notes, after.Notes)}
	var compared []*Row
	var ps []float64
	for _, row := range r.Rows {
		if row.compared() {
			compared = append(compared, row)
			ps = append(ps, stats.P(row.Before.Times(), row.After.Times()))
		} else {
			row.Verdict = row.incomparable()
		}
	}
	r.Compared = len(compared)
	strictest := Alpha / float64(max(1, r.Compared))
	r.Needed = stats.SamplesNeeded(strictest)
	for i, p := range stats.Holm(ps) {
		compared[i].judge(p, strictest, threshold)
	}
	if i := slices.IndexFunc(compared, (*Row).changedMachine); i >= 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("the machines differ: %q and %q", compared[i].Before.Machine, compared[i].After.Machine))
	}
	return r
}

// Passed reports whether something was compared and nothing fails.
func (r *Result) Passed() bool {
	return r.Compared > 0 && !slices.ContainsFunc(r.Rows, func(row *Row) bool { return row.Verdict.Fails() })
}

// pair matches benchmarks by name, and by package and machine too where a file
// has one name more than once.
func pair(before, after *benchtext.File) []*Row {
	repeated := map[string]bool{}
	for _, file := range []*benchtext.File{before, after} {
		seen := map[string]bool{}
		for _, b := range file.Benchmarks {
			repeated[b.Name] = repeated[b.Name] || seen[b.Name]
			seen[b.Name] = true
		}
	}
	var rows []*Row
	index := map[string]*Row{}
	rowFor := func(b *benchtext.Benchmark) *Row {
		name := b.Name
		if repeated[name] {
			name += " (" + b.Setting() + ")"
		}
		if index[name] == nil {
			index[name] = &Row{Name: name}
			rows = append(rows, index[name])
		}
		return index[name]
	}
	for _, b := range before.Benchmarks {
		rowFor(b).Before = b
	}
	for _, b := range after.Benchmarks {
		rowFor(b).After = b
	}
	return rows
}

func timed(b *benchtext.Benchmark) bool { return b != nil && b.Failure == "" }

func (row *Row) compared() bool { return timed(row.Before) && timed(row.After) }

func (row *Row) changedMachine() bool {
	return row.Before.Machine != row.After.Machine && row.Before.Machine != "" && row.After.Machine != ""
}

func (row *Row) incomparable() Verdict {
	switch {
	case row.After == nil:
		return Missing
	case timed(row.After):
		return NoBaseline
	case row.Before != nil && row.Before.Failure == row.After.Failure && row.After.Failure.Declined():
		return Declined
	default:
		return Failed
	}
}

// judge takes the corrected p-value, and the level that the smallest raw one
// in the family must reach.
func (row *Row) judge(p, strictest, threshold float64) {
	before, after := row.Before.Times(), row.After.Times()
	row.P = p
	row.Change = 100 * (stats.Median(after).Value/stats.Median(before).Value - 1)
	const rounding = 1e-9 // so that exactly the threshold is not above it
	switch {
	case p > Alpha && stats.SmallestP(len(before), len(after)) > strictest:
		row.Verdict = Undecided
	case p > Alpha:
		row.Verdict = Same
	case row.Change > threshold+rounding:
		row.Verdict = Slower
	case row.Change > 0:
		row.Verdict = Tolerated
	default:
		row.Verdict = Faster
	}
}
