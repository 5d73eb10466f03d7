package main

import (
	"fmt"
	"math"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/gotest"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// Each run of scripts/trials.sh is a line of benchmark text, whose function
// names the kind of trial, and whose units count hits and seconds.

// values returns the figure in a unit from every run of a kind.
func (d *data) values(kind, unit string) []float64 {
	runs := lists.Where(d.benchmarks, func(b *results.Benchmark) bool { return gotest.FunctionOf(b.Name) == kind })
	return lists.Flat(runs, func(b *results.Benchmark) []float64 { return b.Samples[unit] })
}

func (d *data) sum(kind, unit string) (total float64) {
	for _, value := range d.values(kind, unit) {
		total += value
	}
	return total
}

// hits returns text such as "19 of 20".
func (d *data) hits(kind string) string {
	return fmt.Sprintf("%v of %d", d.sum(kind, "hits"), len(d.values(kind, "hits")))
}

func (d *data) wallTime() string {
	ab, plain := d.values("Time", "seconds"), d.values("GoTest", "seconds")
	if len(ab) == 0 || len(plain) == 0 {
		return "not run"
	}
	a, b := compare.Median(ab).Value, compare.Median(plain).Value
	return fmt.Sprintf("%.2f (%.0f s against %.0f s)", a/b, a, b)
}

// agreeingSizes counts the changes whose size agrees with that of plain go test. A quarter
// of no change would be nothing, so five points of difference are always allowed.
func (d *data) agreeingSizes() string {
	ab, plain := d.values("Cost", "change"), d.values("Cost", "go-test-change")
	agreeing := 0
	for i := range min(len(ab), len(plain)) {
		if math.Abs(ab[i]-plain[i]) <= max(math.Abs(plain[i])/4, 5) {
			agreeing++
		}
	}
	return fmt.Sprintf("%d of %d", agreeing, len(plain))
}

// abTrials tells how often the measuring tools were right.
func (d *data) abTrials() string {
	alarms := fmt.Sprintf("%v of %v", d.sum("Time", "alarms"), d.sum("Time", "unchanged"))
	t := newTable(render.Left, "Trial", "Result", "Target")
	t.Add("10% more work in one of four benchmarks is caught", d.hits("Time"), "19 of 20")
	t.Add("The time of such a run, over go test -count 10 on both sides", d.wallTime(), "at most 0.7")
	t.Add("A benchmark that was only relinked is called worse", alarms, "at most 1 of 100")
	t.Add("3% more work is caught, with a threshold of 1%", d.hits("Small"), "8 of 10")
	t.Add("Costs that are rare, late or parallel get the right verdict", d.hits("Cost"), "all")
	t.Add("Their size is within a quarter of what go test shows", d.agreeingSizes(), "all")
	t.Add("Rivals that differ by 10% are told apart beside a busy loop", d.hits("Rivals"), "9 of 10")
	t.Add("The function that made a benchmark 25% slower is named first", d.hits("Explain"), "19 of 20")
	t.Add("Two steps of 25% in 60 commits are both found, and no other", d.hits("Bisect"), "9 of 10")
	return markdown(t)
}
