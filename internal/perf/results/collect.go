package results

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/perf/benchproc"
)

// A collector builds a File.
type collector struct {
	file       *File
	filter     filter
	index      map[identity]*Benchmark
	failed     map[string]bool   // the set of file.FailedPackages
	batched    int               // counts the benchmarks that still wait in batches
	pairedRuns map[[3]string]int // counts the runs by value of PairingKey, package and name
	lineNotes  int
	anyResult  bool // before filtering
}

// An identity is what runs must share to be pooled.
type identity struct{ name, pkg, machine, version string }

func (b *Benchmark) identity(name string) identity {
	return identity{name, b.Package, b.Machine, b.Version}
}

func newCollector(name string, query *benchproc.Filter) *collector {
	return &collector{
		file: &File{Name: name, Units: Units{}}, filter: filter{query: query},
		index: map[identity]*Benchmark{}, failed: map[string]bool{},
		pairedRuns: map[[3]string]int{},
	}
}

func (c *collector) notef(format string, args ...any) {
	c.file.Notes = append(c.file.Notes, c.file.Name+": "+fmt.Sprintf(format, args...))
}

func (c *collector) noteLine(line int, message string) {
	if c.lineNotes++; c.lineNotes <= maxNotes {
		c.file.Notes = append(c.file.Notes, fmt.Sprintf("%s:%d: %.300s", c.file.Name, line, message))
	}
}

func (c *collector) failPackage(pkg string) {
	if !c.failed[pkg] {
		c.failed[pkg] = true
		c.file.FailedPackages = append(c.file.FailedPackages, pkg)
	}
}

// collect adds b to the file, or its runs to the benchmark of the same identity.
func (c *collector) collect(b *Benchmark) {
	first := c.index[b.identity(b.Name)]
	if first == nil {
		c.index[b.identity(b.Name)] = b
		c.file.Benchmarks = append(c.file.Benchmarks, b)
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

func (c *collector) finish() (*File, error) {
	f := c.file
	if c.lineNotes > maxNotes {
		c.notef("%d more notes on single lines are not shown", c.lineNotes-maxNotes)
	}
	anyFailure := slices.ContainsFunc(f.Benchmarks, func(b *Benchmark) bool { return b.Failure != "" })
	if !c.anyResult && !anyFailure && len(f.FailedPackages)+len(f.Unreached)+len(f.Unaccounted) == 0 {
		if len(f.Notes) > 0 {
			return nil, fmt.Errorf("%s: %w (%s)", f.Name, ErrEmpty, f.Notes[0])
		}
		return nil, fmt.Errorf("%s: %w: expected lines such as %q", f.Name, ErrEmpty, "BenchmarkName-8 100 1234 ns/op")
	}
	slices.SortStableFunc(f.Benchmarks, func(a, b *Benchmark) int { return cmp.Compare(a.line, b.line) })
	inferProcs(f.Benchmarks)
	f.Benchmarks = placeVerdicts(f.Benchmarks)
	c.filterFailures()
	for _, b := range f.Benchmarks {
		if len(b.Times()) == 0 {
			b.fail(Untimed)
		}
	}
	for _, key := range splitKeys(f.Benchmarks) {
		c.notef("runs of one benchmark differ in %q, and are kept apart", key)
	}
	return f, nil
}

// splitKeys returns the keys that keep the runs of some benchmark apart.
func splitKeys(all []*Benchmark) []string {
	keys, firsts := map[string]bool{}, map[[2]string]*Benchmark{}
	for _, b := range all {
		first := firsts[[2]string{b.Package, b.Name}]
		if first == nil {
			firsts[[2]string{b.Package, b.Name}] = b
			continue
		}
		for _, key := range slices.Concat(machineKeys, versionKeys) {
			if first.Get(key) != b.Get(key) {
				keys[key] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(keys))
}

// filterFailures applies the filter to what has no result line. A failed package
// stays unless it is the package's name that the filter rejects.
func (c *collector) filterFailures() {
	f := c.file
	if c.filter.query == nil {
		return
	}
	units := map[string]bool{}
	for _, b := range f.Benchmarks {
		for _, unit := range b.Units {
			units[unit] = true
		}
	}
	known := slices.Collect(maps.Keys(units))
	f.Benchmarks = slices.DeleteFunc(f.Benchmarks, func(b *Benchmark) bool {
		rejected := len(b.Units) == 0 && !c.filter.covers(b, b.Package, known)
		if rejected {
			f.FilteredOut = append(f.FilteredOut, b)
		}
		return rejected
	})
	f.Unreached = slices.DeleteFunc(f.Unreached, func(n Name) bool {
		return !c.filter.covers(&Benchmark{Name: n.Name, Config: &Config{}}, n.Package, known)
	})
	f.FailedPackages = slices.DeleteFunc(f.FailedPackages, func(pkg string) bool {
		covered := func(b *Benchmark) bool { return b.Package == pkg || c.filter.covers(b, pkg, b.Units) }
		if pkg == "" || len(f.Benchmarks) == 0 || slices.ContainsFunc(f.Benchmarks, covered) {
			return false
		}
		c.notef("package %s failed, but the filter leaves it out", pkg)
		return true
	})
}

// placeVerdicts fits the benchmarks known only from a FAIL or SKIP line, or from
// a crash, to the rest. Their names mostly lack the GOMAXPROCS suffix, and a
// parent repeats the failure of its sub-benchmark.
func placeVerdicts(all []*Benchmark) []*Benchmark {
	if !slices.ContainsFunc(all, func(b *Benchmark) bool { return b.Procs == 0 }) {
		return all
	}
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
