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
	measured := slices.DeleteFunc(s.benchmarks(), func(b *benchmark) bool { return b.group == nil })
	if len(measured) == 0 {
		return nil
	}
	e := run.Experiment{
		Groups: groups, Rounds: s.minRounds(), Time: s.Time / time.Duration(len(s.sides)), SharedMemory: s.SharedMemory,
		Prepare: func(ctx context.Context, round int, due []*run.Variant) error {
			if round == 0 { // Listing has left a fresh layout.
				return nil
			}
			return relink(ctx, measured, due)
		},
		Progress: func(done, total int64) {
			s.stage = fmt.Sprintf("after %d of the first %s", done, render.Plural(int(total), "sample"))
			s.reportFailures()
			s.Progress(done, total)
		},
	}
	if s.Rounds == 0 {
		e.Undecided = s.byVariant(measured, undecided)
	}
	s.announce(measured)
	return e.Run(ctx)
}

func (s *session) minRounds() int { return cmp.Or(s.Rounds, compare.MinRounds) }

func (s *session) announce(measured []*benchmark) {
	var seconds float64
	for _, b := range measured {
		for _, v := range b.present() {
			seconds += v.test.Estimate().Seconds() * float64(cmp.Or(b.group.Rounds, s.minRounds()))
		}
	}
	s.Note(fmt.Sprintf("%s of %s will take about %v, or less side by side", render.Plural(s.minRounds(), "round"),
		render.Plural(len(measured), "benchmark"), time.Duration(min(1+seconds, 1e9))*time.Second))
	s.stage = "in the first round, before any sample was finished"
}

// relink gives a new layout to the binaries of the variants that are due.
func relink(ctx context.Context, measured []*benchmark, due []*run.Variant) error {
	var builds []*build
	for _, b := range measured {
		for _, v := range b.present() {
			if !slices.Contains(builds, v.build) && slices.Contains(due, &v.Variant) {
				builds = append(builds, v.build)
			}
		}
	}
	return inParallel(builds, func(b *build) error { return b.binary.Link(ctx) })
}

// byVariant turns undecided benchmarks into their variants, and says once that measuring goes on.
func (s *session) byVariant(measured []*benchmark, undecided func() (map[fullName]bool, error)) func() (map[*run.Variant]bool, error) {
	announced := false
	return func() (map[*run.Variant]bool, error) {
		names, err := undecided()
		open := map[*run.Variant]bool{}
		for _, b := range measured {
			for _, v := range b.present() {
				open[&v.Variant] = names[fullName{b.pkg.path, b.name()}]
			}
		}
		if len(names) > 0 && !announced && !slices.ContainsFunc(measured, func(b *benchmark) bool { return b.lacksSamples(s.minRounds()) }) {
			announced = true
			s.Note(fmt.Sprintf("going on with %s, for up to %v each", render.Plural(len(names), "undecided benchmark"), s.Time))
		}
		return open, err
	}
}

// present returns the benchmark's variants on the sides that have it.
func (b *benchmark) present() []*variant {
	return slices.DeleteFunc(slices.Clone(b.variants), func(v *variant) bool { return v == nil })
}

func (b *benchmark) lacksSamples(rounds int) bool {
	return slices.ContainsFunc(b.present(), func(v *variant) bool {
		return v.Failure == nil && len(v.Samples) < min(rounds, cmp.Or(b.group.Rounds, rounds))
	})
}

// reportFailures gives a note on each benchmark that has failed or been cut short since the last call.
func (s *session) reportFailures() {
	for _, b := range s.benchmarks() {
		for _, v := range b.present() {
			var note string
			switch {
			case v.Failure != nil && v.Failure.Kind == results.Skipped:
				note = "is skipped"
			case v.Failure != nil && !v.Failure.Kind.Declined():
				note = "failed: " + v.Failure.Reason
			case v.Failure == nil && v.test.Iterations > 0:
				note = "spends most of its time with the timer stopped, so its runs are cut to " + render.Plural(v.test.Iterations, "iteration")
			}
			if note != v.note && note != "" {
				s.Note(v.build.side.of(b.path) + " " + note)
			}
			v.note = note
		}
	}
}
