package measure

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/checkout"
	"github.com/foldhex/foldhex/internal/perf/gotest"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// Sides says what a comparison compares.
type Sides struct {
	Old, New Source
	// OwnBenchmarks lets the old side run its own test files, and not those of the new side.
	OwnBenchmarks bool
	// All measures a package even if it cannot have changed.
	All bool

	history *History // If it is set, both sides get its test files.
}

// A Comparison is an experiment on two builds of the checkout around the current folder.
type Comparison struct {
	*session
	Sides
	checkout  checkout.Checkout
	dir       string
	copies    []*checkout.Copy
	differing []string // are the files that differ between the copies, sorted

	unchanged []string // are the packages that were left out
	remarks   []string
	untracked bool // The old side has been given the untracked files.
}

// Prepare copies and builds both sides, and lists their benchmarks. If it
// succeeds, the caller must call Close.
func Prepare(ctx context.Context, source checkout.Checkout, sides Sides, o Options) (c *Comparison, err error) {
	o.Labels = append(slices.Clip(o.Labels), [2]string{"old", sides.Old.String()}, [2]string{"new", sides.New.String()})
	if c, err = newComparison(source, sides, o); err != nil {
		return nil, err
	}
	if err := c.prepare(ctx); err != nil {
		c.Close(ctx)
		return nil, err
	}
	return c, nil
}

func newComparison(source checkout.Checkout, sides Sides, o Options) (c *Comparison, err error) {
	c = &Comparison{Sides: sides, checkout: source}
	if c.dir, err = os.Getwd(); err != nil {
		return nil, err
	}
	c.session, err = newSession(o)
	return c, err
}

func (c *Comparison) prepare(ctx context.Context) (err error) {
	if err := c.addCopy(ctx, "old", c.Old); err != nil {
		return err
	}
	if err := c.addCopy(ctx, "new", c.New); err != nil {
		return err
	}
	if c.history != nil {
		if err := c.history.shareTests(ctx, c); err != nil {
			return err
		}
	}
	if c.differing, err = checkout.Diff(ctx, c.copies[oldSide], c.copies[newSide]); err != nil {
		return err
	}
	if err := c.findPackages(ctx); err != nil {
		return err
	}
	if err := c.linkAll(ctx); err != nil {
		return err
	}
	var states []packageState
	for _, p := range c.packages {
		state, err := c.preparePackage(ctx, p)
		if err != nil {
			return err
		}
		states = append(states, state)
	}
	if err := c.checkSelection(); err != nil {
		return err
	}
	if !slices.Equal(c.Old.Flags, c.New.Flags) && slices.Equal(c.Old.Env, c.New.Env) && !slices.ContainsFunc(states, func(s packageState) bool { return !s.sameBinary }) {
		return errors.New("the build flags change no binary: both sides would run the same code")
	}
	for i, p := range c.packages {
		if err := c.choose(p, states[i]); err != nil {
			return err
		}
	}
	return nil
}

// A packageState tells how a package differs between the sides.
type packageState struct {
	testsDiffer bool
	sameBinary  bool
	// ReadsChange means that its benchmarks may read a file that differs.
	readsChange bool
	// Removed are the old side's own benchmarks that the new side lacks.
	removed []*gotest.Benchmark
}

// preparePackage lists a package on both sides, with the new side's test files where they work.
func (c *Comparison) preparePackage(ctx context.Context, p *testPackage) (state packageState, err error) {
	before, after := p.builds[oldSide], p.builds[newSide]
	if state.readsChange, err = opens(c.copies[newSide].Root(), c.differing, func() error { return after.list(ctx) }); err != nil {
		return state, err
	}
	var testFiles []string
	if after.binary != nil {
		if folder, ok := c.folderOf(newSide, after.binary.Dir); ok {
			testFiles = testFilesOf(folder, c.differing)
		}
	}
	differing := c.differing
	oldReads, err := c.listOld(ctx, before, differing)
	if state.testsDiffer = len(testFiles) > 0; err == nil && state.testsDiffer && after.linked() {
		state.removed = slices.DeleteFunc(slices.Clone(before.Benchmarks), func(b *gotest.Benchmark) bool { return after.find(b) != nil })
		var laid []string
		if laid, err = c.shareTests(ctx, p, testFiles); len(laid) > 0 {
			// Both sides now have the same version of those files, so see again what else they read.
			differing = slices.DeleteFunc(slices.Clone(differing), func(name string) bool { return slices.Contains(laid, name) })
			if state.readsChange, err = opens(c.copies[newSide].Root(), differing, func() error { return after.list(ctx) }); err == nil {
				oldReads, err = c.listOld(ctx, before, differing)
			}
		}
	}
	if err != nil {
		return state, err
	}
	state.readsChange = state.readsChange || oldReads
	mayLeaveOut := !c.All && len(after.Benchmarks) > 0
	if before.linked() && after.linked() && slices.Equal(c.Old.Env, c.New.Env) && (mayLeaveOut || !slices.Equal(c.Old.Flags, c.New.Flags)) {
		err = c.compareBinaries(ctx, p, differing, &state)
	}
	for _, b := range state.removed {
		if before.find(b) == nil {
			before.Benchmarks = append(before.Benchmarks, b)
		}
	}
	p.matchBenchmarks()
	return state, err
}

