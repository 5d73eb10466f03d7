package measure

import (
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/perf/benchproc"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/results"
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
	if err := c.applyFilter(j.Filter); err != nil {
		return nil, err
	}
	verdicts, err := conclude(ctx, c.session, func() (*compare.Comparison, map[fullName]bool, error) {
		verdicts, err := c.judge(j)
		if replaced := false; err == nil && ctx.Err() == nil {
			if replaced, err = c.confirmCounts(ctx, verdicts); replaced && err == nil {
				verdicts, err = c.judge(j)
			}
		}
		if err != nil {
			return nil, nil, err
		}
		open, named := map[fullName]bool{}, c.byName()
		for _, row := range verdicts.Rows {
			name := fullName{row.Package, row.FullName()}
			if row.Open() && named[name] != nil && !named[name].newest().isAtEqualN(row.Unit) {
				open[name] = true
			}
		}
		return verdicts, open, nil
	})
	if verdicts != nil && err != nil {
		verdicts.Remarks = append(verdicts.Remarks, "The run was interrupted "+c.stage+".")
	}
	return verdicts, err
}

// applyFilter takes the runs from the benchmarks that have no result which matches a filter.
func (c *Comparison) applyFilter(filter *benchproc.Filter) error {
	listing, err := c.readListing(newSide, filter)
	if err != nil || filter == nil {
		return err
	}
	chosen := map[fullName]bool{}
	for _, b := range listing.Benchmarks {
		chosen[fullName{b.Package, b.Name}] = true
	}
	anyDropped := false
	for _, b := range c.benchmarks() {
		if b.group != nil && !chosen[b.fullName()] {
			b.group, anyDropped = nil, true
			b.variants = make([]*variant, len(b.variants))
		}
	}
	anyLeft := slices.ContainsFunc(listing.Benchmarks, func(b *results.Benchmark) bool { return len(b.Runs) > 0 })
	if anyDropped && !anyLeft {
		return errors.New("no benchmark matches the filter")
	}
	return nil
}

// judge compares the texts of the two sides, and adds what only the measuring knows.
func (c *Comparison) judge(j Judging) (*compare.Comparison, error) {
	if len(c.benchmarks()) == 0 {
		j.Filter = nil // The change reaches nothing, whatever the filter would choose.
	}
	oldText, newText := c.Texts()
	before, oldErr := read(oldText, "old", j.Filter)
	after, newErr := read(newText, "new", j.Filter)
	if err := errors.Join(oldErr, newErr); err != nil {
		return nil, err
	}
	verdicts := compare.Compare(before, after, j.Options)
	verdicts.OldName, verdicts.NewName = c.Old.String(), c.New.String()
	verdicts.Remarks, verdicts.EmptyShard = slices.Concat(c.remarks, c.crashes()), len(c.packages) == 0
	c.addFindings(verdicts)
	named := c.byName()
	for _, row := range verdicts.Rows {
		if b := named[fullName{row.Package, row.FullName()}]; b != nil && b.group != nil && row.Compared() {
			row.Method, row.MethodReason = compare.Alternating, b.group.Why
			if b.group.Way == run.SideBySide {
				row.Method = compare.SideBySide
			}
			row.Spent = b.variants[oldSide].Spent + b.variants[newSide].Spent
		}
	}
	return verdicts, nil
}

// crashes quotes what went wrong on the new side, even where a second try succeeded.
func (c *Comparison) crashes() (remarks []string) {
	for _, b := range c.benchmarks() {
		switch v := b.newest(); {
		case v == nil:
		case v.WentWrong():
			remarks = append(remarks, v.build.side.of(b.path)+" failed: "+v.Failure.Reason)
		case crashOf(v) != nil:
			remarks = append(remarks, v.build.side.of(b.path)+" failed in a run that was repeated: "+crashOf(v).Reason)
		}
	}
	return remarks
}

// addFindings says what the change reaches.
func (c *Comparison) addFindings(verdicts *compare.Comparison) {
	for _, p := range c.packages {
		if len(p.unreached) == len(p.selected) {
			verdicts.UnchangedPackages = append(verdicts.UnchangedPackages, p.path)
		} else if !c.partial && len(p.doubts) == 0 {
			for _, b := range p.benchmarks {
				name := compare.Name{Package: p.path, Name: functionOf(b.path)}
				if b.group != nil && b.group.Paired && !slices.Contains(verdicts.Reached, name) {
					verdicts.Reached = append(verdicts.Reached, name)
				}
			}
		}
	}
	verdicts.ChangedFunctions = slices.Sorted(maps.Keys(c.changed))
	if c.partial || c.Shard.Of > 1 || c.history != nil {
		return
	}
	isUnexecuted := func(name string) bool { return !c.executed[name] }
	verdicts.UnexecutedFunctions = lists.Where(verdicts.ChangedFunctions, isUnexecuted)
	unbuilt := lists.Where(c.differing, func(name string) bool {
		isForTests := strings.HasSuffix(name, "_test.go") || strings.Contains(name, "testdata/")
		return path.Ext(name) == ".go" && !isForTests && !c.compiled[name]
	})
	if len(unbuilt) > 0 {
		remark := "No selected benchmark is built from these changed files: " + some(unbuilt) + "."
		verdicts.Remarks = append(verdicts.Remarks, remark)
	}
}

// Texts returns the samples of both sides as Go benchmark text.
func (c *Comparison) Texts() (before, after []byte) {
	return c.text(oldSide, nil), c.text(newSide, func(w *results.Writer, p *testPackage) {
		for _, name := range p.unreached {
			w.Unreached(name)
		}
		for _, d := range p.doubts {
			w.Unaccounted(d.name, d.reason)
		}
		for _, b := range p.benchmarks {
			if reason := doubtAbout(b.variants[oldSide], b.newest(), c.lacks()); reason != "" {
				w.Unaccounted(b.path, reason)
			}
		}
	})
}
