package measure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/checkout"
	"github.com/foldhex/foldhex/internal/perf/gotest"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/render"
)

// Sides says what a comparison compares.
type Sides struct {
	Old, New Source
	// Command, if set, runs in each side's copy before it is built.
	Command string
	// OwnBenchmarks lets each side run its own test files.
	OwnBenchmarks bool
	// All measures a benchmark even if the change cannot reach it.
	All   bool
	Shard Shard

	history *History // If it is set, both sides get its test files.
}

// A Comparison is an experiment on two builds of the checkout around the current folder.
type Comparison struct {
	*session
	Sides
	findings
	checkout  checkout.Checkout
	differing []string // These files differ between the copies as they were made. They are sorted.
	remarks   []string

	// Earlier attempts at preparing have shown these.
	needsLargeFiles bool
	destructive     map[string]error // These packages delete their folder, and other packages with it.
}

// errAgain says that an attempt has shown something new, and that preparing must start afresh.
var errAgain = errors.New("another attempt is needed")

// Prepare copies and builds both sides, and lists the benchmarks that the change reaches.
// If it succeeds, the caller must call Close.
func Prepare(ctx context.Context, source checkout.Checkout, sides Sides, o Options) (*Comparison, error) {
	o.Labels = append(slices.Clip(o.Labels), [2]string{"old", sides.Old.String()}, [2]string{"new", sides.New.String()})
	s, err := newSession(o, source.Root())
	if err != nil {
		return nil, err
	}
	c := &Comparison{session: s, Sides: sides, checkout: source, destructive: map[string]error{}}
	for err = errAgain; errors.Is(err, errAgain); {
		err = c.prepare(ctx)
	}
	if err != nil {
		c.Close(ctx)
		return nil, err
	}
	return c, nil
}

func (c *Comparison) prepare(ctx context.Context) (err error) {
	c.sides, c.packages, c.remarks = nil, nil, nil
	c.findings = findings{changed: map[string]bool{}, executed: map[string]bool{}}
	if err := c.makeSides(ctx); err != nil {
		return err
	}
	if err := c.findPackages(ctx); err != nil {
		return err
	}
	if total := c.selectFunctions(); total > 0 && len(c.packages) == 0 {
		c.remark("This shard is empty, since the selection has only %s.", render.Plural(total, "benchmark function"))
		return nil
	}
	for i, p := range c.packages {
		c.Note(fmt.Sprintf("building %s (%d of %d)", p.path, i+1, len(c.packages)))
		if err := c.preparePackage(ctx, p); err != nil {
			return err
		}
		// The next package must show by itself whether it needs untracked files.
		if err := c.sides[oldSide].files.Restore(p.lent); err != nil {
			return err
		}
	}
	c.remarkOnGo()
	return cmp.Or(c.lendUntracked(ctx), c.checkSelection(c.checkout.Root()), c.checkFlags(ctx))
}

func (c *Comparison) makeSides(ctx context.Context) (err error) {
	// One side follows the other, since two commands of --prepare might write to the same place outside.
	if err := c.makeSide(ctx, "old", c.Old); err != nil {
		return err
	}
	if err := c.makeSide(ctx, "new", c.New); err != nil {
		return err
	}
	before, after := c.sides[oldSide], c.sides[newSide]
	c.differing, err = checkout.Diff(ctx, before.files, after.files)
	if err != nil || c.history == nil {
		before.own = c.differing
		return err
	}
	return inParallel(c.sides, func(s *side) (err error) {
		s.own, err = checkout.Diff(ctx, s.files, c.history.bad)
		return err
	})
}

func (c *Comparison) remark(format string, args ...any) {
	if remark := fmt.Sprintf(format, args...); !slices.Contains(c.remarks, remark) {
		c.remarks = append(c.remarks, remark)
	}
}

// preparePackage lists the benchmarks of a package that the change reaches, or says why it cannot.
func (c *Comparison) preparePackage(ctx context.Context, p *testPackage) error {
	if reason := c.destructive[p.path]; reason != nil {
		p.newest().err = reason
		return c.addDoubt(p)
	}
	own, err := c.listOwn(ctx, p)
	if err == nil && !c.OwnBenchmarks {
		err = c.layTests(p)
	}
	var reached []string
	for again := true; err == nil && again; {
		if reached, err = c.list(ctx, p, own); err == nil {
			again, err = c.mend(ctx, p, reached)
		}
	}
	if err != nil {
		return err
	}
	p.addBenchmarks(p.selected)
	p.addRemoved(own)
	// An unreached function was listed only to see whether its edit broke it.
	p.benchmarks = slices.DeleteFunc(p.benchmarks, func(b *benchmark) bool {
		return b.newest() != nil && slices.Contains(p.unreached, gotest.FunctionOf(b.path)) && !b.newest().WentWrong()
	})
	if len(reached) > 0 {
		c.remarkOnTests(p)
	}
	for _, b := range p.builds {
		b.listing = nil // It can be large.
		c.compiled = append(c.compiled, b.inputs.GoFiles...)
	}
	return c.addDoubt(p)
}

// ownTests tells what became of the old side's own benchmark functions.
type ownTests struct {
	declared []gotest.Declaration
	edited   []string // These functions have another text on the new side, or only one side has them.
	build    build    // This holds the listing of those that the old side has.
}

