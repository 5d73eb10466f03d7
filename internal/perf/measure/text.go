package measure

import (
	"bytes"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"golang.org/x/perf/benchproc"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// text returns one side's results as Go benchmark text. The configuration lines are the same for every
// side, because benchstat compares only what has the same configuration. More may add to each package.
func (s *session) text(side int, more func(*results.Writer, *testPackage)) []byte {
	var text bytes.Buffer
	w := results.NewWriter(&text)
	run.WriteMachine(w)
	versions := lists.Each(s.sides, goVersion)
	w.Config("go", strings.Join(slices.Compact(versions), " against "))
	w.Config("date", s.started.UTC().Format(time.DateOnly))
	for _, label := range s.Labels {
		w.Config(label[0], label[1])
	}
	for _, p := range s.packages {
		w.Config("pkg", p.path)
		for _, b := range slices.Backward(p.builds) {
			for _, name := range slices.Sorted(maps.Keys(b.functions)) {
				w.Units(b.functions[name][0].Units)
			}
		}
		for _, b := range p.benchmarks {
			// A ranking has no place for a benchmark that was skipped.
			if v := b.variants[side]; v != nil && (len(s.sides) > 1 || !v.skipped()) {
				s.write(w, b, v)
			}
		}
		if more != nil {
			more(w, p)
		}
		if p.builds[side].err != nil {
			w.PackageFailure(p.path)
		}
	}
	return text.Bytes()
}

func goVersion(s *side) string { return s.tools.Version }

// write writes one variant. Its samples outlast a later failure, if they are enough for a verdict.
func (s *session) write(w *results.Writer, b *benchmark, v *variant) {
	w.Procs(b.procs)
	w.Slowdown(1)
	if b.group != nil && b.group.Way == run.SideBySide {
		w.Slowdown(b.group.Slowdown())
	}
	if v.Failure == nil || len(v.Samples) >= compare.MinSamples {
		for _, sample := range v.Samples {
			w.Round(s.id, sample.Round)
			isReplaced := func(x results.Value) bool { return v.isAtEqualN(x.Unit) }
			w.Result(b.name(), sample.Iterations, slices.DeleteFunc(slices.Clone(sample.Values), isReplaced)...)
		}
		for _, sample := range v.atEqualN {
			w.Round(s.id+"-n", sample.Round)
			w.Result(b.name(), sample.Iterations, sample.Values...)
		}
	}
	if v.Failure != nil {
		w.Failure(b.name(), v.Failure.Kind)
	}
}

func (v *variant) isAtEqualN(unit string) bool {
	isInUnit := func(x results.Value) bool { return x.Unit == unit }
	return len(v.atEqualN) > 0 && slices.ContainsFunc(v.atEqualN[0].Values, isInUnit)
}

// read returns results as any reader of their text sees them.
func read(text []byte, name string, filter *benchproc.Filter) (*results.File, error) {
	file, err := results.ReadFiltered(bytes.NewReader(text), name, filter)
	if errors.Is(err, results.ErrEmpty) {
		return &results.File{Name: name, Units: results.Units{}}, nil
	}
	return file, err
}

// readListing reads a side before anything has been measured, with the iteration that listed each
// benchmark. A function that is left out gets a made-up result, so that a filter can match its name.
func (s *session) readListing(side int, filter *benchproc.Filter) (*results.File, error) {
	for _, b := range s.benchmarks() {
		if v := b.variants[side]; v != nil && v.Samples == nil {
			v.Samples = []run.Sample{v.First}
			defer func() { v.Samples = nil }()
		}
	}
	text := s.text(side, func(w *results.Writer, p *testPackage) {
		for _, name := range p.unreached {
			for _, unit := range []string{"ns/op", "B/op", "allocs/op"} {
				w.Result(name, 1, results.Value{Value: 1, Unit: unit})
			}
		}
	})
	return read(text, "the listing", filter)
}

// byName finds the benchmarks by the names that they have in the text.
func (s *session) byName() map[fullName]*benchmark {
	named := map[fullName]*benchmark{}
	for _, b := range s.benchmarks() {
		named[b.fullName()] = b
	}
	return named
}
