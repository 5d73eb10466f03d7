package measure

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/checkout"
	"github.com/foldhex/foldhex/internal/perf/gotest"
)

// A Source says what one side of a comparison is built from.
type Source struct {
	Revision checkout.Revision
	// Flags are flags of go build.
	Flags []string
	// Env holds KEY=VALUE settings for the build and the benchmarks.
	Env []string
}

// String describes the side, as in "main (1a2b3c4) with GOGC=400".
func (s Source) String() string {
	if settings := slices.Concat(s.Env, s.Flags); len(settings) > 0 {
		return s.Revision.String() + " with " + strings.Join(settings, " ")
	}
	return s.Revision.String()
}

// The sides of a comparison, as indexes into its slices.
const (
	oldSide = iota
	newSide
)

// addCopy adds a side in a copy of the checkout. The names of the sides are equally
// long, so that their binaries can be compared byte for byte.
func (c *Comparison) addCopy(ctx context.Context, name string, source Source) error {
	files, err := c.checkout.Copy(ctx, source.Revision, filepath.Join(c.scratch, name))
	if err != nil {
		return err
	}
	if err := files.AddIgnored(ctx, checkout.IgnoredOptions{Large: true}); err != nil {
		return err
	}
	c.copies = append(c.copies, files)
	workspace, err := gotest.Workspace(ctx, c.dir, source.Env)
	if err != nil {
		return err
	}
	if workspace, err = files.Workspace(ctx, workspace); err != nil {
		return err
	}
	if err := os.MkdirAll(files.Path(c.dir), 0o777); err != nil { // The folder may be younger than the commit.
		return err
	}
	_, err = c.addSide(ctx, name, files.Root(), gotest.Options{
		Dir: files.Path(c.dir), Flags: source.Flags, Copy: &gotest.Copy{From: c.dir, Path: files.Path},
		Unset: checkout.GitVariables(), Env: append(slices.Clip(source.Env), "GOWORK="+workspace),
	})
	return err
}

// findPackages matches up the sides' packages by their folders, which outlast a module's renaming.
func (c *Comparison) findPackages(ctx context.Context) error {
	byFolder := map[string]*testPackage{}
	for _, pattern := range c.Patterns {
		var errs [2]error
		for i, s := range slices.Backward(c.sides) {
			var listed []gotest.Package
			listed, errs[i] = c.match(ctx, i, pattern)
			for _, found := range listed {
				key := found.ImportPath // The folder of a dependency has its version in it.
				if folder, ok := c.folderOf(i, found.Dir); ok {
					key = "./" + folder
				}
				if byFolder[key] == nil {
					byFolder[key] = &testPackage{path: found.ImportPath, builds: []*build{{side: c.sides[oldSide]}, {side: c.sides[newSide]}}}
					c.packages = append(c.packages, byFolder[key])
				}
				byFolder[key].builds[i].binary = s.tools.Binary(found)
			}
		}
		if errs[newSide] != nil && (errs[oldSide] != nil || !errors.Is(errs[newSide], os.ErrNotExist)) {
			return fmt.Errorf("%s: %w", pattern, errs[newSide])
		}
		if errs[oldSide] != nil && !errors.Is(errs[oldSide], os.ErrNotExist) {
			if err := c.brokenAtBase(fmt.Errorf("%s: %w", c.sides[oldSide].of(pattern), errs[oldSide])); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

// match lists the packages of a pattern in one side's copy.
func (c *Comparison) match(ctx context.Context, side int, pattern string) ([]gotest.Package, error) {
	if gotest.IsFolder(pattern) {
		if !filepath.IsAbs(pattern) {
			pattern = filepath.Join(c.dir, pattern)
		}
		if err := c.checkout.Covers(ctx, pattern); err != nil {
			return nil, err
		}
		pattern = c.copies[side].Path(pattern)
	}
	return c.sides[side].tools.Packages(ctx, pattern)
}

// folderOf returns the path of a folder within one side's copy, with slashes.
func (c *Comparison) folderOf(side int, dir string) (string, bool) {
	folder, err := filepath.Rel(c.copies[side].Root(), dir)
	return filepath.ToSlash(folder), err == nil && filepath.IsLocal(folder)
}

// binaryOf names the test binary, on one side, of a package that was found in another copy.
func (c *Comparison) binaryOf(side int, p gotest.Package, foundIn *checkout.Copy) *gotest.Binary {
	for _, dir := range []*string{&p.Dir, &p.ModuleDir, &p.BuildDir} {
		folder, _ := filepath.Rel(foundIn.Root(), *dir)
		*dir = filepath.Join(c.copies[side].Root(), folder)
	}
	return c.sides[side].tools.Binary(p)
}

// image returns a test binary of one side without the path of that side's copy, which always differs.
func (c *Comparison) image(ctx context.Context, side int, binary *gotest.Binary) ([]byte, error) {
	image, err := binary.Image(ctx)
	return bytes.ReplaceAll(image, []byte(filepath.ToSlash(c.copies[side].Root())), nil), err
}

// brokenAtBase deals with a package that cannot be built or run on the old side. Its
// benchmarks count as new, which passes, so the cause must lie in the old revision itself.
func (c *Comparison) brokenAtBase(err error) error {
	if lacks := c.copies[oldSide].Lacks; len(lacks) > 0 {
		return fmt.Errorf("%w\n%s", err, lacks[0])
	}
	if len(c.differing) == 0 || len(c.Old.Flags)+len(c.Old.Env) > 0 {
		return err
	}
	c.Note(err.Error())
	return nil
}
