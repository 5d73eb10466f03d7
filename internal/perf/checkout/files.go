package checkout

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// copyTree copies the file or folder root of the checkout, as far as keep accepts
// it. What the copy already holds stays. Files that the user cannot read, or
// that vanish meanwhile, are left out: no benchmark could rely on them.
func (c *Copy) copyTree(ctx context.Context, root string, keep func(path string, isDir bool) bool) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil {
			err = c.copyEntry(path, entry, keep)
		}
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
			err = nil
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return err
	})
}

func (c *Copy) copyEntry(path string, entry fs.DirEntry, keep func(path string, isDir bool) bool) error {
	target := c.target(path)
	if entry.IsDir() {
		// The scratch folder is in the checkout if TMPDIR is.
		scratch := path == c.to || path != c.from && within(filepath.Dir(c.to), path) && within(c.from, filepath.Dir(c.to))
		if scratch || !keep(path, true) || !c.makeFolder(target) {
			return filepath.SkipDir
		}
		return nil
	}
	// A file named .git would lead git from the copy to a repository of the user's.
	if entry.Name() == ".git" || !keep(path, false) || !c.makeFolder(filepath.Dir(target)) || exists(target) {
		return nil
	}
	switch entry.Type() {
	case fs.ModeSymlink:
		text, err := os.Readlink(path)
		if err != nil {
			return err
		}
		return os.Symlink(text, target)
	case 0:
		return copyFile(path, target)
	}
	return nil
}

// makeFolder makes a folder in the copy. It reports false if a file is in the
// way, or a link, which could lead back into the checkout.
func (c *Copy) makeFolder(dir string) bool {
	if dir == c.to {
		return true
	}
	if !c.makeFolder(filepath.Dir(dir)) {
		return false
	}
	info, err := os.Lstat(dir)
	if err != nil {
		return os.Mkdir(dir, 0o777) == nil
	}
	return info.IsDir()
}

// copyFile makes a new file with the content, mode and time of another. Where
// the file system can, the two share their blocks until one is written.
func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	// O_EXCL keeps a write from following a link back into the checkout.
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm()|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close(), os.Chtimes(to, info.ModTime(), info.ModTime()))
}

// target is [Copy.Path] for a file of the checkout that may itself be a link.
func (c *Copy) target(path string) string { return filepath.Join(c.to, path[len(c.from):]) }

// relative returns the name of a file of the copy, from the root and with slashes.
func (c *Copy) relative(path string) string { return filepath.ToSlash(path[len(c.to)+1:]) }

// withoutLinks resolves the symbolic links in as much of a path as exists.
func withoutLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(withoutLinks(parent), filepath.Base(path))
	}
	return path
}

// within reports whether path is dir or lies below it.
func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
