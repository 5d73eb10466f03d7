package measure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/filetree"
	"github.com/foldhex/foldhex/internal/perf/gotest"
)

// findPackages matches up the sides' packages by their folders, which outlast a module's renaming.
func (c *Comparison) findPackages(ctx context.Context) error {
	for _, pattern := range c.Patterns {
		newErr := c.addPackages(ctx, newSide, pattern)
		oldErr := c.addPackages(ctx, oldSide, pattern)
		wasRemoved := errors.Is(newErr, os.ErrNotExist) && (oldErr == nil || c.history != nil)
		if newErr != nil && !wasRemoved {
			return fmt.Errorf("%s: %w", pattern, newErr)
		}
		if oldErr != nil && !errors.Is(oldErr, os.ErrNotExist) {
			c.sides[oldSide].err = fmt.Errorf("%s: %w", c.sides[oldSide].of(pattern), oldErr)
		}
	}
	if c.history != nil {
		c.history.addPackages(c)
	}
	for _, p := range slices.Clone(c.packages) {
		c.findMoved(ctx, p)
	}
	return ctx.Err()
}

// addPackages adds what a pattern matches in one side's copy.
func (c *Comparison) addPackages(ctx context.Context, side int, pattern string) error {
	s := c.sides[side]
	if gotest.IsFolder(pattern) {
		pattern = filetree.Resolve(c.dir, pattern)
		if err := c.checkout.Covers(ctx, pattern); err != nil {
			return err
		}
		pattern = s.files.Path(pattern)
	}
	listed, err := s.tools.Packages(ctx, pattern)
	for _, found := range listed {
		// A module that git ignores, such as a download, is no part of the change.
		if !s.files.Borrowed(path.Join(s.folderOf(found.ModuleDir), "go.mod")) {
			p := c.packageAt(s.folderOf(found.Dir), found.ImportPath)
			p.builds[side].binary = s.tools.Binary(found)
		}
	}
	return err
}

// packageAt finds or adds the package of a folder. A dependency has no folder, and goes by its import path.
func (c *Comparison) packageAt(folder, importPath string) *testPackage {
	for _, p := range c.packages {
		if p.folder == folder && (folder != "" || p.path == importPath) {
			return p
		}
	}
	builds := []*build{{side: c.sides[oldSide]}, {side: c.sides[newSide]}}
	p := &testPackage{path: importPath, folder: folder, builds: builds}
	c.packages = append(c.packages, p)
	return p
}

// findMoved gives a package that only the new side has the old build of the folder from which it came.
// That is the folder which has lost most of its benchmark functions to it.
func (c *Comparison) findMoved(ctx context.Context, p *testPackage) {
	before, after := p.builds[oldSide], p.builds[newSide]
	if before.binary != nil || after.binary == nil {
		return
	}
	shared, from := map[string]int{}, ""
	for _, name := range c.differing {
		if _, err := os.Stat(after.side.file(name)); err == nil || !strings.HasSuffix(name, "_test.go") {
			continue
		}
		for _, d := range gotest.Declarations(before.side.file(name)) {
			if after.declares(d.Name) {
				shared[path.Dir(name)]++
			}
			if slices.Contains(after.binary.Declared, d) && path.Base(path.Dir(name)) == path.Base(p.folder) {
				shared[path.Dir(name)]++ // Several packages that move together may have the same names.
			}
		}
		if shared[path.Dir(name)] > shared[from] {
			from = path.Dir(name)
		}
	}
	i := slices.IndexFunc(c.packages, func(other *testPackage) bool { return other.folder == from })
	if from == "" || i >= 0 && c.packages[i].builds[newSide].binary != nil {
		return
	}
	if found, err := before.side.tools.Packages(ctx, before.side.file(from)); err == nil && len(found) == 1 {
		before.binary = before.side.tools.Binary(found[0])
		c.packages = slices.DeleteFunc(c.packages, func(other *testPackage) bool { return other.folder == from })
		c.remark("%s has moved from %s, and each side ran its own test files.", p.path, from)
	}
}

// selectFunctions says which benchmark functions each package has to account for, and drops the packages with none.
// A shard is cut before anything runs, so that every job of a matrix cuts the same parts.
func (c *Comparison) selectFunctions() (total int) {
	slices.SortStableFunc(c.packages, func(a, b *testPackage) int { return cmp.Compare(a.path, b.path) })
	for _, p := range c.packages {
		declared := slices.Concat(p.builds[newSide].declared(), p.builds[oldSide].declared())
		if c.history != nil {
			declared = c.history.wanted(p, declared)
		}
		for _, name := range c.sides[newSide].tools.Selected(declared) {
			if c.Shard.has(total) {
				p.selected = append(p.selected, name)
			}
			total++
		}
	}
	c.packages = slices.DeleteFunc(c.packages, func(p *testPackage) bool { return len(p.selected) == 0 })
	return total
}

// relocate returns a package as it would be found in another copy.
func relocate(p gotest.Package, from, to string) gotest.Package {
	for _, dir := range []*string{&p.Dir, &p.ModuleDir, &p.Build.Dir} {
		folder, _ := filepath.Rel(from, *dir)
		*dir = filepath.Join(to, folder)
	}
	return p
}
