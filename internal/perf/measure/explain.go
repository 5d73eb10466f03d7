package measure

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/perf/benchunit"

	"github.com/foldhex/foldhex/internal/perf/compare"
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
	rows := slices.DeleteFunc(slices.Clone(verdicts.Rows), func(row *compare.Row) bool {
		wanted := row.Verdict == compare.Worse || all && (row.Unit == results.Time || row.Verdict == compare.Better)
		return !wanted || row.Method == "" || profile.Runs(row.Unit) == 0
	})
	if !all {
		rows = rows[:min(worst, len(rows))]
	}
	c.announceProfiles(len(rows))
	named := c.byName()
	for _, row := range rows {
		// The ratio of the medians may differ a little from the verdict's, which comes from the pairs.
		values := []float64{*row.Old.Median, *row.New.Median}
		if row.Change != nil {
			values[newSide] = values[oldSide] * (1 + *row.Change/100)
		}
		profiled, err := c.profile(ctx, named[fullName{row.Package, row.FullName()}].variants, row.Unit, values)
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
	named := c.byName()
	for _, rivals := range ranking.Cases {
		anySlower := slices.ContainsFunc(rivals.Entries, func(e *compare.Entry) bool { return e.Status == compare.Slower })
		for _, e := range rivals.Entries {
			wanted := all || e.Status == compare.Slower || e.Status == compare.Best && anySlower
			if wanted && e.Timed() && named[fullName{e.Package, e.Benchmark}] != nil {
				chosen = append(chosen, e)
			}
		}
	}
	c.announceProfiles(len(chosen))
	for _, e := range chosen {
		profiled, err := c.profile(ctx, named[fullName{e.Package, e.Benchmark}].variants, results.Time, []float64{e.Time().Value})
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
func (s *session) profile(ctx context.Context, variants []*variant, unit string, values []float64) ([]profile.Side, error) {
	dir, err := os.MkdirTemp(s.scratch, "profiles")
	if err != nil {
		return nil, err
	}
	sides, group := make([]profile.Side, len(variants)), &run.Group{}
	for i, v := range variants {
		sides[i] = profile.Side{Value: values[i], Root: s.sides[i].root}
		for _, p := range s.packages {
			if binary := p.builds[i].binary; binary != nil {
				sides[i].Modules = append(sides[i].Modules, profile.Module{Path: binary.Module, Dir: binary.ModuleDir})
			}
		}
		group.Variants = append(group.Variants, &run.Variant{Runner: profiler{v, unit, filepath.Join(dir, fmt.Sprint(i)), &sides[i]}})
	}
	e := run.Experiment{Groups: []*run.Group{group}, Rounds: profile.Runs(unit)}
	if err := e.Run(ctx); err != nil {
		return nil, err
	}
	for _, v := range group.Variants {
		if v.Failure != nil {
			return nil, errors.New(v.Failure.Reason)
		}
	}
	return sides, nil
}

// A profiler runs a variant so that each run adds a profile to a side.
type profiler struct {
	variant      *variant
	unit, prefix string
	side         *profile.Side
}

func (p profiler) Run(ctx context.Context, turn run.Turn) (run.Sample, error) {
	file, iterations := fmt.Sprintf("%s-%d", p.prefix, turn.Round), p.variant.Samples[0].Iterations
	flags := profile.Plan(p.unit, file, iterations, p.side.Value)
	if limit := p.variant.test.Iterations; limit > 0 { // It would run for minutes with its timer stopped.
		flags = append(flags, fmt.Sprintf("-test.benchtime=%dx", limit))
	}
	sample, err := p.variant.test.RunFixed(ctx, iterations, flags...)
	profiled := profile.Run{File: file, Iterations: sample.Iterations}
	for _, v := range sample.Values {
		if value, unit := benchunit.Tidy(v.Value, v.Unit); unit == p.unit {
			profiled.Value = value
		}
	}
	p.side.Runs = append(p.side.Runs[:turn.Round], profiled) // A round is repeated if the program was suspended.
	return sample, err
}