// listOld lists the old side, and reports whether it read one of the files. If a
// benchmark fails there, it may only lack data that git does not track.
func (c *Comparison) listOld(ctx context.Context, b *build, files []string) (bool, error) {
	reads, err := opens(c.copies[oldSide].Root(), files, func() error { return b.list(ctx) })
	if err != nil || c.untracked || !b.linked() || b.working() == len(b.Benchmarks) && b.err == nil {
		return reads, err
	}
	c.untracked = true
	added, err := c.copies[oldSide].AddUntracked(ctx)
	if err != nil || len(added) == 0 {
		return reads, err
	}
	c.Note(fmt.Sprintf("a benchmark fails on the old side, which therefore gets %s, such as %s", render.Plural(len(added), "untracked file"), added[0]))
	return true, b.list(ctx)
}

// working counts the listed benchmarks that have not failed.
func (b *build) working() (n int) {
	for _, test := range b.Benchmarks {
		if test.Failure == nil || test.Failure.Kind.Declined() {
			n++
		}
	}
	return n
}

// shareTests lays the new side's test files over the old side, and returns those that stay.
func (c *Comparison) shareTests(ctx context.Context, p *testPackage, files []string) ([]string, error) {
	before, after := p.builds[oldSide], p.builds[newSide]
	if c.OwnBenchmarks {
		c.remark("%s: the test files differ, and each side ran its own.", p.path)
		return nil, nil
	}
	own := *before
	if before.binary == nil { // The old side has no benchmark here, or not even the package.
		copied := after.binary.Package
		for _, dir := range []*string{&copied.Dir, &copied.ModuleDir, &copied.BuildDir} {
			folder, _ := c.folderOf(newSide, *dir)
			*dir = filepath.Join(c.copies[oldSide].Root(), folder)
		}
		before.binary = before.side.tools.Binary(copied)
	}
	o, err := layOver(c.copies[oldSide].Root(), c.copies[newSide].Root(), c.scratch, files)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(o.link(ctx, before), before.list(ctx)); err != nil {
		return nil, err
	}
	// The new files must not cost the old side a benchmark that it can run with its own.
	lost := slices.ContainsFunc(own.Benchmarks, func(b *gotest.Benchmark) bool {
		shared := before.find(b)
		return b.Failure == nil && after.find(b) != nil && (shared == nil || shared.Failure != nil)
	})
	if len(o.laid) == 0 || lost || before.err != nil && own.err == nil {
		if err := o.takeBack(o.laid); err != nil {
			return nil, err
		}
		if *before = own; own.linked() {
			c.remark("%s: the new side's test files do not work on the old code, so each side ran its own.", p.path)
			return nil, before.binary.Link(ctx)
		}
		return nil, nil
	}
	if kept := slices.DeleteFunc(slices.Clone(files), func(name string) bool { return slices.Contains(o.laid, name) }); len(kept) > 0 {
		c.remark("%s: both sides ran the new side's test files, but the old side kept its own in place of what does not build there: %s.", p.path, strings.Join(kept, ", "))
	} else {
		c.remark("%s: the test files differ, and both sides ran those of the new side.", p.path)
	}
	return o.laid, nil
}

func (c *Comparison) remark(format string, args ...any) {
	c.remarks = append(c.remarks, fmt.Sprintf(format, args...))
}

// compareBinaries finds out whether both sides have the same test binary. A binary that
// holds the name of a differing file may read it at a later iteration than the first.
func (c *Comparison) compareBinaries(ctx context.Context, p *testPackage, differing []string, state *packageState) error {
	var images [2][]byte
	err := inParallel([]int{oldSide, newSide}, func(side int) error {
		image, err := p.builds[side].binary.Image(ctx)
		images[side] = bytes.ReplaceAll(image, []byte(filepath.ToSlash(c.copies[side].Root())), nil)
		return err
	})
	state.sameBinary = bytes.Equal(images[oldSide], images[newSide])
	state.readsChange = state.readsChange || state.sameBinary && slices.ContainsFunc(differing, func(name string) bool {
		return path.Ext(name) != ".go" && bytes.Contains(images[newSide], []byte(path.Base(name)))
	})
	return err
}

// choose gives a group to each benchmark of a package that has to be measured.
func (c *Comparison) choose(p *testPackage, state packageState) error {
	before, after := p.builds[oldSide], p.builds[newSide]
	if state.sameBinary && !state.readsChange && !c.All && len(p.benchmarks) > 0 {
		c.unchanged = append(c.unchanged, p.path)
		if before.err = nil; !state.testsDiffer {
			after.err = nil
		}
		// What the change did to the benchmarks themselves still counts.
		p.benchmarks = slices.DeleteFunc(p.benchmarks, func(b *benchmark) bool {
			v := b.variants[newSide]
			return v != nil && (v.Failure == nil || v.Failure.Kind.Declined() || !state.testsDiffer)
		})
	}
	if after.err != nil {
		c.Note(after.err.Error())
	} else if before.err != nil {
		if err := c.brokenAtBase(before.err); err != nil {
			return err
		}
	}
	for _, b := range p.benchmarks {
		old, current := b.variants[oldSide], b.variants[newSide]
		switch {
		case current == nil || current.Failure != nil:
			if old != nil { // One iteration shows that it existed.
				old.Samples = []run.Sample{old.test.First}
			}
		case old != nil && old.Failure == nil:
			b.group = &run.Group{Variants: []*run.Variant{&old.Variant, &current.Variant}}
		case old != nil && old.Failure.Kind != results.Skipped && len(c.copies[oldSide].Unfetched) > 0:
			return c.brokenAtBase(fmt.Errorf("%s failed: %w", before.side.of(b.path), old.Failure))
		default: // With nothing to compare it with, one run shows that it works.
			b.group = &run.Group{Variants: []*run.Variant{&current.Variant}, Rounds: 1}
		}
	}
	return nil
}
