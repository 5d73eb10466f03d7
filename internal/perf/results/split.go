package results

import (
	"maps"
	"slices"
	"strings"
)

// MixedKeys returns the configuration keys that have several values among b's runs, sorted.
func (b *Benchmark) MixedKeys() []string {
	if !slices.ContainsFunc(b.Runs, func(run Run) bool { return run.Config != b.Runs[0].Config }) {
		return nil
	}
	keys := map[string]bool{}
	for _, run := range b.Runs {
		for key := range run.Config.values {
			keys[key] = true
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(keys)), func(key string) bool {
		return key == "pkg" || key == PairingKey || len(b.KeyValues(key)) < 2
	})
}

// KeyValues returns the values that a configuration key has among b's runs, sorted.
func (b *Benchmark) KeyValues(key string) []string {
	values := map[string]bool{}
	for _, run := range b.Runs {
		values[run.Config.Get(key)] = true
	}
	delete(values, "")
	return slices.Sorted(maps.Keys(values))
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
			parts[label] = &Benchmark{Name: b.Name, Procs: b.Procs, Package: b.Package, Config: config, Failure: b.Failure}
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
