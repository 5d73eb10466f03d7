package compare

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/results"
)

// A match is one benchmark in the old file and the new. One side may be nil.
type match struct {
	before, after *results.Benchmark
	setting       string          // tells it from other matches of the same package and name
	oldFailure    results.Failure // why the old file may lack the benchmark although the old code has it
}

func (m match) either() *results.Benchmark { return cmp.Or(m.after, m.before) }

// match pairs benchmarks by package and name. If the old file has one several
// times, the run on the same machine, and then of the same version, is taken.
func (c *Comparison) match(before, after *results.File) []match {
	key := c.matchKey(before, after)
	byName, byPath := map[lookup]*results.Benchmark{}, map[lookup]*results.Benchmark{}
	for _, b := range before.Benchmarks {
		for _, l := range lookups(key(b, b.Name), b) {
			byName[l] = b
		}
		for _, l := range lookups(key(b, b.Path()), b) {
			byPath[l] = b
		}
	}
	var matches []match
	used := map[lookup]bool{}
	onMachine := func(b *results.Benchmark) lookup { return lookups(key(b, b.Name), b)[1] }
	for _, b := range after.Benchmarks {
		m := match{after: b}
		for _, l := range lookups(key(b, b.Name), b) {
			m.before = cmp.Or(m.before, byName[l])
			if b.Procs == 0 { // It failed before go test printed its suffix.
				m.before = cmp.Or(m.before, byPath[l])
			}
		}
		if m.before != nil {
			used[onMachine(m.before)] = true
		}
		matches = append(matches, m)
	}
	for _, b := range before.Benchmarks {
		if !used[onMachine(b)] {
			matches = append(matches, match{before: b})
		}
	}
	occurrences := map[[2]string]int{}
	id := func(m match) [2]string { return [2]string{m.either().Package, m.either().Name} }
	for _, m := range matches {
		occurrences[id(m)]++
	}
	for i, m := range matches {
		if occurrences[id(m)] > 1 {
			matches[i].setting = strings.TrimSpace(m.either().Machine + " " + m.either().Version)
		}
	}
	return matches
}

// explainAbsences marks the benchmarks that the old file lacks without proving them new: their
// package failed there, or a parent gave up before it came to them. Such a parent is left out,
// since it is not missing.
func (c *Comparison) explainAbsences(before, after *results.File, matches []match) []match {
	// The name "" stands for a whole package, and the package "" for all of them.
	stopped := map[Name]results.Failure{}
	newPackages := valuesOf(after, func(b *results.Benchmark) string { return b.Package })
	for _, pkg := range before.FailedPackages {
		if _, found := slices.BinarySearch(newPackages, pkg); found {
			stopped[Name{Package: pkg}] = results.Failed
			continue
		}
		stopped[Name{}] = results.Failed // Its benchmarks may have moved anywhere, or be missing.
		if !slices.ContainsFunc(c.Unaccounted, func(d results.Doubt) bool { return d.Package == pkg }) {
			c.doubt(results.Doubt{Package: pkg, Reason: "it failed on the old side, so its benchmarks are unknown"})
		}
	}
	olds := slices.Clone(before.FilteredOut)
	for _, m := range matches {
		olds = append(olds, m.before)
	}
	for _, b := range olds {
		if b != nil && !completed(b) {
			stopped[Name{Package: b.Package, Name: b.Path()}] = b.Failure
			if b.Failure == results.Crashed { // That ends the process, and what follows never runs.
				stopped[Name{Package: b.Package}] = b.Failure
			}
		}
	}
	parents := map[Name]bool{}
	for i, m := range matches {
		if m.before != nil {
			continue
		}
		pkg, path := m.after.Package, m.after.Path()
		failure := cmp.Or(stopped[Name{Package: pkg}], stopped[Name{}])
		for end, char := range path + "/" {
			if parent := (Name{Package: pkg, Name: path[:end]}); char == '/' && stopped[parent] != "" {
				failure, parents[parent] = stopped[parent], true
			}
		}
		matches[i].oldFailure = failure
	}
	return slices.DeleteFunc(matches, func(m match) bool {
		return m.after == nil && !measured(m.before) && parents[Name{Package: m.before.Package, Name: m.before.Path()}]
	})
}

