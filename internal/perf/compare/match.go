package compare

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/lists"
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
	lookups := c.lookupsFor(before, after)
	byName, byPath := map[lookup]*results.Benchmark{}, map[lookup]*results.Benchmark{}
	for _, b := range before.Benchmarks {
		for _, l := range lookups(b) {
			byName[l] = b
			l.name = b.Path()
			byPath[l] = b
		}
	}
	var matches []match
	used := map[lookup]bool{}
	onMachine := func(b *results.Benchmark) lookup { return lookups(b)[1] }
	for _, b := range after.Benchmarks {
		m := match{after: b}
		for _, l := range lookups(b) {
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
	occurrences := map[results.Name]int{}
	for _, m := range matches {
		occurrences[m.either().ID()]++
	}
	for i, m := range matches {
		if occurrences[m.either().ID()] > 1 {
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
	stopped := map[results.Name]results.Failure{}
	newPackages := lists.Distinct(after.Benchmarks, packageOf)
	for _, pkg := range before.FailedPackages {
		if _, found := slices.BinarySearch(newPackages, pkg); found {
			stopped[results.Name{Package: pkg}] = results.Failed
			continue
		}
		stopped[results.Name{}] = results.Failed // Its benchmarks may have moved anywhere, or be missing.
		if !slices.ContainsFunc(c.Unaccounted, func(d results.Doubt) bool { return d.Package == pkg }) {
			const reason = "it failed on the old side, so its benchmarks are unknown"
			c.Unaccounted = append(c.Unaccounted, results.Doubt{Package: pkg, Reason: reason})
		}
	}
	olds := lists.Each(matches, func(m match) *results.Benchmark { return m.before })
	for _, b := range slices.Concat(before.FilteredOut, olds) {
		if b != nil && !completed(b) {
			stopped[results.Name{Package: b.Package, Name: b.Path()}] = b.Failure
			if b.Failure == results.Crashed { // That ends the process, and what follows never runs.
				stopped[results.Name{Package: b.Package}] = b.Failure
			}
		}
	}
	parents := map[results.Name]bool{}
	for i, m := range matches {
		if m.before != nil {
			continue
		}
		pkg, path := m.after.Package, m.after.Path()
		failure := cmp.Or(stopped[results.Name{Package: pkg}], stopped[results.Name{}])
		for end, char := range path + "/" {
			if parent := (results.Name{Package: pkg, Name: path[:end]}); char == '/' && stopped[parent] != "" {
				failure, parents[parent] = stopped[parent], true
			}
		}
		matches[i].oldFailure = failure
	}
	return slices.DeleteFunc(matches, func(m match) bool {
		return m.after == nil && !measured(m.before) &&
			parents[results.Name{Package: m.before.Package, Name: m.before.Path()}]
	})
}

// A lookup finds the last old benchmark of a package and name that has a machine, a version, both or neither.
type lookup struct{ pkg, name, machine, version string }

// lookupsFor returns a function that gives the ways to look for a benchmark, the closest first.
// Packages are ignored if the files have none in common and no name needs one,
// as when a module was renamed or one file has no header.
func (c *Comparison) lookupsFor(before, after *results.File) func(*results.Benchmark) [4]lookup {
	olds, news := lists.Distinct(before.Benchmarks, packageOf), lists.Distinct(after.Benchmarks, packageOf)
	byPackage := len(lists.Common(olds, news)) > 0 || before.Varies(packageOf) || after.Varies(packageOf)
	if !byPackage && len(olds) > 0 && len(news) > 0 {
		c.notef("the files have no package in common (%s and %s), so benchmarks are matched by name alone",
			olds[0], news[0])
	}
	return func(b *results.Benchmark) [4]lookup {
		const all = "\n" // No value in benchmark text has a line end.
		pkg := all
		if byPackage {
			pkg = b.Package
		}
		return [4]lookup{
			{pkg, b.Name, b.Machine, b.Version}, {pkg, b.Name, b.Machine, all},
			{pkg, b.Name, all, b.Version}, {pkg, b.Name, all, all},
		}
	}
}

func packageOf(b *results.Benchmark) string { return b.Package }
func procsOf(b *results.Benchmark) int      { return b.Procs }

// intersect reports whether two sorted lists have a value in common.
// noteSettings names what differs between the files other than the code.
func (c *Comparison) noteSettings(before, after *results.File, matches []match) {
	note := func(what, a, b string) {
		if a != b && a != "" && b != "" {
			c.notef("the %s differs: %q in %s, %q in %s", what, a, before.Name, b, after.Name)
		}
	}
	for _, m := range matches {
		if a, b := m.before, m.after; a != nil && b != nil {
			note("CPU", a.Get("cpu"), b.Get("cpu"))
			note("platform", a.Platform(), b.Platform())
			note("Go version", a.GoVersion(), b.GoVersion())
		}
	}
	procs := func(file *results.File) string {
		return strings.Join(lists.Each(lists.Distinct(file.Benchmarks, procsOf), strconv.Itoa), ",")
	}
	if a, b := procs(before), procs(after); a != b && a != "" && b != "" {
		c.notef("GOMAXPROCS differs: %s in %s, %s in %s; only runs with the same value (go test -cpu) are compared",
			a, before.Name, b, after.Name)
	}
}

// baseOf returns the old file without the commit of the new one and those after it.
// A history to which the new results were appended would otherwise compare them with themselves.
func (c *Comparison) baseOf(before, after *results.File) *results.File {
	commit := func(b *results.Benchmark) string { return cmp.Or(b.Get("commit"), b.Get("revision")) }
	commits := lists.Distinct(after.Benchmarks, commit)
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
