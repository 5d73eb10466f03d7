package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"

	"github.com/foldhex/foldhex/internal/perf/render"
)

// notMeasured stands in for a table or plot that has no raw text.
const notMeasured = "Not measured.\n"

// pages are the files that hold generated blocks.
var pages = []string{"RESULTS.md", "README.md"}

var (
	opening = regexp.MustCompile(`<!-- (?:table|plot):`)
	block   = regexp.MustCompile(`(?s)(<!-- (table|plot): (\S+) -->).*?<!-- end -->`)
)

var tables = map[string]func(*data) render.Table{
	"headline":   (*data).headline,
	"peer":       (*data).peer,
	"fold-steps": func(d *data) render.Table { return d.steps(foldSteps, "FoldTechnique", "dots", 1e3, 1e6) },
	"hex-steps":  func(d *data) render.Table { return d.steps(hexSteps, "HexTechnique", "steps", 1e4, 1e7) },
	"density":    (*data).density,
	"shapes":     (*data).shapes,
	"memory":     (*data).memory,
	"ab-trials":  (*data).abTrials,
	"machines":   (*data).machines,
}

// generate returns the pages and their plot, by their paths.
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
			content, err := d.render(string(match[2]), string(match[3]), files)
			if err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", name, err))
			}
			return fmt.Appendf(nil, "%s\n%s<!-- end -->", match[1], content)
		})
	}
	return files, errors.Join(errs...)
}

// render returns a block's Markdown, and adds a plot's file to files.
func (d *data) render(kind, name string, files map[string][]byte) (string, error) {
	switch {
	case kind == "table" && tables[name] != nil:
		if t := tables[name](d); len(t.Rows) > 0 {
			return t.Markdown(), nil
		}
		return notMeasured, nil
	case kind == "plot" && name == "area":
		area, err := d.areaSweeps()
		if err != nil || area.Sweeps == nil {
			return notMeasured, err
		}
		var svg bytes.Buffer
		err = render.Plot(&svg, area)
		file := path.Join(rawDir, name+".svg")
		files[file] = svg.Bytes()
		return fmt.Sprintf("![Time of each implementation against the sheet's area](%s)\n", file), err
	}
	return "", fmt.Errorf("there is no %s %q", kind, name)
}