// A lookup finds the last old benchmark of a package and name that has a machine, a version, both or neither.
type lookup struct {
	key              [2]string
	machine, version string
}

// lookups returns the ways to look for b, the closest first.
func lookups(key [2]string, b *results.Benchmark) [4]lookup {
	const all = "\n" // No value in benchmark text has a line end.
	return [4]lookup{{key, b.Machine, b.Version}, {key, b.Machine, all}, {key, all, b.Version}, {key, all, all}}
}

// matchKey returns the key under which a benchmark is looked up by a name.
// Packages are ignored if the files have none in common and no name needs one,
// as when a module was renamed or one file has no header.
func (c *Comparison) matchKey(before, after *results.File) func(*results.Benchmark, string) [2]string {
	pkg := func(b *results.Benchmark) string { return b.Package }
	olds, news := valuesOf(before, pkg), valuesOf(after, pkg)
	shared := intersect(olds, news)
	if shared || before.Varies(pkg) || after.Varies(pkg) {
		return func(b *results.Benchmark, name string) [2]string { return [2]string{b.Package, name} }
	}
	if len(olds) > 0 && len(news) > 0 {
		c.notef("the files have no package in common (%s and %s), so benchmarks are matched by name alone",
			olds[0], news[0])
	}
	return func(_ *results.Benchmark, name string) [2]string { return [2]string{"", name} }
}

// intersect reports whether two sorted lists have a value in common.
func intersect(a, b []string) bool {
	return slices.ContainsFunc(a, func(value string) bool {
		_, found := slices.BinarySearch(b, value)
		return found
	})
}

// valuesOf returns the values other than "" that an aspect has in a file, sorted.
func valuesOf(file *results.File, aspect func(*results.Benchmark) string) []string {
	values := map[string]bool{}
	for _, b := range file.Benchmarks {
		values[aspect(b)] = true
	}
	delete(values, "")
	return slices.Sorted(maps.Keys(values))
}

// noteSettings names what differs between the files other than the code.
func (c *Comparison) noteSettings(before, after *results.File, matches []match) {
	differs := func(what, a, b string) {
		c.notef("the %s differs: %s in %s, %s in %s", what, a, before.Name, b, after.Name)
	}
	for _, m := range matches {
		if a, b := m.before, m.after; a != nil && b != nil {
			for _, aspect := range [][3]string{
				{"CPU", a.Get("cpu"), b.Get("cpu")},
				{"platform", a.Platform(), b.Platform()},
				{"Go version", a.GoVersion(), b.GoVersion()},
			} {
				if aspect[1] != aspect[2] && aspect[1] != "" && aspect[2] != "" {
					differs(aspect[0], strconv.Quote(aspect[1]), strconv.Quote(aspect[2]))
				}
			}
		}
	}
	procs := func(b *results.Benchmark) string {
		if b.Procs == 0 {
			return ""
		}
		return strconv.Itoa(b.Procs)
	}
	olds, news := valuesOf(before, procs), valuesOf(after, procs)
	if len(olds) > 0 && len(news) > 0 && !slices.Equal(olds, news) {
		c.notef("GOMAXPROCS differs: %s in %s, %s in %s; only runs with the same value (go test -cpu) are compared",
			strings.Join(olds, ","), before.Name, strings.Join(news, ","), after.Name)
	}
}

// baseOf returns the old file without the commit of the new one and those after it.
// A history to which the new results were appended would otherwise compare them with themselves.
func (c *Comparison) baseOf(before, after *results.File) *results.File {
	commit := func(b *results.Benchmark) string { return cmp.Or(b.Get("commit"), b.Get("revision")) }
	commits := valuesOf(after, commit)
	if len(commits) != 1 {
		return before
	}
	own := slices.IndexFunc(before.Benchmarks, func(b *results.Benchmark) bool { return commit(b) == commits[0] })
	if own <= 0 || commit(before.Benchmarks[own-1]) == "" {
		return before
	}
	c.notef("%s already holds commit %s, so the base is the commit before it, %s",
		before.Name, commits[0], commit(before.Benchmarks[own-1]))
	return &results.File{Name: before.Name, Benchmarks: before.Benchmarks[:own]}
}
