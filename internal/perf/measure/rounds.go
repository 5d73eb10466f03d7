package measure

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// A fullName identifies a benchmark in the text: by its package, and by its name with the GOMAXPROCS suffix.
type fullName struct{ pkg, name string }

// measure takes the groups through their rounds. After each, undecided returns the
// benchmarks that need another. If ctx ends, the finished rounds are kept.
func (s *session) measure(ctx context.Context, groups []*run.Group, undecided func() (map[fullName]bool, error)) error {
	s.reportFailures()
	defer s.reportFailures()
	if len(groups) == 0 {
		return nil
	}
	variants := map[*run.Variant]*variant{}
	measured := slices.DeleteFunc(s.benchmarks(), func(b *benchmark) bool { return b.group == nil })
	for _, b := range measured {
		for _, v := range b.present() {
			variants[&v.Variant] = v
		}
	}
	rounds := cmp.Or(s.Rounds, compare.MinRounds)
	e := run.Experiment{
		Groups: groups, Rounds: rounds, SharedMemory: s.SharedMemory,
		Time: s.Time / time.Duration(len(s.sides)),
		Prepare: func(ctx context.Context, round int, due []*run.Variant) error {
			var builds []*build
			for _, v := range due {
				if round > 0 && !slices.Contains(builds, variants[v].build) {
					builds = append(builds, variants[v].build)
				}
			}
			return inParallel(builds, func(b *build) error { return b.binary.Link(ctx) })
		},
		Progress: func(done, total int64) {
			s.stage = fmt.Sprintf("after %d of the first %s", done, render.Plural(int(total), "sample"))
			s.reportFailures()
			s.Progress(done, total)
		},
	}
	announced := false
	if s.Rounds == 0 {
		e.Undecided = func() (map[*run.Variant]bool, error) {
			names, err := undecided()
			open := map[*run.Variant]bool{}
			for _, b := range measured {
				for _, v := range b.present() {
					open[&v.Variant] = names[fullName{b.pkg.path, b.name()}]
				}
			}
			if len(names) > 0 && !announced && !slices.ContainsFunc(measured, func(b *benchmark) bool { return b.lacksSamples(rounds) }) {
				announced = true
				s.Note(fmt.Sprintf("going on with %s, for up to %v each", render.Plural(len(names), "undecided benchmark"), s.Time))
			}
			return open, err
		}
	}
	s.Note(fmt.Sprintf("measuring %s in %s", render.Plural(len(measured), "benchmark"), render.Plural(rounds, "round")))
	s.stage = "in the first round, before any sample was finished"
	return e.Run(ctx)
}

// present returns the benchmark's variants on the sides that have it.
func (b *benchmark) present() []*variant {
	return slices.DeleteFunc(slices.Clone(b.variants), func(v *variant) bool { return v == nil })
}

func (b *benchmark) lacksSamples(rounds int) bool {
	return slices.ContainsFunc(b.present(), func(v *variant) bool {
		return v.Failure == nil && len(v.Samples) < cmp.Or(b.group.Rounds, rounds)
	})
}

// reportFailures gives a note on each benchmark that has failed or been cut short since the last call.
func (s *session) reportFailures() {
	for _, b := range s.benchmarks() {
		for _, v := range b.present() {
			subject := v.build.side.of(b.path)
			switch {
			case v.reported:
				continue
			case v.Failure != nil && v.Failure.Kind == results.Skipped:
				s.Note(subject + " is skipped")
			case v.Failure != nil && !v.Failure.Kind.Declined():
				s.Note(subject + " failed: " + v.Failure.Reason)
			case v.Failure == nil && v.test.Iterations > 0:
				s.Note(fmt.Sprintf("%s spends most of its time with the timer stopped, so its runs are cut to %s",
					subject, render.Plural(v.test.Iterations, "iteration")))
			default:
				continue
			}
			v.reported = v.Failure != nil || v.test.Iterations > 0
		}
	}
}
