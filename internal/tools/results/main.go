// Command results rewrites the tables and plots of RESULTS.md from the raw text
// in bench/results. scripts/results.sh runs it at the root of the repository.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"

	"github.com/foldhex/foldhex/internal/atomicfile"
	"github.com/foldhex/foldhex/internal/draw/chart"
)

const (
	pageName = "RESULTS.md"
	rawDir   = "bench/results"
	missing  = "Not measured.\n"
)

var (
	opening = regexp.MustCompile(`<!-- (?:table|plot):`)
	block   = regexp.MustCompile(`(?s)(<!-- (table|plot): (\S+) -->).*?<!-- end -->`)
)

// plots gives the sweeps that each plot draws.
var plots = map[string][]string{
	"scaling": {foldScaling, hexScaling},
	"area":    {"FoldArea/dots=1000/area=*", "FoldArea/dots=100000/area=*"},
}

func main() {
	if err := update("."); err != nil {
		fmt.Fprintln(os.Stderr, "results:", err)
		os.Exit(1)
	}
}

// update writes nothing unless every block could be made.
func update(root string) error {
	files, err := generate(os.DirFS(root))
	if err != nil {
		return err
	}
	var errs []error
	for name, content := range files {
		errs = append(errs, atomicfile.Write(filepath.Join(root, name), func(w io.Writer) error {
			_, err := w.Write(content)
			return err
		}))
	}
	return errors.Join(errs...)
}

// generate returns the page and its plots, by their paths.
func generate(root fs.FS) (map[string][]byte, error) {
	d, err := load(root)
	if err != nil {
		return nil, err
	}
	page, err := fs.ReadFile(root, pageName)
	if err != nil {
		return nil, err
	}
	if len(opening.FindAll(page, -1)) != len(block.FindAll(page, -1)) {
		return nil, errors.New(pageName + ": a marker is malformed or has no <!-- end -->")
	}
	files := map[string][]byte{}
	var errs []error
	files[pageName] = block.ReplaceAllFunc(page, func(old []byte) []byte {
		match := block.FindSubmatch(old)
		content, err := d.render(string(match[2]), string(match[3]), files)
		errs = append(errs, err)
		return fmt.Appendf(nil, "%s\n\n%s\n<!-- end -->", match[1], content)
	})
	return files, errors.Join(errs...)
}

// render returns a block's Markdown, and adds a plot's file to files.
func (d *data) render(kind, name string, files map[string][]byte) (string, error) {
	if build := tables[name]; kind == "table" && build != nil {
		if t := build(d); len(t.Rows) > 0 {
			return t.Markdown(), nil
		}
		return missing, nil
	}
	if kind != "plot" || plots[name] == nil {
		return "", fmt.Errorf("%s: there is no %s %q", pageName, kind, name)
	}
	var panels []chart.Panel
	for _, title := range plots[name] {
		if sweep, ok := d.sweeps[title]; ok {
			panels = append(panels, sweep.Panel())
		}
	}
	if panels == nil {
		return missing, nil
	}
	var svg bytes.Buffer
	err := chart.Write(&svg, panels)
	file := path.Join(rawDir, name+".svg")
	files[file] = svg.Bytes()
	return fmt.Sprintf("![Time of each implementation: %s](%s)\n", name, file), err
}
