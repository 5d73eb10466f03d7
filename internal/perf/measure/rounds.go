package measure

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/gotest"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// A fullName identifies a benchmark in the text: by its package, and by its name with the GOMAXPROCS suffix.
type fullName struct{ pkg, name string }

// A judge draws a conclusion from the samples so far, and says which benchmarks need more.
type judge[T any] func() (conclusion *T, undecided map[fullName]bool, err error)

// conclude takes the benchmarks that have a group through their rounds. If ctx ends, it
// returns the error, and also the conclusion so far if every benchmark has a sample.
func conclude[T any](ctx context.Context, s *session, judge judge[T]) (*T, error) {
	measured := slices.DeleteFunc(s.benchmarks(), func(b *benchmark) bool { return b.group == nil })
	e := s.experiment(measured)
	if announced := false; s.Rounds == 0 {
		e.Undecided = func() (map[*run.Variant]bool, error) {
			_, names, err := judge()
			if len(names) > 0 && !announced {
				announced = true
				undecided := render.Plural(len(names), "undecided benchmark")
				s.Note(fmt.Sprintf("going on with %s, for up to %v each", undecided, s.Time))
			}
			open := map[*run.Variant]bool{}
			for _, b := range measured {
				for _, v := range b.present() {
					open[&v.Variant] = names[fullName{b.pkg.path, b.name()}]
				}
			}
			return open, err
		}
	}
	err := s.reportFailures()
	if err == nil && len(measured) > 0 {
		s.announce(ctx, measured)
		err = cmp.Or(e.Run(ctx), s.reportFailures())
	}
	isUnsampled := func(v *variant) bool { return v.Failure == nil && len(v.Samples) == 0 }
	anyUnsampled := slices.ContainsFunc(measured, func(b *benchmark) bool {
		return slices.ContainsFunc(b.present(), isUnsampled)
	})
	if err != nil && (ctx.Err() == nil || anyUnsampled) {
		return nil, err
	}
	conclusion, _, judgeErr := judge()
	return conclusion, cmp.Or(err, judgeErr)
}

func (s *session) experiment(measured []*benchmark) *run.Experiment {
	timePerSide := s.Time / time.Duration(len(s.sides))
	e := &run.Experiment{Rounds: s.minRounds(), Time: timePerSide, SharedMemory: s.SharedMemory}
	for _, b := range measured {
		if !slices.Contains(e.Groups, b.group) {
			e.Groups = append(e.Groups, b.group)
		}
	}
	e.Prepare = func(ctx context.Context, round int, due []*run.Variant) error {
		if round == 0 { // Listing has left a fresh layout.
			return nil
		}
		return cmp.Or(s.reportFailures(), relink(ctx, measured, due))
	}
	e.Progress = func(done, total int64) {
		s.stage = fmt.Sprintf("after %d of the first %s", done, render.Plural(int(total), "sample"))
		s.Progress(done, total)
	}
	return e
}

func (s *session) minRounds() int { return cmp.Or(s.Rounds, compare.MinRounds) }

// announce finds out which functions are worth running in parts, and says how long the first rounds will take.
func (s *session) announce(ctx context.Context, measured []*benchmark) {
	s.stage = "in the first round, before any sample was finished"
	var costs []functionCost
	seen, builds := map[*gotest.Function]int{}, map[*build]bool{}
	for _, b := range measured {
		for _, v := range b.present() {
			if v.Failure != nil {
				continue
			}
			if _, ok := seen[v.function]; !ok {
				seen[v.function], builds[v.build] = len(costs), true
				costs = append(costs, s.costOf(ctx, v))
			}
			if cost := &costs[seen[v.function]]; len(b.group.Variants) > 1 {
				cost.parts += cost.startUp + v.test.Estimate()
			}
			costs[seen[v.function]].rounds = max(costs[seen[v.function]].rounds, cmp.Or(b.group.Rounds, s.minRounds()))
		}
	}
	total := time.Duration(0)
	for _, cost := range costs {
		total += cost.total()
	}
	for b := range builds {
		total += b.linkTime * time.Duration(s.minRounds()) / time.Duration(len(s.sides))
	}
	s.Note(fmt.Sprintf("%s of %s will take about %v", render.Plural(s.minRounds(), "round"),
		render.Plural(len(measured), "benchmark"), (total + time.Second).Truncate(time.Second)))
}

// A functionCost is the time that a benchmark function takes on one side.
type functionCost struct {
	whole      time.Duration // This is a plain run.
	startUp    time.Duration // A run of one of its benchmarks takes this much besides the iterations.
	parts      time.Duration // This is a run of each benchmark that has a partner.
	sideBySide bool
	rounds     int
}

func (c functionCost) total() time.Duration {
	if !c.sideBySide || c.parts == 0 {
		return c.whole * time.Duration(c.rounds)
	}
	// About half of the functions need a second plain run to agree with the short cut.
	return c.whole*3/2 + c.parts*time.Duration(c.rounds)/2
}

// costOf estimates the time of a variant's function, and keeps its suite whole if its set-up dwarfs a run.
func (s *session) costOf(ctx context.Context, v *variant) functionCost {
	cost := functionCost{whole: v.function.Listed, startUp: v.function.Listed}
	for _, test := range v.function.Benchmarks {
		if test.Failure == nil {
			cost.whole += test.Estimate()
		}
	}
	if len(v.function.Benchmarks) > 1 {
		const maxStartUps = 2 // Side by side, a part then takes one and a half times as long as in a plain run.
		if cost.startUp = v.function.StartUp(ctx); cost.startUp > maxStartUps*v.test.Estimate() {
			v.Suite.Whole = "its set-up is too long to repeat for each sub-benchmark"
		}
	}
	cost.sideBySide = s.SharedMemory > 0 && v.Suite.Whole == "" && v.test.Estimate() > run.MinSideBySide
	return cost
}

// relink gives a new layout to the binaries of the variants that are due.
func relink(ctx context.Context, measured []*benchmark, due []*run.Variant) error {
	var builds []*build
	for _, b := range measured {
		for _, v := range b.present() {
			if !slices.Contains(builds, v.build) && slices.Contains(due, &v.Variant) && !v.build.binary.Vanished() {
				builds = append(builds, v.build)
			}
		}
	}
	return inParallel(builds, func(b *build) error { return b.binary.Link(ctx, nil) })
}

// reportFailures gives a note on each benchmark that has failed or been cut short since the last call.
// It returns an error if the machine is to blame.
func (s *session) reportFailures() error {
	for _, b := range s.benchmarks() {
		for _, v := range b.present() {
			var note string
			switch {
			case v.skipped():
				note = "is skipped"
			case v.wentWrong():
				note = "failed: " + v.Failure.Reason
			case v.Failure == nil && v.test.Iterations > 0:
				note = "spends most of its time with the timer stopped, so its runs are cut to " +
					render.Plural(v.test.Iterations, "iteration")
			}
			if err := machineFault(note, false); err != nil {
				return err
			}
			if note != v.note && note != "" {
				s.Note(v.build.side.of(b.path) + " " + note)
			}
			v.note = note
		}
	}
	return nil
}

// method returns how a group's variants ran, and why that was not side by side.
func method(g *run.Group) (compare.Method, string) {
	if g.Way == run.SideBySide {
		return compare.SideBySide, ""
	}
	return compare.Alternating, g.Why
}
