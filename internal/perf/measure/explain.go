package measure

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/perf/benchunit"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/profile"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// Profiles are the profiles of both sides for one result, in pprof's format.
type Profiles struct {
	Row      *compare.Row
	Old, New []byte
}

// Explain profiles the worst results, or else all, and fills in their causes.
// The profiled runs are never samples.
func (c *Comparison) Explain(ctx context.Context, verdicts *compare.Comparison, all bool) (kept []Profiles, err error) {
	const worst = 3
	rows := lists.Where(verdicts.Rows, func(row *compare.Row) bool {
		wanted := row.Verdict == compare.Worse || all && (row.Unit == results.Time || row.Verdict == compare.Better)
		return wanted && row.Method != "" && profile.Runs(row.Unit) > 0
	})
	if !all {
		rows = rows[:min(worst, len(rows))]
	}
	c.announceProfiles(len(rows))
	for _, row := range rows {
		// The ratio of the medians may differ a little from the verdict's, which comes from the pairs.
		values := []float64{*row.Old.Median, *row.New.Median}
		if row.Change != nil {
			values[newSide] = values[oldSide] * (1 + *row.Change/100)
		}
		profiled, err := c.profile(ctx, c.find(row.Package, row.FullName()), row.Unit, values)
		var explanation profile.Explanation
		if err == nil {
			explanation, err = profile.Explain(profiled[oldSide], profiled[newSide], row.Unit)
		}
		profiles := Profiles{Row: row}
		if err == nil {
			profiles.Old, profiles.New, err = explanation.Profiles()
		}
		if ctx.Err() != nil {
			return kept, ctx.Err()
		} else if err != nil { // The verdict stands without its causes.
			row.CauseNote = "It could not be profiled: " + err.Error()
			continue
		}
		kept, row.Causes, row.CauseNote = append(kept, profiles), explanation.Causes, explanation.Note
	}
	return kept, nil
}

// Explain profiles the rivals that are slower than the best, with the best, or else all
// benchmarks. It fills in their costliest functions.
func (c *Contest) Explain(ctx context.Context, ranking *compare.Ranking, all bool) error {
	var chosen []*compare.Entry
	isSlower := func(e *compare.Entry) bool { return e.Status == compare.Slower }
	for _, rivals := range ranking.Cases {
		anySlower := slices.ContainsFunc(rivals.Entries, isSlower)
		for _, e := range rivals.Entries {
			wanted := all || isSlower(e) || e.Status == compare.Best && anySlower
			if wanted && e.Timed() && c.find(e.Package, e.Benchmark) != nil {
				chosen = append(chosen, e)
			}
		}
	}
	c.announceProfiles(len(chosen))
	for _, e := range chosen {
		profiled, err := c.profile(ctx, c.find(e.Package, e.Benchmark), results.Time, []float64{e.Time().Value})
		if err == nil {
			e.Costs, err = profile.Costliest(profiled[0])
		}
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			e.CostNote = "It could not be profiled: " + err.Error()
		}
	}
	return nil
}

func (s *session) announceProfiles(count int) {
	if s.stage = "while profiling"; count > 0 {
		s.Note("profiling " + render.Plural(count, "result"))
	}
}

// profile runs a benchmark under the profiler on each side. The values are what it measured there.
func (s *session) profile(ctx context.Context, b *benchmark, unit string, values []float64) ([]profile.Side, error) {
	dir, err := os.MkdirTemp(s.scratch, "profiles")
	if err != nil {
		return nil, err
	}
	const setUp = -1 // This round makes one iteration, which shows what a process does besides iterating.
	sides := make([]profile.Side, len(b.variants))
	for round := setUp; round < profile.Runs(unit); round++ {
		var runners []run.Runner
		file := func(side int) string { return filepath.Join(dir, fmt.Sprintf("%d-%d", side, round)) }
		for i, v := range b.variants {
			plan, n := profile.Plan, v.Samples[0].Iterations
			if round == setUp {
				plan = profile.PlanSetUp
			}
			flags := plan(unit, file(i), n, values[i])
			if limit := v.Iterations; limit > 0 && round != setUp { // Its timer is mostly stopped.
				flags = append(flags, fmt.Sprintf("-test.benchtime=%dx", limit))
			}
			runners = append(runners, v.Fixed(n, flags...))
		}
		samples, err := run.Once(ctx, round+1, b.group.Way == run.SideBySide, runners...)
		if err != nil {
			return nil, err
		}
		for i, sample := range samples {
			if round == setUp {
				sides[i] = profile.Side{Value: values[i], SetUp: file(i), Root: s.sides[i].root, Modules: s.modules(i)}
			} else {
				taken := profile.Run{File: file(i), Iterations: sample.Iterations, Value: valueIn(sample, unit)}
				sides[i].Runs = append(sides[i].Runs, taken)
			}
		}
	}
	return sides, nil
}

// modules returns the modules of one side's packages, which count as the user's own.
func (s *session) modules(side int) (modules []profile.Module) {
	for _, p := range s.packages {
		if binary := p.builds[side].binary; binary != nil {
			modules = append(modules, profile.Module{Path: binary.Module, Dir: binary.ModuleDir})
		}
	}
	return modules
}

// valueIn returns a sample's figure in a unit as benchstat spells it.
func valueIn(sample run.Sample, unit string) float64 {
	for _, v := range sample.Values {
		if value, tidy := benchunit.Tidy(v.Value, v.Unit); tidy == unit {
			return value
		}
	}
	return 0
}
