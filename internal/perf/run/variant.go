package run

import (
	"context"
	"time"

	"github.com/foldhex/foldhex/internal/perf/command"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// A Runner takes one sample, usually in a fresh process. It returns a [*Failure] if the variant
// itself went wrong, which costs only that variant. Any other error ends the experiment.
type Runner func(ctx context.Context, turn Turn) (Sample, error)

// A Turn is one variant's part in a round.
type Turn struct {
	Round int
	// Started belongs in [command.Command]. It is nil unless the process runs
	// beside another, and has to be moved between cores.
	Started func(pid int)
}

// A Sample is the result of one run.
type Sample struct {
	Round      int // set by the experiment
	Iterations int
	Values     []results.Value
	Usage      command.Usage
}

// Value returns the sample's figure in a unit as go test spells it, or 0 if it has none.
func (s Sample) Value(unit string) float64 {
	for _, v := range s.Values {
		if v.Unit == unit {
			return v.Value
		}
	}
	return 0
}

// Timed returns how long the benchmark's timer ran. A benchmark can report any
// number as its ns/op, or none, so the time of the process bounds it.
func (s Sample) Timed() time.Duration {
	if total := s.Value("ns/op") * float64(s.Iterations); total > 0 && total < float64(s.Usage.Elapsed) {
		return time.Duration(total)
	}
	return s.Usage.Elapsed
}

// A Failure is the error of a variant that gave no sample.
type Failure struct {
	Kind   results.Failure
	Reason string
}

func (f *Failure) Error() string { return f.Reason }

// A Result is what one run gave for one variant: a sample, a failure, or neither if
// the process ended before it got that far.
type Result struct {
	Sample  *Sample
	Failure *Failure
}

// A Variant is one thing to measure: a benchmark in one build, or a command on one input.
type Variant struct {
	Name   string // Name is as in benchmark text: with no "Benchmark" prefix.
	Runner Runner // Runner runs it by itself.
	// Suite, if set, is the plain way to run it. The Runner is then a short cut.
	Suite *Suite

	// Samples are those that count. They come from the plain runs, or from a short cut that agrees with them.
	Samples []Sample
	// Failure is set once the variant has failed for good. It is not run again.
	Failure *Failure
	// Setbacks are the failed runs that were repeated, by the way in which they ran.
	Setbacks [ways][]*Failure
	// Spent is this variant's share of the time that the experiment has taken.
	Spent time.Duration

	taken [ways][]Sample
	extra time.Duration // This part of Spent came after the rounds that every variant gets.
}

// WentWrong reports whether the variant has failed, and not just declined to run.
func (v *Variant) WentWrong() bool { return v.Failure != nil && !v.Failure.Kind.Declined() }

// A Suite holds variants that may depend on each other, as the sub-benchmarks of a function do.
type Suite struct {
	Variants []*Variant
	// Run runs those that have not failed, in one process and in their order.
	// If it lacks the sample of any, it has a failure for at least one.
	Run func(ctx context.Context) (map[*Variant]Result, error)
	// Whole, if set, says why its variants must not be run one by one.
	Whole string
}

// A Group holds the variants that are compared with each other. They run back to back.
type Group struct {
	Variants []*Variant
	// Rounds, if set, is the number of samples in place of the experiment's.
	Rounds int
	// Paired says that it holds the old and the new build of one benchmark.
	Paired bool

	// Way tells how the samples that count were taken, and Why why that was not side by side.
	Way Way
	Why string
}

// live returns the variants that have not failed.
func live(variants []*Variant) []*Variant {
	return lists.Where(variants, func(v *Variant) bool { return v.Failure == nil })
}
