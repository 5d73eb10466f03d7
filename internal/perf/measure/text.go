package measure

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// text returns one side's results as Go benchmark text. The configuration lines are the same for every
// side, because benchstat compares only what has the same configuration. More may add to each package.
func (s *session) text(sideIndex int, more func(*results.Writer, *testPackage)) []byte {
	w := results.NewWriter()
	run.WriteMachine(w)
	versions := lists.Each(s.sides, func(s *side) string { return s.tools.Version })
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
			if v := b.variants[sideIndex]; v != nil && (len(s.sides) > 1 || !v.skipped()) {
				s.write(w, b, v)
			}
		}
		if more != nil {
			more(w, p)
		}
		if p.builds[sideIndex].err != nil {
			w.PackageFailure(p.path)
		}
	}
	return w.Bytes()
}

// write writes one variant. Its samples outlast a later failure, if they are enough for a verdict.
// One that is not measured, or not yet, has the iteration that listed it, which shows that it exists.
func (s *session) write(w *results.Writer, b *benchmark, v *variant) {
	w.Procs(b.procs)
	w.Slowdown(1)
	if b.group != nil && b.group.Way == run.SideBySide {
		w.Slowdown(b.group.Slowdown())
	}
	if v.Failure == nil && b.group == nil {
		w.Round(s.id, 0)
		w.Result(b.name(), v.First.Iterations, v.First.Values...)
	} else if v.Failure == nil || len(v.Samples) >= compare.MinSamples {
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

// find returns the benchmark that has a name in the text, or nil. The benchmarks must have been listed.
func (s *session) find(pkg, name string) *benchmark {
	if s.named == nil {
		s.named = map[[2]string]*benchmark{}
		for _, b := range s.benchmarks() {
			s.named[[2]string{b.pkg.path, b.name()}] = b
		}
	}
	return s.named[[2]string{pkg, name}]
}
