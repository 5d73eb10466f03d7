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
	"github.com/foldhex/foldhex/internal/perf/gotest"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// Run measures until every verdict is decided, or its time is up. The filter, unless it is nil, chooses among
// the benchmarks and their units. If ctx ends, Run returns the error, and also the verdicts so far if every
// benchmark has a sample.
func (c *Comparison) Run(ctx context.Context, o compare.Options, only *benchproc.Filter) (*compare.Comparison, error) {
	if err := c.groupSides(only); err != nil {
		return nil, err
	}
	verdicts, err := conclude(ctx, c.session, func() (*compare.Comparison, []*benchmark, error) {
		verdicts, err := c.judge(o, only)
		if replaced := false; err == nil && ctx.Err() == nil {
			if replaced, err = c.confirmCounts(ctx, verdicts); replaced && err == nil {
				verdicts, err = c.judge(o, only)
			}
		}
		if err != nil {
			return nil, nil, err
		}
		var open []*benchmark
		for _, row := range verdicts.Rows {
			if b := c.find(row.Package, row.FullName()); row.Open() && b != nil && !b.newest().isAtEqualN(row.Unit) {
				open = append(open, b)
			}
		}
		return verdicts, open, nil
	})
	if verdicts != nil && err != nil {
		verdicts.Remarks = append(verdicts.Remarks, "The run was interrupted "+c.stage+".")
	}
	return verdicts, err
}

// groupSides gives each benchmark its runs, unless it has no result that matches a filter.
func (c *Comparison) groupSides(filter *benchproc.Filter) error {
	// A function that is left out gets a made-up result, so that the filter can match its name.
	listing, err := results.Parse(c.text(newSide, func(w *results.Writer, p *testPackage) {
		for _, name := range p.unreached {
			for _, unit := range []string{"ns/op", "B/op", "allocs/op"} {
				w.Result(name, 1, results.Value{Value: 1, Unit: unit})
			}
		}
	}), "the listing", filter)
	if err != nil {
		return err
	}
	chosen := lists.Set(listing.Benchmarks, func(b *results.Benchmark) *benchmark { return c.find(b.Package, b.Name) })
	anyLeft := slices.ContainsFunc(listing.Benchmarks, func(b *results.Benchmark) bool { return len(b.Runs) > 0 })
	for _, b := range c.benchmarks() {
		switch group := groupOf(b.variants[oldSide], b.newest()); {
		case group == nil || filter == nil || chosen[c.find(b.pkg.path, b.name())]:
			b.group = group
		case !anyLeft:
			return errors.New("no benchmark matches the filter")
		default:
			clear(b.variants)
		}
	}
	return nil
}

// judge compares the texts of the two sides, and adds what only the measuring knows.
func (c *Comparison) judge(o compare.Options, filter *benchproc.Filter) (*compare.Comparison, error) {
	if len(c.benchmarks()) == 0 {
		filter = nil // The change reaches nothing, whatever the filter would choose.
	}
	oldText, newText := c.Texts()
	before, oldErr := results.Parse(oldText, "old", filter)
	after, newErr := results.Parse(newText, "new", filter)
	if err := errors.Join(oldErr, newErr); err != nil {
		return nil, err
	}
	verdicts := compare.Compare(before, after, o)
	verdicts.OldName, verdicts.NewName = c.Old.String(), c.New.String()
	verdicts.Remarks, verdicts.EmptyShard = slices.Concat(c.remarks, c.crashes()), len(c.packages) == 0
	c.addFindings(verdicts)
	for _, row := range verdicts.Rows {
		if b := c.find(row.Package, row.FullName()); b != nil && b.group != nil && row.Compared() {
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
		} else if !c.partial && p.doubt == "" {
			for _, b := range p.benchmarks {
				name := results.Name{Package: p.path, Name: gotest.FunctionOf(b.path)}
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
		return path.Ext(name) == ".go" && !isForTests && !slices.Contains(c.compiled, name)
	})
	if len(unbuilt) > 0 {
		remark := "No selected benchmark is built from these changed files: " + some(unbuilt) + "."
		verdicts.Remarks = append(verdicts.Remarks, remark)
	}
}

// Texts returns the samples of both sides as Go benchmark text.
func (c *Comparison) Texts() (before, after []byte) {
	onlyOldLacks := without(c.sides[oldSide].files.Lacks, c.sides[newSide].files.Lacks)
	return c.text(oldSide, nil), c.text(newSide, func(w *results.Writer, p *testPackage) {
		for _, name := range p.unreached {
			w.Unreached(name)
		}
		if p.doubt != "" {
			w.Unaccounted("", p.doubt)
		}
		for _, b := range p.benchmarks {
			if reason := doubtAbout(b.variants[oldSide], b.newest(), onlyOldLacks); reason != "" {
				w.Unaccounted(b.path, reason)
			}
		}
	})
}
