package results

import (
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchproc"
)

// A filter applies a benchproc filter. Without one it keeps everything.
type filter struct {
	query  *benchproc.Filter
	config *Config         // what probe was built from
	probe  benchfmt.Result // carries the configuration to query
}

// keep removes the values that do not match, and reports whether any is left.
func (f *filter) keep(result *benchfmt.Result, config *Config) bool {
	if f.query == nil {
		return true
	}
	if f.config != config {
		f.config, f.probe = config, benchfmt.Result{}
		for key, value := range config.values {
			f.probe.SetConfig(key, value)
		}
	}
	f.probe.Name, f.probe.Values = result.Name, result.Values
	kept, _ := f.query.Apply(&f.probe) // its error is always nil
	result.Values = f.probe.Values
	return kept
}

// Matches reports whether a filter, which may be nil, keeps b's results in a normalised unit.
func (b *Benchmark) Matches(query *benchproc.Filter, unit string) bool {
	if query == nil {
		return true
	}
	printed := strings.NewReplacer("sec", "ns", "B/s", "MB/s").Replace(unit)
	result := benchfmt.Result{Name: benchfmt.Name(b.Name), Values: []benchfmt.Value{{Unit: unit, OrigUnit: printed}}}
	return (&filter{query: query}).keep(&result, b.with(map[string]string{"pkg": b.Package}))
}

// covers reports whether the filter would keep some result of b, if b were in
// pkg. A failed run has no units, so it is tried with every unit in question.
func (f *filter) covers(b *Benchmark, pkg string, units []string) bool {
	if f.query == nil {
		return true
	}
	result := benchfmt.Result{Name: benchfmt.Name(b.Name)}
	for _, unit := range append([]string{timeUnit, "MB/s", "B/op", "allocs/op"}, units...) {
		result.Values = append(result.Values, benchfmt.Value{Unit: NormalUnit(unit), OrigUnit: unit})
	}
	return f.keep(&result, b.with(map[string]string{"pkg": pkg}))
}
