package results

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/lists"
)

// cutProcs splits off what could be a GOMAXPROCS suffix. Without one, procs is
// 1: go test never writes "-1".
func cutProcs(name string) (path string, procs int) {
	path = strings.TrimRight(name, "0123456789")
	digits := name[len(path):]
	procs, err := strconv.Atoi(digits)
	if err != nil || procs < 2 || digits[0] == '0' || !strings.HasSuffix(path, "-") {
		return name, 1
	}
	return path[:len(path)-1], procs
}

// inferProcs sets the Procs of every benchmark whose name is exact. The "-256"
// of "Sum/sha-256" is GOMAXPROCS only if the file bears that out.
func inferProcs(all []*Benchmark) {
	exact := lists.Where(all, func(b *Benchmark) bool { return b.Procs > 0 })
	if procs := functionProcs(exact); len(procs) == 1 && procs[1] {
		return // the whole file ran on one core
	}
	for _, benchmarks := range lists.Partition(exact, func(b *Benchmark) string { return b.Package }) {
		list, names := cpuList(benchmarks), lists.Set(benchmarks, func(b *Benchmark) string { return b.Name })
		for _, b := range benchmarks {
			// With 1 in the list, a name also occurs without a suffix.
			path, procs := cutProcs(b.Name)
			borneOut := !list[1] || names[path] || !strings.Contains(path, "/")
			if !b.procsStated && list[procs] && borneOut {
				b.Procs = procs
			}
		}
	}
}

// Without other evidence, several suffixes are read as a -cpu list only if they
// start and end as such lists do. "-2, -4, -8" is one; "-256, -512" is not.
const (
	maxFirstProcs = 8
	maxLastProcs  = 128
)

func looksLikeCPUList(sorted []int) bool {
	return len(sorted) <= 1 || sorted[0] == 1 || sorted[0] <= maxFirstProcs && slices.Max(sorted) <= maxLastProcs
}

// functionProcs returns the suffixes on the names of functions. Each is a value
// of GOMAXPROCS, since Go identifiers have no hyphen.
func functionProcs(benchmarks []*Benchmark) map[int]bool {
	list := map[int]bool{}
	for _, b := range benchmarks {
		if path, procs := cutProcs(b.Name); !strings.Contains(path, "/") {
			list[procs] = true
		}
	}
	return list
}

// cpuList returns the values of GOMAXPROCS that one package ran with: those on
// the names of its functions, and any suffix that every benchmark has.
func cpuList(benchmarks []*Benchmark) map[int]bool {
	suffixes := map[string][]int{}
	cutShort := map[string]bool{} // by path: it failed, so it may lack some values
	for _, b := range benchmarks {
		path, procs := cutProcs(b.Name)
		suffixes[path] = append(suffixes[path], procs)
		if b.Failure != "" {
			cutShort[path] = true
		}
	}
	if len(cutShort) < len(suffixes) {
		maps.DeleteFunc(suffixes, func(path string, _ []int) bool { return cutShort[path] })
	}
	paths := map[int]int{} // the number of paths with each suffix
	for _, procs := range lists.Flat(slices.Collect(maps.Values(suffixes)), lists.Unique) {
		paths[procs]++
	}
	maps.DeleteFunc(paths, func(_, count int) bool { return count < len(suffixes) })
	list := functionProcs(benchmarks)
	if common := slices.Sorted(maps.Keys(paths)); looksLikeCPUList(common) {
		for _, procs := range common {
			list[procs] = true
		}
	}
	return list
}
