package compare

import (
	"maps"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// separatingKeys returns the configuration keys, such as "codec", under whose values the runs
// of some benchmark must be kept apart, and notes each. The runs are pooled where a key is a date,
// changes with every run, or is turned down by accept.
func (r *reading) separatingKeys(benchmarks []*results.Benchmark, accept func(key string) bool) []string {
	keys := map[string]bool{}
	for _, b := range benchmarks {
		for key, values := range b.KeyValues() {
			if len(values) > 1 {
				keys[key] = keys[key] || key != "date" && len(values) < len(b.Runs)
			}
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(keys)), func(key string) bool {
		if keys[key] && accept(key) {
			r.notef("runs of one benchmark differ in %q, and are taken value by value", key)
			return false
		}
		r.notef("runs of one benchmark differ in %q, and are pooled; choose some with --filter %[1]s:VALUE", key)
		return true
	})
}

// splitMatch compares runs value by value under the keys of which both sides share a value.
func (c *Comparison) splitMatch(m match) []match {
	if !completed(m.before) || !completed(m.after) {
		return []match{m}
	}
	keys := c.separatingKeys([]*results.Benchmark{m.before, m.after}, func(key string) bool {
		return len(lists.Common(m.before.KeyValues()[key], m.after.KeyValues()[key])) > 0
	})
	if len(keys) == 0 {
		return []match{m}
	}
	olds, news := m.before.Split(keys), m.after.Split(keys)
	labels := slices.AppendSeq(slices.Collect(maps.Keys(olds)), maps.Keys(news))
	return lists.Each(slices.Compact(slices.Sorted(slices.Values(labels))), func(label string) match {
		return match{olds[label], news[label], strings.TrimSpace(m.setting + " " + label), ""}
	})
}

// readApart reads a file, and returns it with the values of the separating keys added to the
// versions of its runs, which keeps those apart in a ranking.
func (r *Ranking) readApart(file *results.File) *results.File {
	r.read(file)
	keys := r.separatingKeys(file.Benchmarks, func(string) bool { return true })
	if len(keys) == 0 {
		return file
	}
	split := *file
	split.Benchmarks = nil
	for _, b := range file.Benchmarks {
		parts := b.Split(keys)
		for _, label := range slices.Sorted(maps.Keys(parts)) {
			config := *parts[label].Config
			config.Version = strings.TrimSpace(config.Version + " " + label)
			parts[label].Config = &config
			split.Benchmarks = append(split.Benchmarks, parts[label])
		}
	}
	return &split
}
