// Package experiment measures the benchmarks of Go packages so that neither the
// machine's drift nor the linker's luck decides the result.
//
// The unit of measuring is a slice: one process that runs one benchmark for a
// few milliseconds. To compare two builds, each round links both with their
// functions in a new random order, and runs pairs of slices back to back:
//
//	round 0: link, link;  old new  new old  new old  ...  one sample a side
//	round 1: link, link;  new old  old new  new old  ...  one sample a side
//
// The slices of a round share a layout, so they are not independent, and only
// rounds count as samples. Their number and length are fixed beforehand, and no
// result changes them. The outcome is Go benchmark text, which package gate judges.
package experiment

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/foldhex/foldhex/internal/measure/gobench"
)

// Options says what to measure, and for how long.
type Options struct {
	Patterns []string      // packages, as the go command takes them
	Bench    string        // a pattern of go test -bench
	Time     time.Duration // for each benchmark, all sides together; 0 gives one slice a round
	Rounds   int           // 0 chooses by the time
	Timeout  time.Duration // for a benchmark's set-up and first iteration

	MinSlice   time.Duration // the least time for a slice's iterations; 0 suits it to each benchmark
	Iterations int           // of every slice; 0 finds the number for each benchmark

	Config   [][2]string // keys and values to record in the text
	Note     func(text string)
	Progress func(done, total int64)
}

// A side is one build of the packages.
type side struct {
	name     string // empty where there is only one
	build    gobench.Build
	patterns []string
	root     string // of its copy of the checkout
}

// of names a benchmark or package on this side, for a message.
func (s side) of(name string) string {
	if s.name == "" {
		return name
	}
	return fmt.Sprintf("%s (%s side)", name, s.name)
}

type experiment struct {
	Options
	scratch  string
	sides    []side
	packages []*testPackage
	rounds   int
}

// A testPackage is one package, with an element for each side in its slices.
type testPackage struct {
	path       string
	binaries   []*gobench.Binary // nil on a side that lacks the package
	broken     []bool            // whether it failed to build or to start
	procs      int
	units      [][]string
	benchmarks []*benchmark
}

// Measure builds the packages once, in place, and runs their benchmarks in
// interleaved rounds. It reports whether none failed. If ctx ends, it returns the
// text of what was measured until then together with the error.
func Measure(ctx context.Context, o Options) (text []byte, passed bool, err error) {
	e, err := newExperiment(o)
	if err != nil {
		return nil, false, err
	}
	defer e.close()
	e.sides = []side{{build: gobench.Build{Dir: ".", Env: e.env()}, patterns: o.Patterns}}
	texts, err := e.run(ctx)
	if texts == nil {
		return nil, false, err
	}
	return texts[0], !e.anyFailed(), err
}

// Sources lists the files that [Measure] will build, so that no output replaces one.
// A pattern that is wrong is left for Measure to report.
func Sources(ctx context.Context, patterns []string) (files []string) {
	for _, pattern := range patterns {
		packages, _ := gobench.Build{Dir: "."}.Packages(ctx, pattern)
		for _, p := range packages {
			files = append(files, p.Sources...)
		}
	}
	return files
}

func newExperiment(o Options) (*experiment, error) {
	scratch, err := os.MkdirTemp("", "foldhex-")
	if err != nil {
		return nil, err
	}
	e := &experiment{Options: o, scratch: scratch}
	// The go command reports folders by their absolute paths.
	if e.scratch, err = filepath.Abs(scratch); err == nil {
		err = os.Mkdir(filepath.Join(scratch, "tmp"), 0o777)
	}
	if err != nil {
		return nil, errors.Join(err, os.Remove(scratch))
	}
	return e, nil
}

// env keeps temporary files within the scratch folder, since a process that is killed removes none.
func (e *experiment) env() []string {
	tmp := filepath.Join(e.scratch, "tmp")
	return []string{"TMPDIR=" + tmp, "TMP=" + tmp, "GOTMPDIR=" + tmp}
}

func (e *experiment) close() {
	if err := os.RemoveAll(e.scratch); err != nil {
		e.Note(err.Error())
	}
}

// run returns a text for each side, or none if nothing was measured.
func (e *experiment) run(ctx context.Context) ([][]byte, error) {
	if err := e.discover(ctx); err != nil {
		return nil, err
	}
	config, err := e.config(ctx)
	if err != nil {
		return nil, err
	}
	if err := e.plan(ctx); err != nil {
		return nil, err
	}
	finished, err := e.measure(ctx)
	if ctx.Err() != nil {
		e.Note(fmt.Sprintf("interrupted after %d of %d rounds", finished, e.rounds))
	} else if err != nil {
		return nil, err
	}
	texts := make([][]byte, len(e.sides))
	for i := range texts {
		texts[i] = e.text(i, config)
	}
	return texts, ctx.Err()
}

func (e *experiment) benchmarks() (all []*benchmark) {
	for _, p := range e.packages {
		all = append(all, p.benchmarks...)
	}
	return all
}

func (e *experiment) anyFailed() bool {
	for _, p := range e.packages {
		if p.broken[0] {
			return true
		}
	}
	for _, b := range e.benchmarks() {
		if failure := b.series[0].failure; failure != "" && !failure.Declined() {
			return true
		}
	}
	return false
}
