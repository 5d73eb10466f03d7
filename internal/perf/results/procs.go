package results

import (
	"maps"
	"slices"
	"strconv"
	"strings"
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
	packages := map[string][]*Benchmark{}
	functionProcs := map[int]bool{}
	for _, b := range all {
		if b.Procs > 0 {
			packages[b.Package] = append(packages[b.Package], b)
			if path, procs := cutProcs(b.Name); !strings.Contains(path, "/") {
				functionProcs[procs] = true
			}
		}
	}
	if len(functionProcs) == 1 && functionProcs[1] {
		return // the whole file ran on one core
	}
	for _, benchmarks := range packages {
		list, names := cpuList(benchmarks), map[string]bool{}
		for _, b := range benchmarks {
			names[b.Name] = true
		}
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

// cpuList returns the values of GOMAXPROCS that one package ran with. A suffix
// on a function's name is one, since Go identifiers have no hyphen. So is a
// suffix that every benchmark has.
func cpuList(benchmarks []*Benchmark) map[int]bool {
	list := map[int]bool{}
	suffixes := map[string][]int{}
	cutShort := map[string]bool{} // by path: it failed, so it may lack some values
	for _, b := range benchmarks {
		path, procs := cutProcs(b.Name)
		suffixes[path] = append(suffixes[path], procs)
		if b.Failure != "" {
			cutShort[path] = true
		}
		if !strings.Contains(path, "/") {
			list[procs] = true
		}
	}
	if len(cutShort) < len(suffixes) {
		maps.DeleteFunc(suffixes, func(path string, _ []int) bool { return cutShort[path] })
	}
	paths := map[int]int{} // the number of paths with each suffix
	for _, all := range suffixes {
		for _, procs := range slices.Compact(slices.Sorted(slices.Values(all))) {
			paths[procs]++
		}
	}
	maps.DeleteFunc(paths, func(_, count int) bool { return count < len(suffixes) })
	common := slices.Sorted(maps.Keys(paths))
	if looksLikeCPUList(common) {
		for _, procs := range common {
			list[procs] = true
		}
	}
	return list
}
