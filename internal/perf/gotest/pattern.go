package gotest

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/lists"
)

// prefix starts the name of every benchmark.
const prefix = "Benchmark"

// FunctionOf returns the benchmark function to which a name belongs. A function's name has no hyphen.
func FunctionOf(name string) string { return name[:strings.IndexAny(name+"/", "/-")] }

// exactly returns the -test.bench pattern for one benchmark and what is below it.
func exactly(path string) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(prefix+path), "/", "$/^") + "$"
}

// alternatives splits a pattern as the testing package does: at each "|", and then into the
// expressions for the parts of a name at each "/", unless they are within brackets or parentheses.
func alternatives(pattern string) (all [][]string) {
	var parts []string
	brackets, parentheses, start := 0, 0, 0
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case c == '[':
			brackets++
		case c == ']':
			brackets = max(0, brackets-1)
		case brackets > 0:
		case c == '(':
			parentheses++
		case c == ')':
			parentheses--
		case parentheses == 0 && (c == '/' || c == '|'):
			parts, start = append(parts, pattern[start:i]), i+1
			if c == '|' {
				all, parts = append(all, parts), nil
			}
		}
	}
	return append(all, append(parts, pattern[start:]))
}

// narrow returns what a pattern says about one benchmark function, or "" if that is nothing.
func narrow(pattern, function string) string {
	var kept []string
	for _, parts := range alternatives(pattern) {
		if matches, _ := regexp.MatchString(parts[0], prefix+function); matches && pattern != "" {
			kept = append(kept, strings.Join(append([]string{exactly(function)}, parts[1:]...), "/"))
		}
	}
	return strings.Join(kept, "|")
}

// Selected returns the names of those functions that -bench and -skip leave to run, at least in part.
func (t *Toolchain) Selected(declared []Declaration) (names []string) {
	for _, d := range declared {
		skipped := slices.ContainsFunc(alternatives(narrow(t.Skip, d.Name)), func(parts []string) bool {
			return slices.Equal(parts, []string{exactly(d.Name)})
		})
		selected := d.Name == unparsed || narrow(t.Bench, d.Name) != "" && !skipped
		if selected && !slices.Contains(names, d.Name) {
			names = append(names, d.Name)
		}
	}
	return names
}

// skipPattern matches some benchmarks of a function, and what the user skips. The testing package
// takes the first alternative that matches even in part, so parents come before children.
func (f *Function) skipPattern(benchmarks []*Benchmark) string {
	patterns := lists.Each(benchmarks, func(b *Benchmark) string { return exactly(b.Path) })
	patterns = append(patterns, narrow(f.binary.toolchain.Skip, f.Name))
	slices.Sort(patterns)
	return strings.TrimPrefix(strings.Join(slices.Compact(patterns), "|"), "|")
}

// Shape returns a name without the parts that can differ from one process to the
// next: addresses, and the random numbers in the paths of temporary files.
func Shape(name string) string {
	if strings.Contains(name, "0x") {
		name = regexp.MustCompile(`0x[0-9a-f]{6,}`).ReplaceAllString(name, "0x…")
	}
	if strings.Contains(name, os.TempDir()) {
		name = regexp.MustCompile(`\b(\D*)\d{6,}\b`).ReplaceAllString(name, "$1…")
	}
	return name
}
