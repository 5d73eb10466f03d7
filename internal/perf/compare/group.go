package compare

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// group sorts the benchmarks into cases, in order of first appearance.
func (r *Ranking) group(by string, files []*results.File) {
	index := map[string]*Case{}
	setting := settings(files)
	for _, file := range files {
		severalPackages := len(lists.Partition(file.Benchmarks, packageOf)) > 1
		for _, b := range file.Benchmarks {
			parts, at := splitName(b, by)
			e := newEntry(parts[at], r.Unit, file, b)
			parts = slices.Delete(parts, at, at+1)
			where := setting(b, severalPackages && at == 0) // Functions of two packages are no rivals.
			c := index[title(parts, where)]
			if c == nil {
				c = newCase(parts, where)
				c.Unranked = by == ByNone
				if at > 0 {
					c.Family = parts[0].Value
				}
				index[c.Name] = c
				r.Cases = append(r.Cases, c)
			}
			c.Entries = append(c.Entries, e)
		}
	}
	tellApart(r.Cases)
}

// splitName returns the parts of b's name, and the index of the one that names the implementation.
func splitName(b *results.Benchmark, by string) (parts []results.Part, at int) {
	parts = b.Parts()
	switch _, below, _ := strings.Cut(b.Path(), "/"); {
	case by == ByNone:
		return []results.Part{{Value: b.Path()}}, 0
	case by == ByFullName && below != "":
		return []results.Part{parts[0], {Value: below}}, 1
	case by == ByFullName:
		return parts, len(parts) - 1
	}
	if i := slices.IndexFunc(parts, func(p results.Part) bool { return p.Key == cmp.Or(by, "impl") }); i >= 0 {
		return parts, i
	}
	for i, part := range slices.Backward(parts) {
		if _, isSize := part.Size(); !isSize && part.Value != "0" {
			return parts, i
		}
	}
	return parts, 0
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

// tellApart gives rivals different names, and indexes each case by them. Rivals under different keys
// show those, as in "min=1" and "max=1". An implementation that several files measured in one case
// shows its file in every case: pooling them would blur an old and a new version.
func tellApart(cases []*Case) {
	repeated := map[string]bool{}
	for _, c := range cases {
		keys := lists.Distinct(c.Entries, func(e *Entry) string { return e.part.Key })
		seen := map[string]bool{}
		for _, e := range c.Entries {
			if len(keys) > 1 {
				e.Impl = e.part.String()
			}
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

// EntriesOf returns the entries of all of some cases.
func EntriesOf(cases []*Case) []*Entry {
	return lists.Flat(cases, func(c *Case) []*Entry { return c.Entries })
}

// implsOf returns the implementations of any of the cases, sorted by name.
func implsOf(cases []*Case) []string {
	return lists.Distinct(EntriesOf(cases), func(e *Entry) string { return e.Impl })
}
