package gotest

import (
	"cmp"
	"context"
	"time"

	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// A Benchmark is a benchmark function, or a sub-benchmark, in one binary.
type Benchmark struct {
	// The variant's name is the Path as it would be in the user's own files.
	run.Variant
	Function *Function
	// Path is its name without the "Benchmark" prefix and the GOMAXPROCS suffix.
	Path string
	// Procs is the GOMAXPROCS that it runs with.
	Procs int
	// First is the result of the single iteration that listed it, unless that gave a Failure.
	First run.Sample
	// Iterations is set once its runs have had to be cut short, to take about -benchtime in all.
	Iterations int

	toolchain *Toolchain
	overran   bool // A run has taken far longer than -benchtime.
	usesN     bool // Its time is known to grow with b.N.
}

// maxIterations is the count at which the testing package stops.
const maxIterations = 1_000_000_000

// runApart takes one sample without the benchmark's siblings. That is a short cut,
// so a run that takes far too long is given up soon.
func (b *Benchmark) runApart(ctx context.Context, turn run.Turn) (run.Sample, error) {
	benchtime, timeout := b.toolchain.Length, 4*b.patience()
	if b.Iterations > 0 {
		benchtime = Benchtime{Count: b.Iterations}
	} else if b.overran {
		timeout += b.toolchain.Timeout
	}
	return b.once(ctx, benchtime, &process{started: turn.Started, timeout: timeout})
}

// Estimate returns about how long the iterations of a run will take, with those that find b.N.
func (b *Benchmark) Estimate() time.Duration {
	const forever = 100 * 24 * time.Hour // This keeps sums of times from overflowing.
	benchtime := b.toolchain.Length
	counted := min(float64(b.First.Timed())*float64(max(1, benchtime.Count)), float64(forever))
	return max(benchtime.Time*3/2, time.Duration(counted))
}

// patience returns a time within which an ordinary run gives its result. Finding b.N
// takes up to six calls, and each repeats the benchmark's set-up.
func (b *Benchmark) patience() time.Duration {
	return 2*time.Second + 3*b.Estimate() + 6*b.Function.Listed
}

// Fixed returns a runner whose runs are no samples. They have a fixed number of iterations,
// and may have more flags for the test binary, such as -test.cpuprofile.
func (b *Benchmark) Fixed(iterations int, flags ...string) run.Runner {
	return func(ctx context.Context, turn run.Turn) (run.Sample, error) {
		p := &process{args: flags, started: turn.Started, timeout: b.toolchain.Timeout + b.patience()}
		return b.once(ctx, Benchtime{Count: iterations}, p)
	}
}

// checkUsesN fails a benchmark for which a billion iterations took about as long as two.
// The testing package divides its time by b.N all the same, so its figure means nothing.
func (b *Benchmark) checkUsesN(ctx context.Context, billion run.Sample) error {
	if billion.Iterations < maxIterations || b.usesN {
		return nil
	}
	two, err := b.Fixed(2)(ctx, run.Turn{})
	if err != nil {
		return ctx.Err() // It may need its siblings, and then cannot be checked.
	}
	perOp := billion.Value("ns/op")
	if perOp > 0 && perOp*maxIterations < 3*2*two.Value("ns/op")+float64(time.Millisecond) {
		const advice = "put its work in a loop: for b.Loop() { ... }"
		return &run.Failure{Kind: results.Wrong, Reason: "it ignores b.N, so its time means nothing; " + advice}
	}
	b.usesN = true
	return nil
}

// limitIterations sets Iterations if most of the time of an iteration is not timed. The testing
// package counts only timed work, so a benchmark that keeps stopping its timer can run for minutes.
// One that is just slow, or has a slow set-up, keeps its ordinary runs.
func (b *Benchmark) limitIterations(ctx context.Context) error {
	benchtime := b.toolchain.Length.Time
	var startUp time.Duration
	for n := 2; ; {
		sample, err := b.once(ctx, Benchtime{Count: n}, &process{timeout: b.patience()})
		if err != nil {
			return ctx.Err() // An ordinary run will show whether it fails.
		}
		startUp = cmp.Or(startUp, sample.Usage.Elapsed)
		// The goal is long enough to stand out from the noise of a slow set-up.
		inLoop, goal := sample.Usage.Elapsed-startUp, max(benchtime, 2*startUp)
		timed := time.Duration(sample.Value("ns/op") * float64(n))
		if inLoop > goal*3/4 && inLoop > 3*timed {
			b.Iterations = n
		}
		if b.Iterations > 0 || timed > benchtime/2 || n == maxIterations {
			return nil
		}
		growth := min(100, 1.2*float64(goal)/float64(max(inLoop, timed, 1)))
		n = int(min(float64(n)*growth, maxIterations-1)) + 1
	}
}

// once runs the benchmark in a process of its own. If it fails, the error is a *run.Failure.
func (b *Benchmark) once(ctx context.Context, benchtime Benchtime, p *process) (run.Sample, error) {
	// A name may continue another's, as "a/b" does "a", without being a sub-benchmark of it.
	p.bench, p.skip, p.benchtime = exactly(b.Path), exactly(b.Path)+"/.*", benchtime
	got, err := b.Function.collect(ctx, p, []*Benchmark{b})
	switch {
	case err != nil:
		return run.Sample{}, err
	case got[&b.Variant].Failure != nil:
		return run.Sample{}, got[&b.Variant].Failure
	}
	return *got[&b.Variant].Sample, nil
}
