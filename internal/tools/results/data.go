package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
)

const rawDir = "bench/results"

// data is all the raw text.
type data struct {
	// suite is the run of package bench, and benchmarks has its results and those of all other files but the races.
	suite      rawFile
	benchmarks []*results.Benchmark
	// races holds the races against the peer, newest first.
	races []rawFile
}

// A rawFile is one run. Times are compared only within one.
type rawFile struct {
	*results.File
	text []byte
}

func load(root fs.FS) (*data, error) {
	suite, err := readRaw(root, rawDir+"/full.txt")
	if err != nil {
		return nil, err
	}
	d := &data{suite: suite}
	runs, _ := fs.Glob(root, rawDir+"/*.txt") // The patterns are well formed.
	trials, _ := fs.Glob(root, rawDir+"/trials/*.txt")
	for _, name := range append(runs, trials...) {
		file, err := readRaw(root, name)
		if err != nil {
			return nil, err
		}
		if strings.HasPrefix(path.Base(name), "peer-") {
			d.races = append(d.races, file)
		} else {
			d.benchmarks = append(d.benchmarks, file.Benchmarks...)
		}
	}
	slices.SortStableFunc(d.races, func(a, b rawFile) int { return cmp.Compare(b.header("date"), a.header("date")) })
	return d, nil
}

// readRaw refuses a file that has unusable lines, or a solver that went wrong.
func readRaw(root fs.FS, name string) (rawFile, error) {
	text, err := fs.ReadFile(root, name)
	if err != nil {
		return rawFile{}, err
	}
	file, err := results.Read(bytes.NewReader(text), name)
	if err != nil {
		return rawFile{}, err
	}
	if len(file.Notes) > 0 {
		return rawFile{}, errors.New(file.Notes[0])
	}
	for _, b := range file.Benchmarks {
		if b.Failure != "" && !b.Failure.Declined() {
			return rawFile{}, fmt.Errorf("%s: %s: %s", name, b.Name, b.Failure)
		}
	}
	return rawFile{file, text}, nil
}

// header returns the value of the file's first "key: value" line.
func (f rawFile) header(key string) string {
	if match := regexp.MustCompile(`(?m)^` + key + `: (.*)$`).FindSubmatch(f.text); match != nil {
		return strings.TrimSpace(string(match[1]))
	}
	return ""
}

// find returns the result of that name, or nil.
func find(benchmarks []*results.Benchmark, name string) *results.Benchmark {
	if i := slices.IndexFunc(benchmarks, func(b *results.Benchmark) bool { return b.Path() == name }); i >= 0 {
		return benchmarks[i]
	}
	return nil
}

func (d *data) find(name string) *results.Benchmark { return find(d.benchmarks, name) }

// machines says where and when each file was measured.
func (d *data) machines() render.Table {
	t := newTable(render.Left, "Raw text", "cpu", "go", "commit", "date", "rounds")
	for _, f := range append([]rawFile{d.suite}, d.races...) {
		rounds := 0
		for _, b := range f.Benchmarks {
			rounds = max(rounds, len(b.Times()))
		}
		t.Add(path.Base(f.Name), f.header("cpu"), f.header("go"), f.header("commit"), f.header("date"),
			strconv.Itoa(rounds))
	}
	return t
}
