package checkout

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
)

// addIgnored adds the files that git ignores, where the copy has none of that
// name: generated code, a go.work, downloaded test data. It also adds the empty
// folders, which git cannot track.
func (c *Copy) addIgnored(ctx context.Context, repo Checkout) error {
	err := c.copyListed(ctx, repo, []string{"--ignored"}, func(path string, isDir bool) bool {
		if filepath.Ext(path) == ".go" && !exists(c.target(path)) {
			c.Borrowed = append(c.Borrowed, path)
		}
		return !isDir || !c.isStaleVendor(path)
	})
	if err != nil {
		return err
	}
	return c.copyListed(ctx, repo, nil, func(path string, isDir bool) bool { return isDir && holdsEmptyFolder(path) })
}

// isStaleVendor reports whether dir is a vendor folder that was made for other
// requirements than the copy has. The go command would refuse to build with it.
func (c *Copy) isStaleVendor(dir string) bool {
	if filepath.Base(dir) != "vendor" || !exists(filepath.Join(dir, "modules.txt")) {
		return false
	}
	module := filepath.Join(filepath.Dir(dir), "go.mod")
	today, _ := os.ReadFile(module)
	then, _ := os.ReadFile(c.target(module))
	return !bytes.Equal(today, then)
}

// holdsEmptyFolder reports whether dir, or a folder below it, is empty.
func holdsEmptyFolder(dir string) bool {
	entries, err := os.ReadDir(dir)
	return err == nil && len(entries) == 0 || slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return entry.IsDir() && entry.Name() != ".git" && holdsEmptyFolder(filepath.Join(dir, entry.Name()))
	})
}

// AddUntracked adds the data files that git neither tracks nor ignores, and
// returns their paths relative to the root. Such files are part of the change,
// so a commit's copy should get them only if its benchmarks fail without them.
func (c *Copy) AddUntracked(ctx context.Context) (added []string, err error) {
	code := []string{".go", ".s", ".S", ".c", ".h", ".cc", ".cpp", ".syso", ".mod", ".sum", ".work", ".pgo"}
	err = c.copyListed(ctx, c.source, nil, func(path string, isDir bool) bool {
		if isDir {
			return filepath.Base(path) != "vendor"
		}
		wanted := !slices.Contains(code, filepath.Ext(path)) && !exists(c.target(path))
		if wanted {
			added = append(added, c.relative(c.target(path)))
		}
		return wanted
	})
	if err != nil {
		return nil, err
	}
	return added, c.redirectPaths()
}

// copyListed copies what git ls-files --others lists with these flags.
func (c *Copy) copyListed(ctx context.Context, repo Checkout, flags []string, keep func(path string, isDir bool) bool) error {
	names, err := repo.list(ctx, append(flags, "--others", "--exclude-standard", "--directory")...)
	if err != nil {
		return err
	}
	for _, name := range names {
		if err := c.copyTree(ctx, filepath.Join(repo.root, name), keep); err != nil {
			return err
		}
	}
	return nil
}
