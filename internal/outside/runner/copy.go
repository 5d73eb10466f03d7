package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// maxCopy is the most bytes of a folder that are copied. It catches a solver
// whose folder is by mistake a home directory.
const maxCopy = 2 << 30

// copyFolder copies dir to the same absolute path below scratch, and returns
// that. With neighbours, links stand in for whatever lies around dir, so that
// a path such as ../lib still leads there.
func copyFolder(ctx context.Context, dir, scratch string, neighbours bool) (string, error) {
	root := filepath.VolumeName(dir) + string(filepath.Separator)
	copied := filepath.Join(scratch, dir[len(root):])
	if neighbours {
		linkEntries(root, scratch)
	}
	if err := makeRoom(scratch, copied); err != nil {
		return "", err
	}
	names, err := listFolder(ctx, dir)
	for _, name := range names {
		if err = cmp.Or(ctx.Err(), copyEntry(dir, copied, name)); err != nil {
			break
		}
	}
	return copied, err
}

// listFolder returns what is to be copied, relative to dir, parents first.
func listFolder(ctx context.Context, dir string) (names []string, err error) {
	var size int64
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return err
		}
		if entry.IsDir() && (entry.Name() == ".git" || name != "." && strings.HasPrefix(entry.Name(), scratchPrefix)) {
			return fs.SkipDir
		}
		if info, err := entry.Info(); err == nil {
			size += info.Size()
		}
		if size > maxCopy {
			return fmt.Errorf("%s holds more than %d GiB; give the solver a smaller dir", dir, maxCopy>>30)
		}
		names = append(names, filepath.FromSlash(name))
		return nil
	})
	if err != nil {
		return nil, err
	}
	return names, nil
}

// copyEntry keeps a file's mode and its time, by which build tools know what is up to date.
func copyEntry(fromDir, toDir, name string) error {
	from, to := filepath.Join(fromDir, name), filepath.Join(toDir, name)
	info, err := os.Lstat(from)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return os.MkdirAll(to, 0o700)
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := os.Readlink(from)
		if !filepath.IsAbs(target) && !filepath.IsLocal(filepath.Join(filepath.Dir(name), target)) {
			target = filepath.Join(filepath.Dir(from), target)
		}
		return cmp.Or(err, os.Symlink(target, to))
	case !info.Mode().IsRegular():
		return nil
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	copied, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm()|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, source)
	return errors.Join(err, copied.Close(), os.Chtimes(to, info.ModTime(), info.ModTime()))
}

// replaceFile writes a file below scratch, and never through a link to the user's own.
func replaceFile(scratch, path string, data []byte) error {
	if err := makeRoom(scratch, path); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}

// makeRoom removes path, and makes every folder between scratch and it a real
// one: a link to a folder becomes a folder of links.
func makeRoom(scratch, path string) error {
	below, err := filepath.Rel(scratch, path)
	if err != nil || !filepath.IsLocal(below) {
		return errors.New("the input's path leads above the root folder")
	}
	dir := scratch
	for name := range strings.SplitSeq(filepath.Dir(below), string(filepath.Separator)) {
		dir = filepath.Join(dir, name)
		if info, err := os.Lstat(dir); err == nil && info.IsDir() {
			continue
		}
		target, _ := filepath.EvalSymlinks(dir) // empty if there is nothing
		if err := cmp.Or(os.RemoveAll(dir), os.Mkdir(dir, 0o700)); err != nil {
			return err
		}
		linkEntries(target, dir)
	}
	if below == "." {
		return nil
	}
	return os.RemoveAll(path)
}

// linkEntries fills to with links to the entries of from. Most solvers need
// none of them, so a folder that cannot be listed, or a system without links, is no error.
func linkEntries(from, to string) {
	entries, _ := os.ReadDir(from)
	for _, entry := range entries {
		_ = os.Symlink(filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name()))
	}
}
