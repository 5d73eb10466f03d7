package measure

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"golang.org/x/perf/benchproc"

	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// text returns one side's results as Go benchmark text. The configuration lines are the
// same for every side, because benchstat compares only what has the same configuration.
func (s *session) text(side int) []byte {
	var text bytes.Buffer
	w := results.NewWriter(&text)
	run.WriteMachine(w)
	var versions []string
	for _, s := range s.sides {
		versions = append(versions, s.tools.Version)
	}
	w.Config("go", strings.Join(slices.Compact(versions), " against "))
	w.Config("date", s.started.UTC().Format(time.DateOnly))
	for _, label := range s.Labels {
		w.Config(label[0], label[1])
	}
	for _, p := range s.packages {
		w.Config("pkg", p.path)
		for _, b := range slices.Backward(p.builds) {
			w.Units(b.Units)
		}
		for _, b := range p.benchmarks {
			if v := b.variants[side]; v != nil && (v.Failure == nil || v.Failure.Kind != results.Skipped) {
				w.Procs(b.procs)
				v.Write(w, s.id)
			}
		}
		if p.builds[side].err != nil {
			w.PackageFailure(p.path)
		}
	}
	return text.Bytes()
}

// read returns one side's results as a reader of its text sees them.
func (s *session) read(side int, filter *benchproc.Filter) (*results.File, error) {
	name := cmp.Or(s.sides[side].name, "results")
	file, err := results.ReadFiltered(bytes.NewReader(s.text(side)), name, filter)
	if errors.Is(err, results.ErrEmpty) {
		return &results.File{Name: name, Units: results.Units{}}, nil
	}
	return file, err
}

// readListing is read before anything has been measured, with the iteration that listed each benchmark.
func (s *session) readListing(side int, filter *benchproc.Filter) (*results.File, error) {
	for _, b := range s.benchmarks() {
		if v := b.variants[side]; v != nil && v.Samples == nil {
			v.Samples = []run.Sample{v.test.First}
			defer func() { v.Samples = nil }()
		}
	}
	return s.read(side, filter)
}

// byName finds the benchmarks by the names that they have in the text.
func (s *session) byName() map[fullName]*benchmark {
	named := map[fullName]*benchmark{}
	for _, b := range s.benchmarks() {
		named[fullName{b.pkg.path, b.name()}] = b
	}
	return named
}
