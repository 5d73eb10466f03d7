package checkout

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// An ignored file or folder above either limit is linked and not copied.
const (
	maxIgnoredBytes = 64 << 20
	maxIgnoredFiles = 5000
)

// addIgnored adds the files that git ignores, where the copy has none of that
// name. A build may need them: generated code, a go.work, downloaded test data.
func (c *Copy) addIgnored(ctx context.Context, repo Checkout, commit string) error {
	names, err := repo.list(ctx, nil, "--others", "--ignored", "--exclude-standard", "--directory")
	if err != nil {
		return err
	}
	for _, name := range names {
		path := filepath.Join(repo.root, name)
		if exists(c.target(path)) || c.holdsCopy(path) {
			continue
		}
		files, small := smallTree(path)
		if !small {
			if err := c.link(path, path); err != nil {
				return err
			}
			continue
		}
		for _, file := range files {
			if err := c.copyFile(ctx, file); err != nil && !errors.Is(err, fs.ErrPermission) {
				return err
			}
			if commit != WorkingTree && filepath.Ext(file) == ".go" {
				c.Borrowed = append(c.Borrowed, file)
			}
		}
	}
	return nil
}

// holdsCopy reports whether path is above the copy, as when TMPDIR is in the checkout.
func (c *Copy) holdsCopy(path string) bool {
	rel, err := filepath.Rel(path, c.to)
	return err == nil && filepath.IsLocal(rel)
}

// smallTree lists the readable files at or below root, unless they are too much to copy.
func smallTree(root string) (files []string, small bool) {
	var bytes int64
	small = true
	_ = filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			files, bytes = append(files, path), bytes+info.Size()
		}
		if small = bytes <= maxIgnoredBytes && len(files) <= maxIgnoredFiles; !small {
			return filepath.SkipAll
		}
		return nil
	})
	return files, small
}

// target is [Copy.Path] for a file of the checkout that may itself be a link.
func (c *Copy) target(path string) string { return filepath.Join(c.to, path[len(c.from):]) }

// copyFile copies a regular file or a link. git also lists files that were deleted.
func (c *Copy) copyFile(ctx context.Context, path string) error {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
		return nil
	case err != nil || ctx.Err() != nil:
		return errors.Join(err, ctx.Err())
	case info.Mode()&fs.ModeSymlink != 0:
		text, err := os.Readlink(path)
		if err != nil {
			return err
		}
		return c.link(path, text)
	case !info.Mode().IsRegular():
		return nil
	}
	return copyContent(path, c.target(path), info.Mode().Perm())
}

// link puts a symbolic link at the place of path in the copy.
func (c *Copy) link(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(c.target(path)), 0o777); err != nil {
		return err
	}
	return os.Symlink(text, c.target(path))
}

func copyContent(from, to string, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	// O_EXCL keeps a write from following a link back into the checkout.
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
