package measure

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/gotest"
	"github.com/foldhex/foldhex/internal/perf/lists"
)

// borrowUntracked gives the old side the untracked files that its failing functions have looked for, or that its
// errors name. It gets no others, because a file that is on both sides can no longer show what it costs.
func (p *testPackage) borrowUntracked(ctx context.Context, failing []string) error {
	before, reasons := p.builds[oldSide], ""
	if before.err != nil {
		p.failedWhole, reasons = true, before.err.Error()
	}
	functions := lists.Flat(failing, func(name string) []*gotest.Function { return before.functions[name] })
	for _, b := range failed(functions) {
		reasons += "\n" + b.Failure.Reason
	}
	added, err := before.side.files.AddUntracked(ctx, func(name string) bool {
		return strings.Contains(reasons, path.Base(name)) || before.side.anyLooksUp(functions, []string{name})
	})
	p.triedUntracked, p.failing, p.lent = len(added) == 0, append(p.failing, failing...), append(p.lent, added...)
	return err
}

// lendUntracked gives the old side for good what the packages have borrowed, and doubts whatever else uses that.
func (c *Comparison) lendUntracked(ctx context.Context) error {
	needed := lists.Flat(c.packages, func(p *testPackage) []string { return p.lent })
	if len(needed) == 0 {
		return nil
	}
	lent, err := c.sides[oldSide].files.AddUntracked(ctx, func(name string) bool {
		return slices.ContainsFunc(needed, func(file string) bool { return strings.HasPrefix(file+"/", name+"/") })
	})
	c.remark("The old side failed or skipped without untracked files, so it got them: %s.", some(lent))
	for _, p := range c.packages {
		unasked := func(asked bool) []string {
			return lists.Where(lent, func(name string) bool { return !asked || !slices.Contains(p.lent, name) })
		}
		uses := len(lists.Common(p.newest().inputs.OtherFiles, unasked(p.failedWhole))) > 0
		for name, functions := range p.newest().functions {
			asked := p.failedWhole || slices.Contains(p.failing, name)
			uses = uses || c.sides[newSide].anyLooksUp(functions, unasked(asked))
		}
		if uses {
			p.doubt = cmp.Or(p.doubt, "it uses untracked files that the old side got for another benchmark; "+
				"have git ignore those that both sides need")
		}
	}
	return err
}
