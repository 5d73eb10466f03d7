package gotest

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// A Function is a benchmark function in one binary, under one value of -cpu.
type Function struct {
	Name string
	// Benchmarks are in the order in which they ran. A parent is among them only if it failed or was skipped.
	Benchmarks []*Benchmark
	// Units holds the Unit lines that they printed.
	Units results.Units
	// Failure is set if the binary fails outside its benchmarks, as in TestMain.
	Failure *run.Failure
	// Listed is the time that one iteration of each took in all.
	Listed time.Duration
	// LookedUp holds the paths that those iterations opened or asked about.
	LookedUp map[string]bool

	binary      *Binary
	cpu         int
	parentFails bool // A parent exits, fails or hangs after its children.
}

// List finds the benchmarks of a function, under each value of -cpu. Only running
// a benchmark shows its sub-benchmarks, so each runs for one iteration.
func (b *Binary) List(ctx context.Context, name string) (functions []*Function, err error) {
	for _, cpu := range slices.Compact(slices.Sorted(slices.Values(b.toolchain.cpus))) {
		f := &Function{Name: name, Units: results.Units{}, LookedUp: map[string]bool{}, binary: b, cpu: cpu}
		if err := f.list(ctx); err != nil {
			return nil, err
		}
		procs := runtime.GOMAXPROCS(0) // A benchmark that fails does not tell.
		if i := slices.IndexFunc(f.Benchmarks, func(b *Benchmark) bool { return b.Failure == nil }); i >= 0 {
			procs = f.Benchmarks[i].Procs
		}
		suite := &run.Suite{Run: f.runPlain}
		for _, member := range f.Benchmarks {
			member.Name = strings.ReplaceAll(member.Path, b.toolchain.Copy.Root, b.toolchain.Copy.Original)
			member.Procs, member.Runner, member.Suite = cmp.Or(cpu, procs), member.runApart, suite
			suite.Variants = append(suite.Variants, &member.Variant)
			if len(f.Benchmarks) > 1 && Shape(member.Name) != member.Name {
				suite.Whole = "its names may change from run to run"
			}
			f.parentFails = f.parentFails || member.WentWrong() && f.isParent(member)
		}
		functions = append(functions, f)
	}
	return functions, nil
}

func (f *Function) isParent(b *Benchmark) bool {
	return slices.ContainsFunc(f.Benchmarks, func(c *Benchmark) bool { return strings.HasPrefix(c.Path, b.Path+"/") })
}

// list starts the binary again after every crash, and skips what it has found.
// It stops when a process succeeds or finds nothing new.
func (f *Function) list(ctx context.Context) error {
	t := f.binary.toolchain
	for {
		p := &process{
			function: f.Name, bench: narrow(t.Bench, f.Name), skip: f.skipPattern(f.Benchmarks), cpu: f.cpu,
			benchtime: Benchtime{Count: 1}, args: []string{"-test.v"}, timeout: t.Timeout, lookedUp: f.LookedUp,
		}
		file, err := p.run(ctx, f.binary)
		if err != nil {
			return err
		}
		maps.Copy(f.Units, file.Units)
		known := f.Benchmarks
		for i, printed := range file.Benchmarks {
			b := f.listed(p, printed)
			// While a goroutine panics, the next benchmark may already start. So a crash
			// is charged only to a benchmark that was the first to run.
			crashedLast := b.Failure != nil && b.Failure.Kind == results.Crashed && i == len(file.Benchmarks)-1
			mayBeInnocent := crashedLast && p.usage.Failure != "" && len(f.Benchmarks) > len(known)
			isKnown := slices.ContainsFunc(known, func(k *Benchmark) bool { return Shape(k.Path) == Shape(b.Path) })
			if !isKnown && !mayBeInnocent {
				f.Benchmarks = append(f.Benchmarks, b)
			}
		}
		if !p.usage.TimedOut {
			f.Listed += p.usage.Elapsed
		}
		// A benchmark's result can overtake its panic. Its ordinary run will then show that it fails.
		if slices.ContainsFunc(f.Benchmarks, (*Benchmark).WentWrong) || p.panickedInBenchmark() {
			f.Failure = nil
		} else if p.usage.Failure != "" && f.Failure == nil {
			f.Failure = p.failure(results.Crashed, "")
		}
		if p.usage.Failure == "" || len(f.Benchmarks) == len(known) {
			return nil
		}
	}
}

// listed returns the benchmark that a process has printed.
func (f *Function) listed(p *process, printed *results.Benchmark) *Benchmark {
	b := &Benchmark{Path: printed.Path(), Procs: printed.Procs, toolchain: f.binary.toolchain, Function: f}
	if !slices.Contains(p.lines, prefix+b.Path) && slices.Contains(p.lines, prefix+printed.Name) {
		b.Path = printed.Name // The end of its name only looked like GOMAXPROCS.
	}
	if hasSample(printed) {
		b.First = *p.sample(printed)
	} else {
		b.Failure = p.failure(cmp.Or(printed.Failure, results.Crashed), b.Path)
	}
	return b
}

// hasSample reports whether a benchmark gave a result. A crash after that is not its own.
func hasSample(b *results.Benchmark) bool {
	return len(b.Runs) > 0 && (b.Failure == "" || b.Failure == results.Untimed || b.Failure == results.Crashed)
}

func (p *process) sample(b *results.Benchmark) *run.Sample {
	last := b.Runs[len(b.Runs)-1]
	return &run.Sample{Iterations: last.Iterations, Values: last.Values, Usage: p.usage}
}

