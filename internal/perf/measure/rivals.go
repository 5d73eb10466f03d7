package measure

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/gotest"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// A Contest is an experiment on the benchmarks of one build, which are ranked against their rivals.
type Contest struct {
	*session
	dir string
}

// PrepareContest builds the packages in place, and lists their benchmarks. If it
// succeeds, the caller must call Close.
func PrepareContest(ctx context.Context, o Options) (c *Contest, err error) {
	c = &Contest{}
	if c.dir, err = os.Getwd(); err != nil {
		return nil, err
	}
	if c.session, err = newSession(o); err != nil {
		return nil, err
	}
	if err := c.prepare(ctx); err != nil {
		c.Close(ctx)
		return nil, err
	}
	return c, nil
}

func (c *Contest) prepare(ctx context.Context) error {
	s, err := c.addSide(ctx, "", c.dir, gotest.Options{Dir: c.dir})
	if err != nil {
		return err
	}
	for _, pattern := range c.Patterns {
		listed, err := s.tools.Packages(ctx, pattern)
		if err != nil {
			return fmt.Errorf("%s: %w", pattern, err)
		}
		for _, found := range listed {
			if !slices.ContainsFunc(c.packages, func(p *testPackage) bool { return p.builds[0].binary.Dir == found.Dir }) {
				c.packages = append(c.packages, &testPackage{path: found.ImportPath, builds: []*build{{side: s, binary: s.tools.Binary(found)}}})
			}
		}
	}
	if err := c.linkAll(ctx); err != nil {
		return err
	}
	for _, p := range c.packages {
		if err := p.builds[0].list(ctx); err != nil {
			return err
		}
		if p.matchBenchmarks(); p.builds[0].err != nil {
			c.Note(p.builds[0].err.Error())
		}
	}
	return c.checkSelection()
}

// Sources lists the files that the go command would build for some packages, so that
// no output replaces one. A pattern that is wrong is left for the experiment to report.
func Sources(ctx context.Context, patterns []string) (files []string) {
	dir, _ := os.Getwd()
	tools, err := gotest.New(ctx, gotest.Options{Dir: dir, Scratch: os.TempDir()})
	for _, pattern := range patterns {
		if err == nil {
			packages, _ := tools.Packages(ctx, pattern)
			for _, p := range packages {
				files = append(files, p.Sources...)
			}
		}
	}
	return files
}

// Run measures until every rank is decided, or its time is up. If ctx ends, it
// returns the error, and also the ranking so far if every benchmark has a sample.
func (c *Contest) Run(ctx context.Context, o compare.RankOptions) (*compare.Ranking, error) {
	groups, err := c.groupRivals(o)
	if err != nil {
		return nil, err
	}
	err = c.measure(ctx, groups, func() (map[fullName]bool, error) {
		ranking, err := c.rank(o)
		if err != nil {
			return nil, err
		}
		open := map[fullName]bool{}
		for _, e := range entries(ranking) {
			if e.Open() {
				open[fullName{e.Package, e.Benchmark}] = true
			}
		}
		return open, nil
	})
	if err != nil && (ctx.Err() == nil || !c.allSampled()) {
		return nil, err
	}
	c.noteMethods()
	ranking, rankErr := c.rank(o)
	return ranking, cmp.Or(err, rankErr)
}

// groupRivals puts the benchmarks that will be ranked against each other into one group.
func (c *Contest) groupRivals(o compare.RankOptions) (groups []*run.Group, err error) {
	c.reportFailures()
	listing, err := c.readListing(0, nil)
	if err != nil {
		return nil, err
	}
	ranking, err := compare.Rank(o, listing)
	if err != nil {
		return nil, err
	}
	named := c.byName()
	for _, rivals := range ranking.Cases {
		var group *run.Group
		for _, e := range rivals.Entries {
			b := named[fullName{e.Package, e.Benchmark}]
			if b == nil || b.variants[0].Failure != nil {
				continue
			}
			if group == nil || rivals.Unranked {
				group = &run.Group{}
				groups = append(groups, group)
			}
			b.group, group.Variants = group, append(group.Variants, &b.variants[0].Variant)
		}
	}
	return groups, nil
}

func (c *Contest) rank(o compare.RankOptions) (*compare.Ranking, error) {
	file, err := c.read(0, nil)
	if err != nil {
		return nil, err
	}
	return compare.Rank(o, file)
}

func entries(r *compare.Ranking) (all []*compare.Entry) {
	for _, rivals := range r.Cases {
		all = append(all, rivals.Entries...)
	}
	return all
}

// noteMethods says which benchmarks ran side by side.
func (c *Contest) noteMethods() {
	var together, alone []string
	for _, b := range c.benchmarks() {
		if b.group != nil && b.group.SideBySide {
			together = append(together, b.path)
		} else if b.group != nil {
			alone = append(alone, b.path)
		}
	}
	switch {
	case together == nil:
		c.Note("the benchmarks ran one at a time, alternating")
	case alone == nil:
		c.Note("the rivals ran side by side")
	default:
		c.Note("the rivals ran side by side, but these ran one at a time, alternating: " + strings.Join(alone, ", "))
	}
}

// Text returns the samples as Go benchmark text.
func (c *Contest) Text() []byte { return c.text(0) }
