// Package filetree copies trees of files, and resolves paths in them.
package filetree

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// Copy copies the file or folder from to the path to, whose parent must exist.
//
// Unless keep is nil, it is asked about from and about everything below it, one
// path at a time and parents first. Each path starts with from. A folder that
// keep refuses is not entered.
//
// Files keep their modes and times, by which build tools know what is up to date.
// Links keep their text. Whatever the target already holds stays, and a link there
// is never followed, as it could lead back to the original. Sockets, devices, and
// files that cannot be read or that vanish meanwhile are left out.
func Copy(ctx context.Context, from, to string, keep func(path string, isDir bool) bool) error {
	files, running := errgroup.WithContext(ctx)
	files.SetLimit(runtime.GOMAXPROCS(0))
	err := filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || running.Err() != nil {
			return cmp.Or(running.Err(), unlessUnreadable(err))
		}
		name, _ := filepath.Rel(from, path) // Every path of the walk lies below from.
		target, wanted := filepath.Join(to, name), keep == nil || keep(path, entry.IsDir())
		switch {
		case entry.IsDir() && !wanted:
			return filepath.SkipDir
		case entry.IsDir():
			return enterFolder(target)
		case wanted && entry.Type() == fs.ModeSymlink:
			return copyLink(path, target)
		case wanted && entry.Type().IsRegular():
			files.Go(func() error { return copyFile(path, target) })
		}
		return nil
	})
	return cmp.Or(files.Wait(), err)
}

// enterFolder makes a folder unless it exists. It returns [filepath.SkipDir] if a file or a link has its name.
func enterFolder(dir string) error {
	err := os.Mkdir(dir, 0o777)
	if !errors.Is(err, fs.ErrExist) {
		return err
	}
	info, err := os.Lstat(dir)
	if err == nil && !info.IsDir() {
		return filepath.SkipDir
	}
	return err
}

func copyLink(from, to string) error {
	text, err := os.Readlink(from)
	if err != nil {
		return unlessUnreadable(err)
	}
	return except(os.Symlink(text, to), fs.ErrExist)
}

// copyFile makes a new file. Where the file system can, the two share their blocks until one is written.
func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return unlessUnreadable(err)
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	// O_EXCL refuses a link too.
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm()|0o600)
	if err != nil {
		return except(err, fs.ErrExist)
	}
	_, err = io.Copy(target, source)
	return cmp.Or(err, target.Close(), os.Chtimes(to, info.ModTime(), info.ModTime()))
}

// except returns err, unless it is of one of some harmless kinds.
func except(err error, harmless ...error) error {
	if slices.ContainsFunc(harmless, func(kind error) bool { return errors.Is(err, kind) }) {
		return nil
	}
	return err
}

func unlessUnreadable(err error) error { return except(err, fs.ErrNotExist, fs.ErrPermission) }

// Resolve returns the clean form of a path that was written in the folder dir. An absolute path ignores dir.
func Resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
