package measure

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/profile"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// An Explained is a result with the profiles of both sides.
type Explained struct {
	Row *compare.Row
	profile.Explanation
}

// Explain profiles the worst results, or else all, and fills in their causes.
// The profiled runs are never samples.
func (c *Comparison) Explain(ctx context.Context, verdicts *compare.Comparison, all bool) ([]Explained, error) {
	const worst = 3
	rows := lists.Where(verdicts.Rows, func(row *compare.Row) bool {
		wanted := row.Verdict == compare.Worse || all && (row.Unit == results.Time || row.Verdict == compare.Better)
		return wanted && row.Method != "" && profile.Runs(row.Unit) > 0
	})
	if !all {
		rows = rows[:min(worst, len(rows))]
	}
	c.announceProfiles(len(rows))
	var kept []Explained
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
		if ctx.Err() != nil {
			return kept, ctx.Err()
		} else if err != nil { // The verdict stands without its causes.
			row.CauseNote = "It could not be profiled: " + err.Error()
			continue
		}
		kept = append(kept, Explained{row, explanation})
		row.Causes, row.CauseNote = explanation.Causes, explanation.Note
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
			n, flags := profile.Plan(unit, file(i), v.Samples[0].Iterations, values[i])
			if round == setUp {
				n = 1
			} else if v.Iterations > 0 { // Its timer is mostly stopped.
				n = v.Iterations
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

// valueIn returns a sample's figure in a unit that can be profiled, as benchstat spells it.
func valueIn(sample run.Sample, unit string) float64 {
	if unit == results.Time {
		return sample.Value("ns/op") / 1e9
	}
	return sample.Value(unit)
}
