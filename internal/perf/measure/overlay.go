package measure

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A change to a benchmark is no change to the code, so both sides run the same
// test files where they can. This file lays them over a copy, and takes them back.

// testFilesOf picks a package's test files and its testdata from paths within a copy.
func testFilesOf(folder string, paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(name string) bool {
		isTest := path.Dir(name) == folder && strings.HasSuffix(name, "_test.go")
		return !isTest && !strings.HasPrefix(name+"/", path.Join(folder, "testdata")+"/")
	})
}

// An overlay is a set of files in a copy that have been replaced by those of another copy.
type overlay struct {
	root, stash string
	// Laid are the files that are replaced now. A file that the other copy lacks is removed.
	laid []string
}

// layOver replaces files in the copy at root. Its own are kept in a new folder within scratch.
func layOver(root, from, scratch string, files []string) (*overlay, error) {
	stash, err := os.MkdirTemp(scratch, "own")
	if err != nil {
		return nil, err
	}
	for _, name := range files {
		if err := move(root, stash, name); err != nil {
			return nil, err
		}
	}
	for _, name := range files {
		if err := copyFile(from, root, name); err != nil {
			return nil, err
		}
	}
	return &overlay{root, stash, slices.Clone(files)}, nil
}

// takeBack restores the copy's own version of some files.
func (o *overlay) takeBack(files []string) error {
	files = slices.Clone(files)
	o.laid = slices.DeleteFunc(o.laid, func(name string) bool { return slices.Contains(files, name) })
	for _, name := range files {
		if err := os.RemoveAll(filepath.Join(o.root, name)); err != nil {
			return err
		}
	}
	for _, name := range files {
		if err := move(o.stash, o.root, name); err != nil {
			return err
		}
	}
	return nil
}

// link links a build with as many of the laid files as compile there. It takes back
// those that the compiler names, such as the tests of a new function, or else all.
func (o *overlay) link(ctx context.Context, b *build) error {
	for b.link(ctx); b.err != nil && len(o.laid) > 0 && ctx.Err() == nil; b.link(ctx) {
		blamed := slices.DeleteFunc(slices.Clone(o.laid), func(name string) bool {
			return !strings.Contains(b.err.Error(), string(filepath.Separator)+path.Base(name)+":")
		})
		if len(blamed) == 0 {
			blamed = o.laid
		}
		if err := o.takeBack(blamed); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// makeRoom creates the folders above a file within root. A link among them may lead
// out of the copy, even into the checkout, so it is replaced by a folder.
func makeRoom(root, name string) error {
	dir := root
	for part := range strings.SplitSeq(path.Dir(name), "/") {
		dir = filepath.Join(dir, part)
		if info, err := os.Lstat(dir); err == nil && info.IsDir() {
			continue
		}
		if err := errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o777)); err != nil {
			return err
		}
	}
	return nil
}

// lookUp returns what a file is, or nil if there is none that can be reached without a link.
func lookUp(root, name string) fs.FileInfo {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := os.Lstat(filepath.Join(root, dir)); err != nil || !info.IsDir() {
			return nil
		}
	}
	if info, err := os.Lstat(filepath.Join(root, name)); err == nil && !info.IsDir() {
		return info
	}
	return nil
}

func move(from, to, name string) error {
	if lookUp(from, name) == nil {
		return nil
	}
	if err := errors.Join(makeRoom(to, name), os.RemoveAll(filepath.Join(to, name))); err != nil {
		return err
	}
	return os.Rename(filepath.Join(from, name), filepath.Join(to, name))
}

func copyFile(from, to, name string) error {
	info, source, target := lookUp(from, name), filepath.Join(from, name), filepath.Join(to, name)
	if info == nil {
		return nil
	}
	if err := errors.Join(makeRoom(to, name), os.RemoveAll(target)); err != nil {
		return err
	}
	if link, err := os.Readlink(source); err == nil {
		return os.Symlink(strings.Replace(link, from, to, 1), target)
	}
	data, err := os.ReadFile(source)
	if err != nil {
		return fmt.Errorf("copying a test file: %w", err)
	}
	return os.WriteFile(target, data, info.Mode())
}
