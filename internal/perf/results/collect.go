package results

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/perf/benchproc"

	"github.com/foldhex/foldhex/internal/perf/lists"
)

// An identity is what runs must share to be pooled.
type identity struct{ name, pkg, machine, version string }

func (b *Benchmark) identity(name string) identity {
	return identity{name, b.Package, b.Machine, b.Version}
}

func (f *File) notef(format string, args ...any) {
	f.Notes = append(f.Notes, f.Name+": "+fmt.Sprintf(format, args...))
}

func (r *reader) noteLine(line int, message string) {
	if r.lineNotes++; r.lineNotes <= maxNotes {
		r.file.Notes = append(r.file.Notes, fmt.Sprintf("%s:%d: %.300s", r.file.Name, line, message))
	}
}

// collect adds b to the file, or its runs to the benchmark of the same identity.
func (r *reader) collect(b *Benchmark) {
	first := r.index[b.identity(b.Name)]
	if first == nil {
		r.index[b.identity(b.Name)] = b
		return
	}
	if !first.procsStated {
		first.Procs, first.procsStated = max(first.Procs, b.Procs), b.procsStated
	}
	first.fail(b.Failure)
	for _, run := range b.Runs {
		first.Add(run)
	}
}

// finish completes the file once all its lines are read. The filter may be nil.
func (r *reader) finish(filter *benchproc.Filter) (*File, error) {
	f := r.file
	f.FailedPackages = slices.Sorted(maps.Keys(r.failedPackages))
	f.Benchmarks = slices.SortedFunc(maps.Values(r.index), func(a, b *Benchmark) int { return a.order - b.order })
	if r.lineNotes > maxNotes {
		f.notef("%d more notes on single lines are not shown", r.lineNotes-maxNotes)
	}
	anyFailure := slices.ContainsFunc(f.Benchmarks, func(b *Benchmark) bool { return b.Failure != "" })
	if !r.anyResult && !anyFailure && len(f.FailedPackages)+len(f.Unreached)+len(f.Unaccounted) == 0 {
		if len(f.Notes) > 0 {
			return nil, fmt.Errorf("%s: %w (%s)", f.Name, errEmpty, f.Notes[0])
		}
		return nil, fmt.Errorf("%s: %w: expected lines such as %q", f.Name, errEmpty, "BenchmarkName-8 100 1234 ns/op")
	}
	inferProcs(f.Benchmarks)
	f.Benchmarks = placeVerdicts(f.Benchmarks)
	if filter != nil {
		f.filter(filter)
	}
	for _, b := range f.Benchmarks {
		if len(b.Times()) == 0 {
			b.fail(Untimed)
		}
	}
	namesakes := lists.Partition(f.Benchmarks, (*Benchmark).ID)
	for _, key := range slices.Concat(machineKeys, versionKeys) {
		if differ(namesakes, func(b *Benchmark) string { return b.Get(key) }) {
			f.notef("runs of one benchmark differ in %q, and are kept apart", key)
		}
	}
	return f, nil
}

// placeVerdicts fits the benchmarks known only from a FAIL or SKIP line, or from
// a crash, to the rest. Their names mostly lack the GOMAXPROCS suffix, and a
// parent repeats the failure of its sub-benchmark.
func placeVerdicts(all []*Benchmark) []*Benchmark {
	byPath, hasFailedChild, procsOf := map[identity][]*Benchmark{}, map[identity]bool{}, map[string]int{}
	for _, b := range all {
		if b.Procs > 0 {
			byPath[b.identity(b.Path())] = append(byPath[b.identity(b.Path())], b)
			procsOf[b.Package] = cmp.Or(procsOf[b.Package], b.Procs)
		}
		for i := range b.Name {
			if b.Name[i] == '/' && b.Failure != "" && !b.Failure.Declined() {
				hasFailedChild[b.identity(b.Name[:i])] = true
			}
		}
	}
	return slices.DeleteFunc(all, func(b *Benchmark) bool {
		if b.Procs > 0 {
			return false
		}
		same := byPath[b.identity(b.Name)]
		for _, other := range same {
			other.fail(b.Failure)
		}
		if len(same) > 0 || hasFailedChild[b.identity(b.Name)] {
			return true
		}
		path, procs := cutProcs(b.Name)
		if b.Procs = procsOf[b.Package]; procs > 1 && (procs == b.Procs || !strings.Contains(path, "/")) {
			b.Procs = procs
		} else {
			b.Name = WithProcs(b.Name, b.Procs)
		}
		key := b.identity(b.Path())
		for _, twin := range byPath[key] { // one line had the suffix and one had not
			if twin.Name == b.Name {
				twin.fail(b.Failure)
				return true
			}
		}
		byPath[key] = append(byPath[key], b)
		return false
	})
}
