package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// pages are the files that hold generated blocks.
var pages = []string{"RESULTS.md", "README.md", "docs/ladder.md"}

var (
	opening = regexp.MustCompile(`<!-- \w+:`)
	block   = regexp.MustCompile(`(?s)<!-- (\w+: \S+) -->.*?<!-- end -->`)
)

// blocks holds what writes the Markdown for each marker, apart from the ladder's steps.
var blocks = map[string]func(*data) string{
	"table: headline":  (*data).headline,
	"table: peer":      (*data).peer,
	"table: large":     (*data).large,
	"table: hardware":  (*data).hardware,
	"table: density":   (*data).density,
	"table: shapes":    (*data).shapes,
	"table: memory":    (*data).memory,
	"table: ab-trials": (*data).abTrials,
	"table: machines":  (*data).machines,
	"list: tricks":     (*data).tricks,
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
			marker := string(block.FindSubmatch(old)[1])
			content, err := d.render(marker)
			if err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", name, err))
			}
			return fmt.Appendf(nil, "<!-- %s -->\n%s<!-- end -->", marker, content)
		})
	}
	for name, drawn := range pictures {
		errs = append(errs, d.draw(files, name, drawn))
	}
	return files, errors.Join(errs...)
}

// render returns a block's Markdown.
func (d *data) render(marker string) (string, error) {
	if write := blocks[marker]; write != nil {
		return write(d), nil
	}
	kind, name, _ := strings.Cut(marker, ": ")
	if _, ok := steps[name]; ok && kind == "step" {
		return d.step(name)
	}
	return "", fmt.Errorf("there is no %s %q", kind, name)
}

// draw adds a picture to files, unless none of its benchmarks was measured.
func (d *data) draw(files map[string][]byte, name string, drawn *regexp.Regexp) error {
	file := *d.files[suiteFile]
	file.Benchmarks = lists.Where(file.Benchmarks, func(b *results.Benchmark) bool { return drawn.MatchString(b.Name) })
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
