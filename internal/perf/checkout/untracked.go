package checkout

import (
	"context"
	"os"
	"path/filepath"
	"slices"
)

// listOthers adds to a set the files and folders that git does not track, and that the flags select.
func (c Checkout) listOthers(ctx context.Context, set pathSet, flags ...string) error {
	names, err := c.list(ctx, append(flags, "--others", "--exclude-standard", "--directory")...)
	for _, name := range names {
		set[filepath.Join(c.root, name)] = true
	}
	return err
}

// holdsEmptyFolder reports whether path is an empty folder or has one below it, outside what git ignores.
func (c *Copy) holdsEmptyFolder(path string, isDir bool) bool {
	if !isDir || c.ignored[path] || filepath.Base(path) == ".git" {
		return false
	}
	entries, _ := os.ReadDir(path)
	return len(entries) == 0 || slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return c.holdsEmptyFolder(filepath.Join(path, entry.Name()), entry.IsDir())
	})
}

// AddUntracked adds the data files that git neither tracks nor ignores, and
// returns their paths relative to the root. Such files are part of the change,
// so a commit's copy should get them only if its benchmarks fail without them.
func (c *Copy) AddUntracked(ctx context.Context) (added []string, err error) {
	err = c.take(ctx, c.untracked, func(path string, isDir bool) bool {
		steersBuild := slices.Contains([]string{".mod", ".sum", ".work", ".pgo"}, filepath.Ext(path))
		if c.ignored[path] || isCode(path, isDir) || steersBuild {
			return false
		}
		if target := c.target(path); !isDir && !exists(target) {
			added = append(added, c.relative(target))
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	return added, c.redirectPaths()
}
