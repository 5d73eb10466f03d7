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
	from, template := c.sides[newSide].files, gotest.Package{}
	if c.history != nil {
		from, template = c.history.bad, c.history.packages[p.folder]
	} else if binary := p.builds[newSide].binary; binary != nil {
		template = binary.Package
	}
	for _, b := range p.builds {
		files := testFilesOf(p.folder, b.side.own)
		hasMoved := b.binary != nil && b.side.folderOf(b.binary.Dir) != p.folder
		if template.Dir == "" || len(files) == 0 || hasMoved {
			continue
		}
		if b.binary == nil { // The side has no benchmark here, or not even the package.
			b.binary = b.side.tools.Binary(relocate(template, from.Root(), b.side.root))
		}
		b.laid = files
		if err := b.side.files.Lay(from, files); err != nil {
			return err
		}
	}
	return nil
}

// restore takes back some of the test files that were laid over a side.
func (b *build) restore(files []string) error {
	b.laid = without(b.laid, files)
	return b.side.files.Restore(files)
}

// inspect finds out what a binary is built from.
func (b *build) inspect(ctx context.Context) (err error) {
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
	return b.addNativeInputs()
}

func testFilesIn(dir string) []string {
	names, _ := fs.Glob(os.DirFS(dir), "*_test.go")
	return lists.Each(names, func(name string) string { return filepath.Join(dir, name) })
}

// linkLaid links an inspected build, unless it is linked already, with as many of the laid files as compile there.
func (b *build) linkLaid(ctx context.Context) error {
	for {
		if b.works() && b.listing == nil {
			if err := b.link(ctx); err != nil {
				return err
			}
		}
		if b.err == nil || len(b.laid) == 0 {
			return nil
		}
		if err := errors.Join(b.restore(blamed(b.err.Error(), b.laid)), b.inspect(ctx)); err != nil {
			return err
		}
	}
}

// differingFor returns the files that differ between the copies, now that a package's test files have been laid.
func (c *Comparison) differingFor(p *testPackage) []string {
	before, after := p.builds[oldSide], p.builds[newSide]
	// A test file is the shared one on a side that has had it laid, or that had it anyway.
	own := slices.Concat(without(before.side.own, before.laid), without(after.side.own, after.laid))
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(c.differing, before.laid, after.laid))))
	return without(all, without(testFilesOf(p.folder, all), own))
}

// remarkOnTests says which test files ran, where the sides had different ones.
func (c *Comparison) remarkOnTests(p *testPackage) {
	if c.history != nil {
		kept := without(testFilesOf(p.folder, c.sides[newSide].own), p.builds[newSide].laid)
		if len(kept) > 0 && !c.OwnBenchmarks {
			c.remark("%v ran its own test files where the bad end's do not work: %s.", c.New.Revision, some(kept))
		}
		return
	}
	before, files := p.builds[oldSide], testFilesOf(p.folder, c.differing)
	switch kept := without(files, before.laid); {
	case len(files) == 0 || !before.works() || before.side.folderOf(before.binary.Dir) != p.folder:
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
func (p *testPackage) borrowedInput(checkoutRoot string) string {
	for _, b := range p.builds {
		for _, name := range slices.Concat(b.inputs.GoFiles, b.inputs.OtherFiles) {
			if !b.side.Revision.IsWorkingTree() && isBorrowed(b.side.files, checkoutRoot, name) {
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
		err := inParallel([]int{oldSide, newSide}, func(side int) error {
			image, err := p.builds[side].binary.Image(ctx)
			// The paths of the copies are equally long, so the rest can be compared byte for byte.
			images[side] = bytes.ReplaceAll(image, []byte(filepath.ToSlash(c.sides[side].root)), nil)
			return err
		})
		if err != nil || !bytes.Equal(images[oldSide], images[newSide]) {
			return err
		}
	}
	return errors.New("the build flags change no binary: both sides would run the same code")
}
