package results

import (
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchproc"

	"github.com/foldhex/foldhex/internal/perf/lists"
)

// matcher returns a function that reports whether a filter keeps a benchmark's results in a unit.
// A filter may spell the unit in either way, so the function takes both.
func matcher(query *benchproc.Filter, n Name, config *Config) func(normal, printed string) bool {
	result := &benchfmt.Result{Name: benchfmt.Name(n.Name)}
	for key, value := range config.values {
		result.SetConfig(key, value)
	}
	result.SetConfig("pkg", n.Package)
	return func(normal, printed string) bool {
		result.Values = []benchfmt.Value{{Unit: normal, OrigUnit: printed}}
		kept, _ := query.Apply(result) // Its error is always nil.
		return kept
	}
}

// Matches reports whether a filter, which may be nil, keeps b's results in a normalised unit.
func (b *Benchmark) Matches(query *benchproc.Filter, unit string) bool {
	return query == nil || matcher(query, b.ID(), b.Config)(unit, asPrinted.Replace(unit))
}

var asPrinted = strings.NewReplacer("sec", "ns", "B/s", "MB/s")

// covers reports whether a filter would keep some result of a benchmark.
// A failed run has no units, so go test's own are tried beside those given.
func covers(query *benchproc.Filter, n Name, config *Config, units []string) bool {
	matches := matcher(query, n, config)
	units = append([]string{timeUnit, "MB/s", "B/op", "allocs/op"}, units...)
	return slices.ContainsFunc(units, func(unit string) bool { return matches(NormalUnit(unit), unit) })
}

// filter removes what a filter rejects. A failed package stays unless it is the package's name that is rejected.
func (f *File) filter(query *benchproc.Filter) {
	var left []*Benchmark
	for _, b := range f.Benchmarks {
		kept := b.withRuns(lists.Each(b.Runs, func(run Run) Run {
			matches := matcher(query, b.ID(), run.Config)
			run.Values = lists.Where(run.Values, func(v Value) bool { return matches(NormalUnit(v.Unit), v.Unit) })
			return run
		}))
		if hadOnlyResults := len(b.Runs) > 0 && b.Failure == ""; !hadOnlyResults || len(kept.Runs) > 0 {
			left = append(left, kept)
		}
	}
	known := lists.Unique(lists.Flat(left, func(b *Benchmark) []string { return b.Units }))
	f.Benchmarks = slices.DeleteFunc(left, func(b *Benchmark) bool {
		rejected := len(b.Runs) == 0 && !covers(query, b.ID(), b.Config, known)
		if rejected {
			f.FilteredOut = append(f.FilteredOut, b)
		}
		return rejected
	})
	f.Unreached = slices.DeleteFunc(f.Unreached, func(n Name) bool { return !covers(query, n, &Config{}, known) })
	f.FailedPackages = slices.DeleteFunc(f.FailedPackages, func(pkg string) bool {
		covered := func(b *Benchmark) bool {
			return b.Package == pkg || covers(query, Name{pkg, b.Name}, b.Config, b.Units)
		}
		if pkg == "" || len(f.Benchmarks) == 0 || slices.ContainsFunc(f.Benchmarks, covered) {
			return false
		}
		f.notef("package %s failed, but the filter leaves it out", pkg)
		return true
	})
}