// listOwn lists the old side's own version of the functions that were edited or removed.
// Once the test files are shared, nothing would show that one of their benchmarks has gone.
func (c *Comparison) listOwn(ctx context.Context, p *testPackage) (own ownTests, err error) {
	before, after := p.builds[oldSide], p.builds[newSide]
	own.declared = before.declared()
	if after.binary == nil || c.history != nil {
		return own, nil
	}
	isSelected := func(names []string) []string { return without(names, without(names, p.selected)) }
	own.edited = isSelected(edited(after.binary.Declared, own.declared))
	gone := isSelected(edited(own.declared, after.binary.Declared))
	if len(gone) == 0 || c.OwnBenchmarks {
		return own, nil
	}
	own.build = *before
	if err := cmp.Or(own.build.inspect(ctx), own.build.linkLaid(ctx)); err != nil {
		return own, err
	}
	return own, own.build.list(ctx, gone)
}

// addRemoved adds the benchmarks that only the old side's own test files have.
func (p *testPackage) addRemoved(own ownTests) {
	only := testPackage{builds: []*build{&own.build, p.builds[newSide]}}
	only.addBenchmarks(p.selected)
	for _, b := range only.benchmarks {
		isKnown := slices.ContainsFunc(p.benchmarks, func(other *benchmark) bool { return other.name() == b.name() })
		if b.pkg = p; b.newest() == nil && !isKnown && p.builds[newSide].err == nil {
			p.benchmarks = append(p.benchmarks, b)
		}
	}
}

// list builds a package, and lists the functions that the change reaches. It returns those.
func (c *Comparison) list(ctx context.Context, p *testPackage, own ownTests) (reached []string, err error) {
	before, after := p.builds[oldSide], p.builds[newSide]
	p.unreached = nil
	if err := inParallel(p.builds, func(b *build) error { return b.inspect(ctx) }); err != nil {
		return nil, err
	}
	if reached, err = c.findReached(ctx, p); err != nil {
		return nil, err
	}
	if len(reached) > 0 && after.works() {
		c.Note("listing the benchmarks of " + render.Plural(len(reached), "function"))
	}
	if len(reached) > 0 {
		err = cmp.Or(before.linkLaid(ctx), before.list(ctx, reached))
	}
	err = cmp.Or(err, after.list(ctx, slices.Concat(reached, without(own.edited, reached))))
	// A function that came with the change is new to the old side, if it does not work there.
	for name, functions := range before.functions {
		if !hasFunction(own.declared, name) && c.history == nil && p.triedUntracked && len(failed(functions)) > 0 {
			delete(before.functions, name)
		}
	}
	return reached, err
}

// failed returns the benchmarks of some functions that failed or were skipped.
func failed(functions []*gotest.Function) []*gotest.Benchmark {
	all := lists.Flat(functions, func(f *gotest.Function) []*gotest.Benchmark { return f.Benchmarks })
	return lists.Where(all, func(b *gotest.Benchmark) bool { return b.Failure != nil })
}

// mend tries a remedy for what went wrong in a package, and reports whether the package should be listed again.
func (c *Comparison) mend(ctx context.Context, p *testPackage, reached []string) (again bool, err error) {
	before, after := p.builds[oldSide], p.builds[newSide]
	failing := lists.Where(reached, func(name string) bool {
		olds, news := before.functions[name], after.functions[name]
		return news != nil && len(failed(olds)) > len(failed(news))
	})
	t := trouble{
		untracked: !p.triedUntracked, laidTests: len(before.laid) > 0,
		onlyOld: len(failing) > 0 || before.err != nil && after.err == nil,
	}
	for _, b := range p.builds {
		if b.err != nil && b.binary != nil && b.binary.Vanished() && len(b.functions) > 0 {
			c.destructive[p.path] = b.err
			return false, errAgain
		}
		postponed := b.side.files.Postponed
		t.anywhere = t.anywhere || b.err != nil || b.namesAny(postponed)
		t.largeFiles = t.largeFiles || len(postponed) > 0
		for _, functions := range b.functions {
			t.anywhere = t.anywhere || len(failed(functions)) > 0 || b.side.anyLooksUp(functions, postponed)
		}
	}
	switch t.remedy() {
	case addUntracked:
		return true, p.borrowUntracked(ctx, failing)
	case useOwnTests:
		return true, before.restore(before.laid)
	case addLargeFiles:
		c.needsLargeFiles = true
		c.Note("a benchmark may need large files that git ignores, so they are copied: " +
			some(after.side.files.Postponed))
		return false, errAgain
	}
	return false, nil
}

// addDoubt records why a package's results cannot account for it. Where the old side's
// own settings may be to blame for its failure, that is an error instead.
func (c *Comparison) addDoubt(p *testPackage) error {
	oldErr, newErr := p.builds[oldSide].err, p.builds[newSide].err
	switch name := p.borrowedInput(c.checkout.Root()); {
	case newErr != nil:
		c.remark("%v", newErr)
	case oldErr != nil && len(c.Old.Flags)+len(c.Old.Env) > 0:
		return oldErr
	case oldErr != nil:
		reason := fmt.Sprintf("%v\nChoose another --base, or give --prepare what this one needs.", oldErr)
		p.doubt = reason + onLines(c.sides[oldSide].files.Lacks)
	case name != "":
		p.unreached = nil // The code only looks the same.
		p.doubt = "it is built from " + name + ", which git ignores, so its version " +
			"at each revision is unknown; give the command that makes it, as in --prepare 'go generate ./...'"
	}
	return nil
}
