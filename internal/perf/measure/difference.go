package measure

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/gotest"
	"github.com/foldhex/foldhex/internal/perf/render"
)

// This file finds out how a package differs between the two sides of a comparison:
// in its test files, in its binary, and in the files that its benchmarks read.

// A packageState tells how a package differs between the sides.
type packageState struct {
	testsDiffer bool
	sameBinary  bool
	readsChange bool                // means that its benchmarks may read a file that differs
	removed     []*gotest.Benchmark // are the old side's own benchmarks that the new side lacks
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

// shareTests lays the new side's test files over the old side, and returns those that stay.
func (c *Comparison) shareTests(ctx context.Context, p *testPackage, files []string) ([]string, error) {
	before, after := p.builds[oldSide], p.builds[newSide]
	if c.OwnBenchmarks {
		c.remark("%s: the test files differ, and each side ran its own.", p.path)
		return nil, nil
	}
	own := *before
	if before.binary == nil { // The old side has no benchmark here, or not even the package.
		before.binary = c.binaryOf(oldSide, after.binary.Package, c.copies[newSide])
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

// compareBinaries finds out whether both sides have the same test binary. A binary that
// holds the name of a differing file may read it at a later iteration than the first.
func (c *Comparison) compareBinaries(ctx context.Context, p *testPackage, differing []string, state *packageState) error {
	var images [2][]byte
	err := inParallel([]int{oldSide, newSide}, func(side int) (err error) {
		images[side], err = c.image(ctx, side, p.builds[side].binary)
		return err
	})
	state.sameBinary = bytes.Equal(images[oldSide], images[newSide])
	state.readsChange = state.readsChange || state.sameBinary && slices.ContainsFunc(differing, func(name string) bool {
		return path.Ext(name) != ".go" && bytes.Contains(images[newSide], []byte(path.Base(name)))
	})
	return err
}
