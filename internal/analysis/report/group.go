package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/analysis/benchtext"
)

// group sorts the benchmarks into cases, in order of first appearance.
func group(by string, files []*benchtext.File) ([]*Case, error) {
	var cases []*Case
	index := map[string]*Case{}
	setting := settings(files)
	keyFound := by == ""
	for _, file := range files {
		for _, b := range file.Benchmarks {
			name := benchtext.ParseName(b.Name)
			at := implPart(name, cmp.Or(by, "impl"))
			keyFound = keyFound || name.Parts[at].Key == by
			c := newCase(slices.Delete(slices.Clone(name.Parts), at, at+1), setting(b))
			if at > 0 {
				c.family = name.Parts[0].Value
			}
			if index[c.Name] == nil {
				index[c.Name] = c
				cases = append(cases, c)
			}
			c = index[c.Name]
			c.Entries = append(c.Entries, newEntry(name.Parts[at].Value, file.Name, b))
		}
	}
	if !keyFound {
		return nil, fmt.Errorf("no benchmark has /%s= in its name", by)
	}
	labelByFile(cases)
	return cases, nil
}

// implPart returns the index of the part that names the implementation.
func implPart(name benchtext.Name, key string) int {
	if i := slices.IndexFunc(name.Parts, func(p benchtext.Part) bool { return p.Key == key }); i >= 0 {
		return i
	}
	for i, part := range slices.Backward(name.Parts) {
		if _, isSize := part.Size(); !isSize && part.Value != "0" {
			return i
		}
	}
	return 0
}

func newCase(parts []benchtext.Part, setting string) *Case {
	c := &Case{Name: title(parts, setting), Keys: map[string]string{}, parts: parts, setting: setting}
	for _, part := range parts {
		if part.Key != "" {
			c.Keys[part.Key] = part.Value
		}
	}
	return c
}

func title(parts []benchtext.Part, setting string) string {
	name := cmp.Or(benchtext.Name{Parts: parts}.Path(), "Benchmarks")
	if setting != "" {
		name += " (" + setting + ")"
	}
	return name
}

// settings returns a function that describes what a benchmark ran on, leaving
// out what all have in common. Times from different settings are never ranked
// together.
func settings(files []*benchtext.File) func(*benchtext.Benchmark) string {
	machine := func(b *benchtext.Benchmark) string { return b.Machine }
	procs := func(b *benchtext.Benchmark) string {
		return "GOMAXPROCS=" + cmp.Or(strings.TrimPrefix(benchtext.ParseName(b.Name).Procs, "-"), "1")
	}
	var all []*benchtext.Benchmark
	for _, file := range files {
		all = append(all, file.Benchmarks...)
	}
	var varying []func(*benchtext.Benchmark) string
	for _, aspect := range []func(*benchtext.Benchmark) string{machine, procs} {
		values := map[string]bool{}
		for _, b := range all {
			values[aspect(b)] = true
		}
		delete(values, "") // text without a header may join any other
		if len(values) > 1 {
			varying = append(varying, aspect)
		}
	}
	// A user's own package joins the built-in cases, so packages count only
	// where one file has the same name in two of them.
	if slices.ContainsFunc(files, (*benchtext.File).RepeatsNames) {
		varying = append(varying, func(b *benchtext.Benchmark) string { return b.Package })
	}
	return func(b *benchtext.Benchmark) string {
		var words []string
		for _, aspect := range varying {
			if word := aspect(b); word != "" {
				words = append(words, word)
			}
		}
		return strings.Join(words, ", ")
	}
}

// labelByFile adds the file to the name of each implementation that several
// files measured in one case. Pooling them would blur an old and a new version.
func labelByFile(cases []*Case) {
	repeated := map[string]bool{}
	for _, c := range cases {
		for _, e := range c.Entries {
			repeated[e.Impl] = repeated[e.Impl] || c.Entry(e.Impl) != e
		}
	}
	for _, c := range cases {
		for _, e := range c.Entries {
			if repeated[e.Impl] {
				e.Impl += " (" + e.File + ")"
			}
		}
	}
}

// implsOf returns the implementations of any of the cases, sorted by name.
func implsOf(cases []*Case) []string {
	var impls []string
	for _, c := range cases {
		for _, e := range c.Entries {
			impls = append(impls, e.Impl)
		}
	}
	slices.Sort(impls)
	return slices.Compact(impls)
}

// partition groups items by key, keeping the order of first appearance.
func partition[T any](items []T, key func(T) string) [][]T {
	var groups [][]T
	index := map[string]int{}
	for _, item := range items {
		i, seen := index[key(item)]
		if !seen {
			i = len(groups)
			index[key(item)] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}
