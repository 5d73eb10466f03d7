package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// trials includes what scripts/trials.sh recorded. Each of its runs is a line of benchmark
// text, whose function names the kind of trial, and whose units count hits and seconds.
type trials []*results.Benchmark

// values returns the figure in a unit from every run of a kind.
func (t trials) values(kind, unit string) (values []float64) {
	for _, b := range t {
		if function, _, _ := strings.Cut(b.Name, "/"); function == kind {
			values = append(values, b.Samples[unit]...)
		}
	}
	return values
}

func (t trials) sum(kind, unit string) (total float64) {
	for _, value := range t.values(kind, unit) {
		total += value
	}
	return total
}

// hits returns text such as "19 of 20".
func (t trials) hits(kind string) string {
	return fmt.Sprintf("%v of %d", t.sum(kind, "hits"), len(t.values(kind, "hits")))
}

func (t trials) wallTime() string {
	ab, plain := t.values("Time", "seconds"), t.values("GoTest", "seconds")
	if ab == nil || plain == nil {
		return "not run"
	}
	a, b := compare.Median(ab).Value, compare.Median(plain).Value
	return fmt.Sprintf("%.2f (%.0f s against %.0f s)", a/b, a, b)
}

// sizes counts the changes whose size agrees with that of plain go test. A quarter
// of no change would be nothing, so five points of difference are always allowed.
func (t trials) sizes() string {
	ab, plain := t.values("Cost", "change"), t.values("Cost", "go-test-change")
	agreeing := 0
	for i := range min(len(ab), len(plain)) {
		if math.Abs(ab[i]-plain[i]) <= max(math.Abs(plain[i])/4, 5) {
			agreeing++
		}
	}
	return fmt.Sprintf("%d of %d", agreeing, len(plain))
}

// abTrials tells how often the measuring tools were right.
func (d *data) abTrials() render.Table {
	t, table := trials(d.benchmarks), newTable(render.Left, "Trial", "Result", "Target")
	table.Rows = slices.Collect(slices.Chunk([]string{
		"10% more work in one of four benchmarks is caught", t.hits("Time"), "19 of 20",
		"The time of such a run, over go test -count 10 on both sides", t.wallTime(), "at most 0.7",
		"A benchmark that was only relinked is called worse", fmt.Sprintf("%v of %v", t.sum("Time", "alarms"),
			t.sum("Time", "unchanged")), "at most 1 of 100",
		"3% more work is caught, with a threshold of 1%", t.hits("Small"), "8 of 10",
		"Costs that are rare, late or parallel get the right verdict", t.hits("Cost"), "all",
		"Their size is within a quarter of what go test shows", t.sizes(), "all",
		"Rivals that differ by 10% are told apart beside a busy loop", t.hits("Rivals"), "9 of 10",
		"The function that made a benchmark 25% slower is named first", t.hits("Explain"), "19 of 20",
		"Two steps of 25% in 60 commits are both found, and no other", t.hits("Bisect"), "9 of 10",
	}, len(table.Columns)))
	return table
}
