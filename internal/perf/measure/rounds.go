package measure

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/gotest"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// A judge draws a conclusion from the samples so far, and says which benchmarks need more.
type judge[T any] func() (conclusion *T, undecided []*benchmark, err error)

// conclude takes the benchmarks that have a group through their rounds. If ctx ends, it
// returns the error, and also the conclusion so far if every benchmark has a sample.
func conclude[T any](ctx context.Context, s *session, judge judge[T]) (*T, error) {
	measured := lists.Where(s.variants(), func(v *variant) bool { return v.benchmark.group != nil })
	e := s.experiment(measured)
	if announced := false; s.Rounds == 0 {
		e.Undecided = func() (map[*run.Variant]bool, error) {
			_, undecided, err := judge()
			if len(undecided) > 0 && !announced {
				announced = true
				count := render.Plural(len(lists.Unique(undecided)), "undecided benchmark")
				s.Note(fmt.Sprintf("going on with %s, for up to %v each", count, s.Time))
			}
			open := lists.Flat(undecided, (*benchmark).present)
			return lists.Set(open, func(v *variant) *run.Variant { return &v.Variant }), err
		}
	}
	err := s.reportFailures()
	if err == nil && len(measured) > 0 {
		s.announce(ctx, lists.Where(measured, func(v *variant) bool { return v.Failure == nil }))
		err = cmp.Or(e.Run(ctx), s.reportFailures())
	}
	isUnsampled := func(v *variant) bool { return v.Failure == nil && len(v.Samples) == 0 }
	if err != nil && (ctx.Err() == nil || slices.ContainsFunc(measured, isUnsampled)) {
		return nil, err
	}
	conclusion, _, judgeErr := judge()
	return conclusion, cmp.Or(err, judgeErr)
}

func (s *session) experiment(measured []*variant) *run.Experiment {
	return &run.Experiment{
		Groups: lists.Unique(lists.Each(measured, func(v *variant) *run.Group { return v.benchmark.group })),
		Rounds: s.minRounds(), Time: s.Time / time.Duration(len(s.sides)), SharedMemory: s.SharedMemory,
		Prepare: func(ctx context.Context, round int, due []*run.Variant) error {
			// In round 0, the link for the listing has left a fresh layout.
			stale := lists.Where(measured, func(v *variant) bool {
				return round > 0 && slices.Contains(due, &v.Variant) && !v.build.binary.Vanished()
			})
			relink := func(b *build) error { return b.binary.Link(ctx, nil) }
			return cmp.Or(s.reportFailures(), inParallel(buildsOf(stale), relink))
		},
		Progress: func(done, total int64) {
			s.stage = fmt.Sprintf("after %d of the first %s", done, render.Plural(int(total), "sample"))
			s.Progress(done, total)
		},
	}
}

func buildsOf(variants []*variant) []*build {
	return lists.Unique(lists.Each(variants, func(v *variant) *build { return v.build }))
}

func (s *session) minRounds() int { return cmp.Or(s.Rounds, compare.MinRounds) }

// announce says how long the first rounds will take.
func (s *session) announce(ctx context.Context, measured []*variant) {
	s.stage = "in the first round, before any sample was finished"
	total := time.Second
	for _, siblings := range lists.Partition(measured, func(v *variant) *gotest.Function { return v.Function }) {
		total += s.planFunction(ctx, siblings)
	}
	for _, b := range buildsOf(measured) {
		total += b.linkTime * time.Duration(s.minRounds()) / time.Duration(len(s.sides))
	}
	benchmarks := lists.Partition(measured, func(v *variant) *benchmark { return v.benchmark })
	s.Note(fmt.Sprintf("%s of %s will take about %v", render.Plural(s.minRounds(), "round"),
		render.Plural(len(benchmarks), "benchmark"), total.Truncate(time.Second)))
}

// planFunction estimates the time of the first rounds for the measured variants of one function on one side.
// It keeps their suite whole if its set-up dwarfs a run.
func (s *session) planFunction(ctx context.Context, siblings []*variant) time.Duration {
	first, f := siblings[0], siblings[0].Function
	plainRun, startUp := f.Listed, f.Listed
	for _, test := range f.Benchmarks {
		if test.Failure == nil {
			plainRun += test.Estimate()
		}
	}
	if len(f.Benchmarks) > 1 {
		const maxStartUps = 2 // Side by side, a part then takes one and a half times as long as in a plain run.
		if startUp = f.StartUp(ctx); startUp > maxStartUps*first.Estimate() {
			first.Suite.Whole = "its set-up is too long to repeat for each sub-benchmark"
		}
	}
	var rounds, oneByOne time.Duration
	for _, v := range siblings {
		if len(v.benchmark.group.Variants) > 1 {
			oneByOne += startUp + v.Estimate()
		}
		rounds = max(rounds, time.Duration(cmp.Or(v.benchmark.group.Rounds, s.minRounds())))
	}
	if s.SharedMemory == 0 || first.Suite.Whole != "" || first.Estimate() <= run.MinSideBySide || oneByOne == 0 {
		return plainRun * rounds
	}
	// About half of the functions need a second plain run to agree with the short cut.
	return plainRun*3/2 + oneByOne*rounds/2
}

// reportFailures gives a note on each benchmark that has failed or been cut short since the last call.
// It returns an error if the machine is to blame.
func (s *session) reportFailures() error {
	for _, v := range s.variants() {
		var note string
		switch {
		case v.skipped():
			note = "is skipped"
		case v.WentWrong():
			note = "failed: " + v.Failure.Reason
		case v.Failure == nil && v.Iterations > 0:
			note = "spends most of its time with the timer stopped, so its runs are cut to " +
				render.Plural(v.Iterations, "iteration")
		}
		if err := machineFault(note, false); err != nil {
			return err
		}
		if note != v.note && note != "" {
			s.Note(v.build.side.of(v.benchmark.path) + " " + note)
		}
		v.note = note
	}
	return nil
}
