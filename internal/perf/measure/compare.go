package measure

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/perf/benchproc"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// Judging says which results count, and what makes one worse.
type Judging struct {
	compare.Options
	// Filter, unless it is nil, chooses among the benchmarks and their units.
	Filter *benchproc.Filter
}

// Run measures until every verdict is decided, or its time is up. If ctx ends, it
// returns the error, and also the verdicts so far if every benchmark has a sample.
func (c *Comparison) Run(ctx context.Context, j Judging) (*compare.Comparison, error) {
	groups, err := c.chosenGroups(j.Filter)
	if err != nil {
		return nil, err
	}
	err = c.measure(ctx, groups, func() (map[fullName]bool, error) {
		verdicts, err := c.judge(j)
		if err != nil {
			return nil, err
		}
		open := map[fullName]bool{}
		for _, row := range verdicts.Rows {
			if row.Open() {
				open[fullName{row.Package, row.FullName()}] = true
			}
		}
		return open, nil
	})
	if err != nil && (ctx.Err() == nil || !c.allSampled()) {
		return nil, err
	}
	verdicts, judgeErr := c.judge(j)
	if judgeErr != nil {
		return nil, judgeErr
	}
	if err != nil {
		verdicts.Remarks = append(verdicts.Remarks, "The run was interrupted "+c.stage+".")
	}
	return verdicts, err
}

// chosenGroups returns the groups of the benchmarks that have a result which matches the filter.
func (c *Comparison) chosenGroups(filter *benchproc.Filter) (groups []*run.Group, err error) {
	listing, err := c.readListing(newSide, filter)
	if err != nil {
		return nil, err
	}
	chosen := map[fullName]bool{}
	for _, b := range listing.Benchmarks {
		chosen[fullName{b.Package, b.Name}] = true
	}
	hadGroups := false
	for _, b := range c.benchmarks() {
		if hadGroups = hadGroups || b.group != nil; !chosen[fullName{b.pkg.path, b.name()}] {
			b.group = nil
		} else if b.group != nil {
			groups = append(groups, b.group)
		}
	}
	if hadGroups && len(chosen) == 0 && len(c.unchanged) == 0 {
		return nil, errors.New("no benchmark matches the filter")
	}
	return groups, nil
}

// allSampled reports whether every benchmark that is measured has a sample or a failure.
func (s *session) allSampled() bool {
	return !slices.ContainsFunc(s.benchmarks(), func(b *benchmark) bool { return b.group != nil && b.lacksSamples(1) })
}

// judge compares the texts of the two sides, and adds what only the measuring knows.
func (c *Comparison) judge(j Judging) (*compare.Comparison, error) {
	before, oldErr := c.read(oldSide, j.Filter)
	after, newErr := c.read(newSide, j.Filter)
	if err := errors.Join(oldErr, newErr); err != nil {
		return nil, err
	}
	verdicts := compare.Compare(before, after, j.Options)
	verdicts.OldName, verdicts.NewName = c.Old.String(), c.New.String()
	verdicts.UnchangedPackages, verdicts.Remarks = c.unchanged, slices.Clone(c.remarks)
	named := c.byName()
	for _, row := range verdicts.Rows {
		if b := named[fullName{row.Package, row.FullName()}]; b != nil && b.group != nil && row.Compared() {
			if row.Method = compare.Alternating; b.group.SideBySide {
				row.Method = compare.SideBySide
			}
			row.Spent = b.variants[oldSide].Spent + b.variants[newSide].Spent
		}
	}
	return verdicts, nil
}

// Texts returns the samples of both sides as Go benchmark text.
func (c *Comparison) Texts() (before, after []byte) { return c.text(oldSide), c.text(newSide) }
