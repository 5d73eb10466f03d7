package results

import (
	"slices"

	"github.com/foldhex/foldhex/internal/perf/lists"
)

// KeyValues returns the values that each configuration key has among b's runs, sorted.
// The package and the old marker of rounds are left out.
func (b *Benchmark) KeyValues() map[string][]string {
	all := map[string][]string{}
	for _, config := range slices.Compact(lists.Each(b.Runs, func(run Run) *Config { return run.Config })) {
		for key, value := range config.values {
			if value != "" && key != "pkg" && key != PairingKey {
				all[key] = append(all[key], value)
			}
		}
	}
	for key, values := range all {
		all[key] = slices.Compact(slices.Sorted(slices.Values(values)))
	}
	return all
}

// Split divides b's runs by their values of some keys. Each part has a label such as "codec=a".
func (b *Benchmark) Split(keys []string) map[string]*Benchmark {
	parts := map[string]*Benchmark{}
	for _, runs := range lists.Partition(b.Runs, func(run Run) string { return run.Config.label(keys) }) {
		parts[runs[0].Config.label(keys)] = b.withRuns(runs)
	}
	if len(parts) == 0 {
		parts[b.label(keys)] = b.withRuns(nil)
	}
	return parts
}
