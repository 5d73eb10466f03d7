package measure

import (
	"cmp"
	"context"
	"fmt"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/gotest"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// A Contest is an experiment on the benchmarks of one build, which are ranked against their rivals.
type Contest struct{ *session }

// PrepareContest builds the packages in place, and lists their benchmarks. If it
// succeeds, the caller must call Close.
func PrepareContest(ctx context.Context, o Options) (*Contest, error) {
	s, err := newSession(o, "")
	if err != nil {
		return nil, err
	}
	c := &Contest{s}
	if err := c.prepare(ctx); err != nil {
		c.Close(ctx)
		return nil, err
	}
	return c, nil
}

func (c *Contest) prepare(ctx context.Context) error {
	only := &side{root: c.dir}
	if err := c.addSide(ctx, only, gotest.Options{Dir: c.dir}); err != nil {
		return err
	}
	seen := map[string]bool{}
	for _, pattern := range c.Patterns {
		listed, err := only.tools.Packages(ctx, pattern)
		if err != nil {
			return fmt.Errorf("%s: %w", pattern, err)
		}
		for _, found := range listed {
			if selected := only.tools.Selected(found.Declared); len(selected) > 0 && !seen[found.Dir] {
				seen[found.Dir] = true
				p := &testPackage{path: found.ImportPath, selected: selected}
				p.builds = []*build{{side: only, binary: only.tools.Binary(found)}}
				c.packages = append(c.packages, p)
			}
		}
	}
	for i, p := range c.packages {
		c.Note(fmt.Sprintf("building %s (%d of %d)", p.path, i+1, len(c.packages)))
		b := p.builds[0]
		if err := cmp.Or(b.link(ctx), b.list(ctx, p.selected)); err != nil {
			return err
		}
		if p.addBenchmarks(p.selected); b.err != nil {
			c.Note(b.err.Error())
		}
	}
	return c.checkSelection(c.dir)
}

// Run measures until every rank is decided, or its time is up. If ctx ends, it
// returns the error, and also the ranking so far if every benchmark has a sample.
func (c *Contest) Run(ctx context.Context, o compare.RankOptions) (*compare.Ranking, error) {
	if err := c.groupRivals(o); err != nil {
		return nil, err
	}
	defer c.noteMethods()
	return conclude(ctx, c.session, func() (*compare.Ranking, []*benchmark, error) {
		ranking, err := c.rank(o)
		if err != nil {
			return nil, nil, err
		}
		var open []*benchmark
		for _, e := range compare.EntriesOf(ranking.Cases) {
			if b := c.find(e.Package, e.Benchmark); b != nil && e.Open() {
				open = append(open, b)
			}
		}
		return ranking, open, nil
	})
}

func (c *Contest) rank(o compare.RankOptions) (*compare.Ranking, error) {
	file, err := results.Parse(c.Text(), "results", nil)
	if err != nil {
		return nil, err
	}
	return compare.Rank(o, file)
}

// groupRivals puts the benchmarks that will be ranked against each other into one group.
func (c *Contest) groupRivals(o compare.RankOptions) error {
	ranking, err := c.rank(o)
	if err = cmp.Or(c.reportFailures(), err); err != nil {
		return err
	}
	for _, rivals := range ranking.Cases {
		var group *run.Group
		for _, e := range rivals.Entries {
			b := c.find(e.Package, e.Benchmark)
			if b == nil || b.newest().Failure != nil {
				continue
			}
			if group == nil || rivals.Unranked {
				group = &run.Group{}
			}
			b.group, group.Variants = group, append(group.Variants, &b.newest().Variant)
		}
	}
	return nil
}

// noteMethods says which benchmarks ran side by side, and quotes the runs that had to be repeated.
func (c *Contest) noteMethods() {
	measured := lists.Where(c.benchmarks(), func(b *benchmark) bool { return b.group != nil })
	for _, b := range measured {
		if crash := crashOf(b.newest()); crash != nil {
			c.Note(b.path + " failed in a run that was repeated: " + crash.Reason)
		}
	}
	method := func(b *benchmark) string {
		if b.group.Way == run.SideBySide {
			return "side by side"
		}
		return "alternating: " + cmp.Or(b.group.Why, "it has no rival")
	}
	for _, same := range lists.Partition(measured, method) {
		c.Note(fmt.Sprintf("%s ran %s", render.Plural(len(same), "benchmark"), method(same[0])))
	}
}

// Text returns the samples as Go benchmark text.
func (c *Contest) Text() []byte { return c.text(0, nil) }
