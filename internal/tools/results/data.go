package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/report"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// data is all the raw text, ranked.
type data struct {
	files  []rawFile
	cases  []*report.Case
	order  map[string]int // of each implementation's first appearance
	sweeps map[string]report.Sweep
	trials []trial
}

type rawFile struct {
	name   string
	text   []byte
	rounds int
}

func load(root fs.FS) (*data, error) {
	names, _ := fs.Glob(root, rawDir+"/*.txt") // the pattern is well formed
	if len(names) == 0 {
		return nil, fmt.Errorf("no raw text: run scripts/bench.sh --full -o %s/full.txt", rawDir)
	}
	d := &data{order: map[string]int{}, sweeps: map[string]report.Sweep{}}
	for _, name := range names {
		text, err := fs.ReadFile(root, name)
		if err != nil {
			return nil, err
		}
		if err := d.add(name, text); err != nil {
			return nil, err
		}
	}
	var err error
	d.trials, err = loadTrials(root)
	return d, err
}

func (d *data) add(name string, text []byte) error {
	file, err := results.Read(bytes.NewReader(text), name)
	if err != nil {
		return err
	}
	if len(file.Notes) > 0 {
		return errors.New(file.Notes[0])
	}
	r, err := report.New(report.Options{By: "impl"}, file)
	if err != nil {
		return err
	}
	rounds := 0
	for _, b := range file.Benchmarks {
		rounds = max(rounds, len(b.Times()))
		if impl := results.ParseName(b.Name).Get("impl"); d.order[impl] == 0 {
			d.order[impl] = len(d.order) + 1
		}
	}
	for _, c := range r.Cases {
		if earlier := d.find(c.Name); earlier != nil {
			return fmt.Errorf("%s is in both %s and %s: keep one run", c.Name, earlier.Entries[0].File, name)
		}
		d.cases = append(d.cases, c)
	}
	for _, sweep := range r.Sweeps {
		d.sweeps[sweep.Name] = sweep
	}
	d.files = append(d.files, rawFile{path.Base(name), text, rounds})
	return nil
}

// header returns the value of the file's first "key: value" line.
func (f rawFile) header(key string) string {
	if match := regexp.MustCompile(`(?m)^` + key + `: (.*)$`).FindSubmatch(f.text); match != nil {
		return strings.TrimSpace(string(match[1]))
	}
	return ""
}

func (d *data) find(name string) *report.Case {
	if i := slices.IndexFunc(d.cases, func(c *report.Case) bool { return c.Name == name }); i >= 0 {
		return d.cases[i]
	}
	return nil
}

// entry returns one result, or nil.
func (d *data) entry(caseName, impl string) *report.Entry {
	if c := d.find(caseName); c != nil {
		return c.Entry(impl)
	}
	return nil
}

// matching returns the cases whose names match a pattern of path.Match.
func (d *data) matching(patterns ...string) []*report.Case {
	var cases []*report.Case
	for _, pattern := range patterns {
		for _, c := range d.cases {
			if ok, _ := path.Match(pattern, c.Name); ok { // the patterns are well formed
				cases = append(cases, c)
			}
		}
	}
	return cases
}

// impls returns the implementations of the cases, in the order they first ran.
func (d *data) impls(cases []*report.Case) []string {
	var impls []string
	for _, c := range cases {
		for _, e := range c.Entries {
			impls = append(impls, e.Impl)
		}
	}
	slices.SortFunc(impls, func(a, b string) int { return d.order[a] - d.order[b] })
	return slices.Compact(impls)
}

func size(c *report.Case, key string) float64 {
	n, _ := results.Part{Value: c.Keys[key]}.Size()
	return n
}

// workload names a case for people, as in "puzzle, 10k dots".
func workload(c *report.Case) string {
	name := c.Keys["shape"] + c.Keys["form"] + c.Keys["workload"]
	for _, key := range []string{"dots", "steps"} {
		if n := size(c, key); n > 0 {
			name += ", " + render.Count(n) + " " + key
		}
	}
	if control := controlOf(c); control != "" {
		name += ", " + control
	}
	return name
}

// sibling returns the name of the same case in another benchmark of its puzzle.
func sibling(c *report.Case, suffix string) string {
	_, keys, _ := strings.Cut(c.Name, "/")
	if strings.HasPrefix(c.Name, "Fold") {
		return "Fold" + suffix + "/" + keys
	}
	return "Hex" + suffix + "/" + keys
}
