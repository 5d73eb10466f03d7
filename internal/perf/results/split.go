package results

import (
	"slices"
	"strings"
)

// KeyValues returns the values that each configuration key has among b's runs, sorted.
// The package and the old marker of rounds are left out.
func (b *Benchmark) KeyValues() map[string][]string {
	all := map[string][]string{}
	for i, run := range b.Runs {
		if i > 0 && run.Config == b.Runs[i-1].Config {
			continue
		}
		for key, value := range run.Config.values {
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
	partFor := func(config *Config) *Benchmark {
		var words []string
		for _, key := range keys {
			words = append(words, key+"="+config.Get(key))
		}
		label := strings.Join(words, " ")
		if parts[label] == nil {
			parts[label] = &Benchmark{Name: b.Name, Procs: b.Procs, Package: b.Package, Failure: b.Failure}
			parts[label].Config = config
		}
		return parts[label]
	}
	for _, run := range b.Runs {
		partFor(run.Config).Add(run)
	}
	if len(parts) == 0 {
		partFor(b.Config)
	}
	return parts
}
