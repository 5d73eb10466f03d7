package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// notMeasured stands in for a block that has no raw text.
const notMeasured = "Not measured.\n"

// pages are the files that hold generated blocks.
var pages = []string{"RESULTS.md", "README.md", "docs/ladder.md"}

var (
	opening = regexp.MustCompile(`<!-- \w+:`)
	block   = regexp.MustCompile(`(?s)(<!-- (\w+): (\S+) -->).*?<!-- end -->`)
)

var tables = map[string]func(*data) render.Table{
	"headline":  (*data).headline,
	"peer":      (*data).peer,
	"large":     (*data).large,
	"hardware":  (*data).hardware,
	"density":   (*data).density,
	"shapes":    (*data).shapes,
	"memory":    (*data).memory,
	"ab-trials": (*data).abTrials,
	"machines":  (*data).machines,
}

// pictures holds, for each picture, the names of the benchmarks that it draws.
var pictures = map[string]*regexp.Regexp{
	"docs/images/ladder.svg": regexp.MustCompile(`^(Fold/shape=puzzle/dots=1000|Hex/shape=puzzle/steps=10000)/`),
	rawDir + "/area.svg":     regexp.MustCompile(`^FoldArea/dots=(1000|100000)/`),
}

// generate returns the pages and the pictures, by their paths.
func generate(root fs.FS) (map[string][]byte, error) {
	d, err := load(root)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	var errs []error
	for _, name := range pages {
		page, err := fs.ReadFile(root, name)
		if err != nil {
			return nil, err
		}
		// A block without its end would swallow the prose up to the next block's.
		if len(opening.FindAll(page, -1)) != len(block.FindAll(page, -1)) {
			return nil, errors.New(name + ": a marker is malformed or has no <!-- end -->")
		}
		files[name] = block.ReplaceAllFunc(page, func(old []byte) []byte {
			match := block.FindSubmatch(old)
			content, err := d.render(root, string(match[2]), string(match[3]))
			if err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", name, err))
			}
			return fmt.Appendf(nil, "%s\n%s<!-- end -->", match[1], content)
		})
	}
	for name, drawn := range pictures {
		errs = append(errs, d.draw(files, name, drawn))
	}
	return files, errors.Join(errs...)
}

// render returns a block's Markdown.
func (d *data) render(root fs.FS, kind, name string) (string, error) {
	switch {
	case kind == "table" && tables[name] != nil:
		t := tables[name](d)
		if len(t.Rows) == 0 {
			return notMeasured, nil
		}
		if name == "headline" || name == "peer" {
			return t.Markdown() + d.olderColumns(), nil
		}
		return t.Markdown(), nil
	case kind == "step" && steps[name] != step{}:
		return d.step(root, name)
	case kind == "list" && name == "tricks":
		return d.tricks(), nil
	}
	return "", fmt.Errorf("there is no %s %q", kind, name)
}

// draw adds a picture to files, unless none of its benchmarks was measured.
func (d *data) draw(files map[string][]byte, name string, drawn *regexp.Regexp) error {
	file := *d.suite.File
	file.Benchmarks = slices.DeleteFunc(slices.Clone(file.Benchmarks), func(b *results.Benchmark) bool {
		return !drawn.MatchString(b.Name)
	})
	if len(file.Benchmarks) == 0 {
		return nil
	}
	ranking, err := compare.Rank(compare.RankOptions{By: "impl"}, &file)
	if err != nil {
		return err
	}
	var svg bytes.Buffer
	err = render.Plot(&svg, ranking)
	files[name] = svg.Bytes()
	return err
}
