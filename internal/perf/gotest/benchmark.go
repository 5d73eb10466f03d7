package gotest

import (
	"cmp"
	"context"
	"time"

	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// A Benchmark is one benchmark in one binary. It is a [run.Runner].
type Benchmark struct {
	// Path is its name without the "Benchmark" prefix and the GOMAXPROCS suffix.
	Path string
	// CPU is its value from the list of -cpu, or 0. Procs is the GOMAXPROCS that it runs with.
	CPU, Procs int
	// First is the result of the single iteration that listed it, unless that gave a Failure.
	First   run.Sample
	Failure *run.Failure
	// Iterations is set once its runs have had to be cut short. See [Benchmark.Run].
	Iterations int

	binary      *Binary
	parentFails bool          // Its parent exits, fails or hangs after it.
	overran     bool          // A run has taken far longer than -benchtime.
	startUp     time.Duration // is the time of a process that runs two iterations, once known
	usesN       bool          // Its time is known to grow with b.N.
}

// maxIterations is the count at which the testing package stops.
const maxIterations = 1_000_000_000

// Run takes one sample: an ordinary run, in which the testing package finds b.N.
//
// There is one exception. The testing package counts only timed work, so a benchmark
// that stops its timer in every iteration can run for minutes. After one such run, it
// gets the number of iterations that takes about -benchtime in all.
func (b *Benchmark) Run(ctx context.Context, turn run.Turn) (run.Sample, error) {
	t := b.binary.toolchain
	benchtime := t.benchtime
	if b.Iterations > 0 {
		benchtime = Benchtime{Count: b.Iterations}
	}
	// Finding b.N takes several calls, which together last less than three times -benchtime.
	timeout := 5*t.benchtime.Time + 2*time.Second + 3*b.timeFor(t.benchtime.Count)
	mayOverrun := t.benchtime.Time > 0 && !b.overran
	if !mayOverrun {
		timeout += t.Timeout + 5*t.benchtime.Time + 4*b.startUp
	}
	sample, err := b.once(ctx, benchtime, &process{started: turn.Started, timeout: timeout})
	if mayOverrun && sample.Usage.TimedOut {
		b.overran = true
		if err := b.limitIterations(ctx); err != nil {
			return run.Sample{}, err
		}
		return b.Run(ctx, turn)
	}
	if err == nil && sample.Iterations == maxIterations && !b.usesN {
		err = b.checkUsesN(ctx, sample)
	}
	return sample, err
}

// Estimate returns about how long a run will take, apart from its set-up.
func (b *Benchmark) Estimate() time.Duration {
	benchtime := b.binary.toolchain.benchtime
	return max(benchtime.Time*5/4, b.timeFor(benchtime.Count))
}

// timeFor estimates the time of some iterations, and at least of one, from the first.
func (b *Benchmark) timeFor(iterations int) time.Duration {
	const forever = 100 * 24 * time.Hour // This keeps sums of times from overflowing.
	return time.Duration(min(float64(b.First.Timed())*float64(max(1, iterations)), float64(forever)))
}

// RunFixed makes a run that is no sample. It has a fixed number of iterations, and
// may have more flags for the test binary, such as -test.cpuprofile.
func (b *Benchmark) RunFixed(ctx context.Context, turn run.Turn, iterations int, flags ...string) (run.Sample, error) {
	t := b.binary.toolchain
	return b.once(ctx, Benchtime{Count: iterations}, &process{args: flags, started: turn.Started, timeout: 2*t.Timeout + 5*t.benchtime.Time + 3*b.timeFor(1)})
}

// checkUsesN fails a benchmark for which a billion iterations took about as long as two.
// The testing package divides its time by b.N all the same, so its figure means nothing.
func (b *Benchmark) checkUsesN(ctx context.Context, billion run.Sample) error {
	two, err := b.RunFixed(ctx, run.Turn{}, 2)
	if err != nil {
		return err
	}
	perOp := billion.Value("ns/op")
	if perOp > 0 && perOp*maxIterations < 3*2*two.Value("ns/op")+float64(time.Millisecond) {
		return &run.Failure{Kind: results.Wrong, Reason: "it ignores b.N, so its time per operation means nothing; put its work in a loop: for b.Loop() { ... }"}
	}
	b.usesN = true
	return nil
}

// limitIterations sets Iterations if most of the time of an iteration is not timed.
// A benchmark that is just slow, or has a slow set-up, keeps its ordinary runs.
func (b *Benchmark) limitIterations(ctx context.Context) error {
	benchtime := b.binary.toolchain.benchtime.Time
	for n := 2; ; {
		sample, err := b.RunFixed(ctx, run.Turn{}, n)
		if err != nil {
			return err
		}
		b.startUp = cmp.Or(b.startUp, sample.Usage.Elapsed)
		// The goal is long enough to stand out from the noise of a slow set-up.
		inLoop, goal := sample.Usage.Elapsed-b.startUp, max(benchtime, 2*b.startUp)
		timed := time.Duration(sample.Value("ns/op") * float64(n))
		if inLoop > goal*3/4 && inLoop > 3*timed {
			b.Iterations = n
		}
		if b.Iterations > 0 || timed > benchtime/2 || n == maxIterations {
			return nil
		}
		n = int(min(float64(n)*min(100, 1.2*float64(goal)/float64(max(inLoop, timed, 1))), maxIterations-1)) + 1
	}
}

// once runs the benchmark in a process of its own. If it fails, the error is a *run.Failure.
func (b *Benchmark) once(ctx context.Context, benchtime Benchtime, p *process) (run.Sample, error) {
	// A name may continue another's, as "a/b" does "a", without being a sub-benchmark of it.
	p.args = append([]string{"-test.bench=" + exactly(b.Path), "-test.skip=" + exactly(b.Path) + "/.*", "-test.benchtime=" + benchtime.String()}, p.args...)
	p.cpu, p.endAtResult = b.CPU, b.parentFails
	file, err := p.run(ctx, b.binary)
	if err != nil {
		return run.Sample{}, err
	}
	// A benchmark that is skipped at once prints nothing.
	kind := results.Skipped
	if p.usage.Failure != "" {
		kind = results.Crashed
	}
	for _, printed := range file.Benchmarks {
		if printed.Name != results.WithProcs(b.Path, b.Procs) && printed.Name != b.Path {
			continue
		}
		if hasSample(printed) && p.usage.Failure == "" {
			return p.sample(printed), nil
		}
		if printed.Failure != "" && (p.usage.Failure == "" || !printed.Failure.Declined()) {
			kind = printed.Failure
		}
	}
	return run.Sample{Usage: p.usage}, p.failure(kind, b.Path)
}

func hasSample(b *results.Benchmark) bool {
	return len(b.Runs) > 0 && (b.Failure == "" || b.Failure == results.Untimed)
}

func (p *process) sample(b *results.Benchmark) run.Sample {
	last := b.Runs[len(b.Runs)-1]
	return run.Sample{Iterations: last.Iterations, Values: last.Values, Usage: p.usage}
}
