package compare

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// group sorts the benchmarks into cases, in order of first appearance.
func group(by, unit string, files []*results.File) ([]*Case, error) {
	var cases []*Case
	index := map[string]*Case{}
	setting := settings(files)
	keyFound := by == "" || by == ByNone || by == ByFullName
	for _, file := range files {
		severalPackages := len(lists.Partition(file.Benchmarks, packageOf)) > 1
		for _, b := range file.Benchmarks {
			var parts []results.Part
			impl, at := results.Part{Value: b.Path()}, 0
			if by != ByNone {
				parts = b.Parts()
				if _, below, _ := strings.Cut(b.Path(), "/"); by == ByFullName && below != "" {
					parts = []results.Part{parts[0], {Value: below}}
				}
				at = implPart(parts, cmp.Or(by, "impl"))
				impl, keyFound = parts[at], keyFound || parts[at].Key == by
				parts = slices.Delete(parts, at, at+1)
			}
			where := setting(b, severalPackages && at == 0) // functions of two packages are no rivals
			c := index[title(parts, where)]
			if c == nil {
				c = newCase(parts, where)
				if c.Unranked = by == ByNone; at > 0 {
					c.Family = parts[0].Value
				}
				index[c.Name] = c
				cases = append(cases, c)
			}
			e := newEntry(implName(impl), unit, file, b)
			e.part = impl
			c.Entries = append(c.Entries, e)
		}
	}
	if !keyFound && len(cases) > 0 {
		return nil, fmt.Errorf("no benchmark has /%s= in its name", by)
	}
	labelByKey(cases)
	labelByFile(cases)
	return cases, nil
}

// implPart returns the index of the part that names the implementation.
func implPart(parts []results.Part, key string) int {
	if key == ByFullName {
		return len(parts) - 1
	}
	if i := slices.IndexFunc(parts, func(p results.Part) bool { return p.Key == key }); i >= 0 {
		return i
	}
	for i, part := range slices.Backward(parts) {
		if _, isSize := part.Size(); !isSize && part.Value != "0" {
			return i
		}
	}
	return 0
}

// implName undoes the percent-encoding that lets the value of impl= hold a space
// or a slash. Any other value stays as it is.
func implName(part results.Part) string {
	if name, err := url.PathUnescape(part.Value); err == nil && part.Key == "impl" {
		return name
	}
	return part.Value
}

func newCase(parts []results.Part, setting string) *Case {
	c := &Case{Name: title(parts, setting), Keys: map[string]string{}, Parts: parts, Setting: setting}
	for _, part := range parts {
		if part.Key != "" {
			c.Keys[part.Key] = part.Value
		}
	}
	return c
}

func title(parts []results.Part, setting string) string {
	name := cmp.Or(strings.Join(lists.Each(parts, results.Part.String), "/"), "Benchmarks")
	if setting != "" {
		name += " (" + setting + ")"
	}
	return name
}

// settings returns a function that describes what a benchmark ran on, leaving
// out what all have in common. Times from different settings are never ranked
// together.
func settings(files []*results.File) func(b *results.Benchmark, withPackage bool) string {
	all := benchmarksOf(files)
	// Text without a header may join any other, so only the values that are known count.
	machinesCount := len(lists.Distinct(all, func(b *results.Benchmark) string { return b.Machine })) > 1
	procsCount := len(lists.Distinct(all, procsOf)) > 1
	// A user's own package joins the built-in cases, and an old file's commit a
	// new one's, so these count only where one file has a name under two of them.
	versionOf := func(b *results.Benchmark) string { return b.Version }
	versionsCount := slices.ContainsFunc(files, func(f *results.File) bool { return f.Varies(versionOf) })
	packagesCount := slices.ContainsFunc(files, func(f *results.File) bool { return f.Varies(packageOf) })
	return func(b *results.Benchmark, withPackage bool) string {
		var words []string
		add := func(counts bool, word string) {
			if counts && word != "" {
				words = append(words, word)
			}
		}
		add(machinesCount, b.Machine)
		add(procsCount && b.Procs > 0, "GOMAXPROCS="+strconv.Itoa(b.Procs))
		add(versionsCount, b.Version)
		add(packagesCount || withPackage, b.Package)
		return strings.Join(words, ", ")
	}
}

// labelByKey shows the keys of rivals that have different ones, as in "min=1" and "max=1".
func labelByKey(cases []*Case) {
	for _, c := range cases {
		if keys := lists.Distinct(c.Entries, func(e *Entry) string { return e.part.Key }); len(keys) > 1 {
			for _, e := range c.Entries {
				e.Impl = e.part.String()
			}
		}
	}
}

// labelByFile adds the file to the name of each implementation that several
// files measured in one case. Pooling them would blur an old and a new version.
// It then indexes each case by those names.
func labelByFile(cases []*Case) {
	repeated := map[string]bool{}
	for _, c := range cases {
		seen := map[string]bool{}
		for _, e := range c.Entries {
			repeated[e.Impl] = repeated[e.Impl] || seen[e.Impl]
			seen[e.Impl] = true
		}
	}
	for _, c := range cases {
		c.byImpl = map[string]*Entry{}
		for _, e := range c.Entries {
			if repeated[e.Impl] {
				e.Impl += " (" + e.File + ")"
			}
			c.byImpl[e.Impl] = e
		}
	}
}

func entriesOf(cases []*Case) []*Entry {
	return lists.Flat(cases, func(c *Case) []*Entry { return c.Entries })
}

// implsOf returns the implementations of any of the cases, sorted by name.
func implsOf(cases []*Case) []string {
	return lists.Distinct(entriesOf(cases), func(e *Entry) string { return e.Impl })
}
