package gotest

import (
	"cmp"
	"context"
	"maps"
	"runtime"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// A Listing is what a binary holds for the flags of its toolchain.
type Listing struct {
	// Benchmarks are in the order in which they ran. Those that were skipped are left out.
	Benchmarks []*Benchmark
	// Units holds the Unit lines that the benchmarks printed.
	Units results.Units
	// Failure is set if the binary fails outside its benchmarks, as in TestMain.
	Failure *run.Failure
}

// List finds the benchmarks of a linked binary. Only running a benchmark shows its
// sub-benchmarks, so each runs for one iteration.
func (b *Binary) List(ctx context.Context) (Listing, error) {
	listing := Listing{Units: results.Units{}}
	for _, cpu := range slices.Compact(slices.Sorted(slices.Values(b.toolchain.cpus))) {
		found, err := b.list(ctx, cpu, &listing)
		if err != nil {
			return listing, err
		}
		procs := runtime.GOMAXPROCS(0) // A benchmark that fails does not tell.
		for _, benchmark := range found {
			if benchmark.Failure == nil {
				procs = benchmark.Procs
			}
		}
		for _, benchmark := range found {
			benchmark.Procs = cmp.Or(cpu, procs)
			benchmark.parentFails = slices.ContainsFunc(found, func(parent *Benchmark) bool {
				return parent.Failure != nil && !parent.Failure.Kind.Declined() && strings.HasPrefix(benchmark.Path, parent.Path+"/")
			})
			if benchmark.Failure == nil || benchmark.Failure.Kind != results.Skipped {
				listing.Benchmarks = append(listing.Benchmarks, benchmark)
			}
		}
	}
	return listing, nil
}

// list starts the binary again after every crash, and skips what it has found.
// It stops when a process succeeds or finds nothing new.
func (b *Binary) list(ctx context.Context, cpu int, listing *Listing) (found []*Benchmark, err error) {
	t, seen := b.toolchain, map[string]bool{}
	var unexplained *run.Failure
	for {
		p := process{cpu: cpu, timeout: t.Timeout}
		p.args = []string{"-test.v", "-test.benchtime=1x", "-test.bench=" + t.Bench, "-test.skip=" + skipPattern(found, t.Skip)}
		file, err := p.run(ctx, b)
		if err != nil {
			return nil, err
		}
		maps.Copy(listing.Units, file.Units)
		before := len(found)
		for _, printed := range file.Benchmarks {
			benchmark := &Benchmark{Path: printed.Path(), CPU: cpu, Procs: printed.Procs, binary: b}
			if !slices.Contains(p.lines, prefix+benchmark.Path) && slices.Contains(p.lines, prefix+printed.Name) {
				benchmark.Path = printed.Name // The end of its name only looked like GOMAXPROCS.
			}
			// If it has a result, a crash came later and is not its own.
			if len(printed.Runs) > 0 && (printed.Failure == results.Crashed || hasSample(printed)) {
				benchmark.First = p.sample(printed)
			} else {
				benchmark.Failure = p.failure(cmp.Or(printed.Failure, results.Crashed), benchmark.Path)
			}
			// While a goroutine panics, the next benchmark may already start. So a crash
			// is charged only to a benchmark that was the first to run.
			mayBeInnocent := benchmark.Failure != nil && benchmark.Failure.Kind == results.Crashed && len(found) > before && printed == file.Benchmarks[len(file.Benchmarks)-1]
			if !seen[benchmark.Path] && (!mayBeInnocent || p.usage.Failure == "") {
				seen[benchmark.Path] = true
				found = append(found, benchmark)
			}
		}
		if slices.ContainsFunc(found, func(f *Benchmark) bool { return f.Failure != nil && !f.Failure.Kind.Declined() }) {
			unexplained = nil
		} else if p.usage.Failure != "" && unexplained == nil {
			unexplained = p.failure(results.Crashed, "")
		}
		if p.usage.Failure == "" || len(found) == before {
			listing.Failure = cmp.Or(listing.Failure, unexplained)
			return found, nil
		}
	}
}

// skipPattern matches what has been found, and what the user skips. The testing package
// takes the first alternative that matches even in part, so parents come before children.
func skipPattern(found []*Benchmark, skip string) string {
	var patterns []string
	for _, b := range found {
		// Naming only the function, where all of it is done, keeps the argument short.
		path := b.Path
		if function(path) != function(found[len(found)-1].Path) {
			path = function(path)
		}
		patterns = append(patterns, exactly(path))
	}
	slices.Sort(patterns)
	if skip != "" {
		patterns = append(patterns, skip)
	}
	return strings.Join(slices.Compact(patterns), "|")
}

func function(path string) string {
	first, _, _ := strings.Cut(path, "/")
	return first
}
