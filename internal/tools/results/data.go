package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
)

const rawDir = "bench/results"

// data is what the pages are made from. Each file is one run, and times are compared only within one.
type data struct {
	root       fs.FS                    // the repository
	files      map[string]*results.File // by their base names
	benchmarks []*results.Benchmark     // of all the files
}

// These files hold the run of package bench, and the race against the peer.
const suiteFile, peerFile = "full.txt", "peer.txt"

func load(root fs.FS) (*data, error) {
	d := &data{root: root, files: map[string]*results.File{}}
	runs, _ := fs.Glob(root, rawDir+"/*.txt") // The patterns are well formed.
	trials, _ := fs.Glob(root, rawDir+"/trials/*.txt")
	for _, name := range append(runs, trials...) {
		file, err := readRaw(root, name)
		if err != nil {
			return nil, err
		}
		d.files[path.Base(name)] = file
		d.benchmarks = append(d.benchmarks, file.Benchmarks...)
	}
	if d.files[suiteFile] == nil || d.files[peerFile] == nil {
		return nil, fmt.Errorf("%s must hold %s and %s", rawDir, suiteFile, peerFile)
	}
	return d, nil
}

// readRaw refuses a file that has unusable lines, or a solver that went wrong.
func readRaw(root fs.FS, name string) (*results.File, error) {
	text, err := fs.ReadFile(root, name)
	if err != nil {
		return nil, err
	}
	file, err := results.Read(bytes.NewReader(text), name)
	if err != nil {
		return nil, err
	}
	if len(file.Notes) > 0 {
		return nil, errors.New(file.Notes[0])
	}
	for _, b := range file.Benchmarks {
		if b.Failure != "" && !b.Failure.Declined() {
			return nil, fmt.Errorf("%s: %s: %s", name, b.Name, b.Failure)
		}
	}
	return file, nil
}

// header returns what the file's "key: value" lines say.
func header(f *results.File, key string) string {
	values := lists.Flat(f.Benchmarks, func(b *results.Benchmark) []string { return b.KeyValues()[key] })
	return strings.Join(lists.Unique(values), ", ")
}

// find returns the result of that name, or nil.
func (d *data) find(name string) *results.Benchmark {
	if i := slices.IndexFunc(d.benchmarks, func(b *results.Benchmark) bool { return b.Path() == name }); i >= 0 {
		return d.benchmarks[i]
	}
	return nil
}

// machines says where and when each file was measured.
func (d *data) machines() string {
	t := newTable(render.Left, "Raw text", "cpu", "go", "commit", "date", "rounds")
	for _, name := range []string{suiteFile, peerFile} {
		f := d.files[name]
		rounds := slices.Max(lists.Each(f.Benchmarks, func(b *results.Benchmark) int { return len(b.Times()) }))
		t.Add(name, header(f, "cpu"), header(f, "go"), header(f, "commit"), header(f, "date"), strconv.Itoa(rounds))
	}
	return markdown(t)
}
