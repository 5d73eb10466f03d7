package results

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/lists"
)

// A Config is the "key: value" lines in force at some place in a file. It never
// changes, so benchmarks can share one.
type Config struct {
	Machine string // processor, system and architecture, as far as the file gives them
	Version string // the versionKeys that are set, as in "commit=1a2b go=go1.26"

	values map[string]string
}

// Runs are kept apart when they differ in package, machine or version. Any
// other key may be a date or a benchmark's own output; see KeyValues.
var (
	machineKeys = []string{"cpu", "goos", "goarch"}
	versionKeys = []string{"commit", "revision", "branch", "note", "go", "goversion", "go-version", "toolchain"}
	settingKeys = slices.Concat([]string{"pkg"}, machineKeys, versionKeys)
)

// maxKeys bounds the cost of output that only looks like configuration.
const maxKeys = 64

// Get returns the value of a key, or "".
func (c *Config) Get(key string) string { return c.values[key] }

// GoVersion returns the Go version, if the text gives one.
func (c *Config) GoVersion() string {
	return cmp.Or(c.Get("go"), c.Get("goversion"), c.Get("go-version"), c.Get("toolchain"))
}

// Platform returns the system and architecture, as in "linux/amd64".
func (c *Config) Platform() string { return strings.Trim(c.Get("goos")+"/"+c.Get("goarch"), "/") }

// with returns c with some keys changed, and c itself if that changes nothing.
func (c *Config) with(changes map[string]string) *Config {
	next := &Config{values: map[string]string{}}
	maps.Copy(next.values, c.values)
	for key, value := range changes {
		if c.Get(key) != value {
			set(next.values, key, value)
		}
	}
	if maps.Equal(next.values, c.values) {
		return c
	}
	next.Machine = strings.TrimSpace(next.Get("cpu") + " " + next.Platform())
	next.Version = next.label(lists.Where(versionKeys, func(key string) bool { return next.Get(key) != "" }))
	return next
}

// label gives some keys with their values, as in "codec=a level=9".
func (c *Config) label(keys []string) string {
	return strings.Join(lists.Each(keys, func(key string) string { return key + "=" + c.Get(key) }), " ")
}

// set gives a key a value, unless it is one key too many and keeps no runs apart.
func set(values map[string]string, key, value string) {
	_, known := values[key]
	if known || len(values) < maxKeys || key == PairingKey || slices.Contains(settingKeys, key) {
		values[key] = value
	}
}

func (c *Config) sameSetting(other *Config) bool {
	return c.Machine == other.Machine && c.Version == other.Version && c.Get("pkg") == other.Get("pkg")
}
