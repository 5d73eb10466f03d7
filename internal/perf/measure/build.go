package measure

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/checkout"
	"github.com/foldhex/foldhex/internal/perf/gotest"
	"github.com/foldhex/foldhex/internal/perf/lists"
)

// layTests gives the sides the same test files, since a change to a benchmark is no change to the code.
// They are those of the new side or, in a search, those of the bad end.
func (c *Comparison) layTests(p *testPackage) error {
	from, differing, template := c.copies[newSide], [2][]string{c.differing}, gotest.Package{}
	if c.history != nil {
		from, differing, template = c.history.bad, c.fromBad, c.history.packages[p.folder]
	} else if binary := p.builds[newSide].binary; binary != nil {
		template = binary.Package
	}
	for side, b := range p.builds {
		files := testFilesOf(p.folder, differing[side])
		hasMoved := b.binary != nil && c.folderOf(side, b.binary.Dir) != p.folder
		if template.Dir == "" || len(files) == 0 || hasMoved {
			continue
		}
		if b.binary == nil { // The side has no benchmark here, or not even the package.
			b.binary = b.side.tools.Binary(relocate(template, from.Root(), c.copies[side].Root()))
		}
		b.laid = files
		if err := c.copies[side].Lay(from, files); err != nil {
			return err
		}
	}
	return nil
}

// restore takes back some of the test files that were laid over a side.
func (c *Comparison) restore(side int, b *build, files []string) error {
	b.laid = without(b.laid, files)
	return c.copies[side].Restore(files)
}

// inspect finds out what a binary is built from.
func (c *Comparison) inspect(ctx context.Context, side int, b *build) (err error) {
	if b.listing, b.err = nil, b.side.err; !b.works() {
		return nil
	}
	if len(b.laid) == 0 && len(gotest.Declarations(testFilesIn(b.binary.Dir)...)) == 0 {
		b.binary = nil // Its only benchmarks were the laid ones.
		return nil
	}
	if b.inputs, err = b.binary.Inspect(ctx); err != nil {
		return b.doesNotBuild(ctx, err)
	}
	if b.side.tools.HidesCode() == "" {
		b.binary.Listed = b.inputs.Modules
	}
	return c.addNativeInputs(side, b)
}

func testFilesIn(dir string) []string {
	names, _ := fs.Glob(os.DirFS(dir), "*_test.go")
	return lists.Each(names, func(name string) string { return filepath.Join(dir, name) })
}

// link links an inspected build, unless it is linked already, with as many of the laid files as compile there.
func (c *Comparison) link(ctx context.Context, side int, b *build) error {
	for {
		if b.works() && b.listing == nil {
			if err := b.link(ctx); err != nil {
				return err
			}
		}
		if b.err == nil || len(b.laid) == 0 {
			return nil
		}
		if err := errors.Join(c.restore(side, b, blamed(b.err.Error(), b.laid)), c.inspect(ctx, side, b)); err != nil {
			return err
		}
	}
}

// differingFor returns the files that differ between the copies, now that a package's test files have been laid.
func (c *Comparison) differingFor(p *testPackage) []string {
	before, after := p.builds[oldSide].laid, p.builds[newSide].laid
	if c.history == nil {
		return without(c.differing, before)
	}
	// A test file is the bad end's on a side that has had it laid, or that had it anyway.
	isOwn := func(side int, laid []string, name string) bool {
		return slices.Contains(c.fromBad[side], name) && !slices.Contains(laid, name)
	}
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(c.differing, before, after))))
	tests := testFilesOf(p.folder, all)
	return slices.DeleteFunc(all, func(name string) bool {
		return slices.Contains(tests, name) && !isOwn(oldSide, before, name) && !isOwn(newSide, after, name)
	})
}

// remarkOnTests says which test files ran, where the sides had different ones.
func (c *Comparison) remarkOnTests(p *testPackage) {
	if c.history != nil {
		kept := without(testFilesOf(p.folder, c.fromBad[newSide]), p.builds[newSide].laid)
		if len(kept) > 0 && !c.OwnBenchmarks {
			c.remark("%v ran its own test files where the bad end's do not work: %s.", c.New.Revision, some(kept))
		}
		return
	}
	before, files := p.builds[oldSide], testFilesOf(p.folder, c.differing)
	switch kept := without(files, before.laid); {
	case len(files) == 0 || !before.works() || c.folderOf(oldSide, before.binary.Dir) != p.folder:
	case c.OwnBenchmarks:
		c.remark("%s: the test files differ, and each side ran its own.", p.path)
	case len(before.laid) == 0:
		c.remark("%s: the new side's test files do not work on the old code, so each side ran its own.", p.path)
	case len(kept) > 0:
		c.remark("%s: both sides ran the new side's test files, "+
			"but the old side kept its own where those do not build: %s.", p.path, some(kept))
	default:
		c.remark("%s: the test files differ, and both sides ran those of the new side.", p.path)
	}
}

// borrowedInput returns a file from which a commit was built, although git ignores it and --prepare has not made it.
func (c *Comparison) borrowedInput(p *testPackage) string {
	for side, b := range p.builds {
		for _, name := range slices.Concat(b.inputs.GoFiles, b.inputs.OtherFiles) {
			if !c.source(side).Revision.IsWorkingTree() && isBorrowed(c.copies[side], c.checkout.Root(), name) {
				return name
			}
		}
	}
	return ""
}

func isBorrowed(files *checkout.Copy, root, name string) bool {
	if !files.Borrowed(name) {
		return false
	}
	copied, copyErr := os.Stat(filepath.Join(files.Root(), name))
	original, err := os.Stat(filepath.Join(root, name))
	return copyErr != nil || err != nil || copied.ModTime().Equal(original.ModTime())
}

// checkFlags fails if the sides have different build flags that change no binary.
func (c *Comparison) checkFlags(ctx context.Context) error {
	if slices.Equal(c.Old.Flags, c.New.Flags) || !slices.Equal(c.Old.Env, c.New.Env) || len(c.packages) == 0 {
		return nil
	}
	for _, p := range c.packages {
		if !p.builds[oldSide].works() || !p.builds[newSide].works() {
			return nil
		}
		var images [2][]byte
		err := inParallel(bothSides, func(side int) error {
			image, err := p.builds[side].binary.Image(ctx)
			// The paths of the copies are equally long, so the rest can be compared byte for byte.
			images[side] = bytes.ReplaceAll(image, []byte(filepath.ToSlash(c.copies[side].Root())), nil)
			return err
		})
		if err != nil || !bytes.Equal(images[oldSide], images[newSide]) {
			return err
		}
	}
	return errors.New("the build flags change no binary: both sides would run the same code")
}