// StartUp returns what a process takes to get to the function's last benchmark, and through one iteration.
func (f *Function) StartUp(ctx context.Context) time.Duration {
	for _, b := range slices.Backward(f.Benchmarks) {
		if b.Failure == nil {
			sample, _ := b.once(ctx, Benchtime{Count: 1}, &process{timeout: b.patience()})
			return cmp.Or(sample.Usage.Elapsed-sample.Timed(), f.Listed)
		}
	}
	return 0
}

// runPlain runs the function as go test does, and is the Run of a [run.Suite].
// There is one exception: a benchmark whose Iterations are limited runs by itself.
func (f *Function) runPlain(ctx context.Context) (map[*run.Variant]run.Result, error) {
	t := f.binary.toolchain
	var wanted, skipped []*Benchmark
	p := &process{bench: narrow(t.Bench, f.Name), benchtime: t.Length}
	for _, b := range f.Benchmarks {
		switch ranInListing := b.First.Iterations > 0; {
		case b.Failure == nil && b.Iterations == 0:
			wanted, p.timeout = append(wanted, b), max(p.timeout, b.patience())
		case !f.isParent(b) && (ranInListing || b.WentWrong()):
			skipped = append(skipped, b)
		}
	}
	// The first overrun is looked into, and the suite then runs again. If that has not helped, it gets its time.
	patient := t.Length.Count > 0 || slices.ContainsFunc(wanted, func(b *Benchmark) bool { return b.overran })
	if patient {
		p.timeout += t.Timeout
	}
	p.skip = f.skipPattern(skipped)
	got, err := f.collect(ctx, p, wanted)
	if err != nil {
		return nil, err
	}
	for _, b := range f.Benchmarks {
		r := got[&b.Variant]
		switch {
		case b.Failure == nil && b.Iterations > 0:
			r.Sample = new(run.Sample)
			*r.Sample, err = b.runApart(ctx, run.Turn{})
		case r.Sample != nil:
			err = b.checkUsesN(ctx, *r.Sample)
		case r.Failure != nil && r.Failure.Kind == results.Timeout && !patient:
			b.overran, r.Failure = true, nil
			err = b.limitIterations(ctx)
		}
		if failure, ok := errors.AsType[*run.Failure](err); ok {
			r, err = run.Result{Failure: failure}, nil
		} else if err != nil {
			return nil, err
		}
		got[&b.Variant] = r
	}
	return got, nil
}

// collect runs a process, and returns what it gave for some benchmarks.
// Each has a sample, or else at least one has a failure.
func (f *Function) collect(ctx context.Context, p *process, wanted []*Benchmark) (map[*run.Variant]run.Result, error) {
	got := map[*run.Variant]run.Result{}
	if len(wanted) == 0 {
		return got, nil
	}
	p.function, p.cpu = f.Name, f.cpu
	if f.parentFails {
		p.endAfter = len(wanted)
	}
	file, err := p.run(ctx, f.binary)
	if err != nil {
		return nil, err
	}
	blamed, unclaimed := false, file.Benchmarks
	var lacking []*Benchmark
	for _, b := range wanted {
		var printed *results.Benchmark
		switch printed, unclaimed = b.claim(unclaimed); {
		case printed != nil && hasSample(printed):
			got[&b.Variant] = run.Result{Sample: p.sample(printed)}
		case printed != nil && printed.Failure != "" && (p.usage.Failure == "" || !printed.Failure.Declined()):
			got[&b.Variant], blamed = run.Result{Failure: p.failure(printed.Failure, b.Path)}, true
		default:
			lacking = append(lacking, b)
		}
	}
	if p.usage.Failure == "" {
		for _, b := range lacking { // A benchmark that is skipped at once prints nothing.
			got[&b.Variant] = run.Result{Failure: p.failure(results.Skipped, b.Path)}
		}
	} else if !blamed {
		b := append(lacking, wanted[len(wanted)-1])[0] // It is the first without a result, or else the last to run.
		got[&b.Variant] = run.Result{Failure: p.failure(results.Crashed, b.Path)}
	}
	return got, nil
}

// claim finds the benchmark among those that a process has printed, and returns the others.
func (b *Benchmark) claim(printed []*results.Benchmark) (*results.Benchmark, []*results.Benchmark) {
	for _, spell := range []func(string) string{strings.Clone, Shape} {
		names := []string{spell(results.WithProcs(b.Path, b.Procs)), spell(b.Path)}
		for i, p := range printed {
			if slices.Contains(names, spell(p.Name)) {
				return p, slices.Delete(printed, i, i+1)
			}
		}
	}
	return nil, printed
}

// A Trial is what a run showed that was no measurement.
type Trial struct {
	Output   string
	Failed   bool
	LookedUp map[string]bool
}

// Try runs a benchmark function in a copy of the binary, under every value of -cpu.
// With brief, it makes only the first few iterations. The function "" runs no benchmark at all.
func (b *Binary) Try(ctx context.Context, path, function string, brief bool) (Trial, error) {
	t, trial := b.toolchain, Trial{LookedUp: map[string]bool{}}
	for _, cpu := range t.cpus {
		p := &process{
			path: path, function: function, bench: narrow(t.Bench, function), skip: narrow(t.Skip, function), cpu: cpu,
			benchtime: t.Length, lookedUp: trial.LookedUp,
			// A trial that is given up costs only the measuring of a benchmark that may not need it.
			timeout: min(t.Timeout, time.Minute) + 5*t.Length.Time,
		}
		// Trials share the machine, so they need longer to get as far as an ordinary run.
		if p.benchtime.Time += t.Length.Time / 2; brief {
			p.benchtime.Time = min(t.Length.Time, time.Millisecond)
		}
		if function == "" {
			p.bench = "^$"
		}
		if _, err := p.run(ctx, b); err != nil {
			return trial, err
		}
		trial.Output += strings.Join(p.lines, "\n")
		trial.Failed = trial.Failed || p.usage.Failure != ""
	}
	return trial, nil
}
