package checkout

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// IgnoredOptions say which ignored files a copy gets.
type IgnoredOptions struct {
	// Large adds the large files and folders too, which are otherwise postponed.
	Large bool
	// NoCode leaves out source and object files, except within large folders.
	// It is for a copy that has generated its own.
	NoCode bool
}

// A size is the amount of work in copying some files.
type size struct{ files, bytes int64 }

func (s size) exceeds(limit size) bool { return s.files > limit.files || s.bytes > limit.bytes }

// An ignored file or folder is large if it exceeds maxEach, or if it would take
// the small ones before it past maxTotal.
var (
	maxEach  = size{files: 1000, bytes: 64 << 20}
	maxTotal = size{files: 5000, bytes: 256 << 20}
)

// postponedLink is the text of the broken link that stands for a postponed file.
const postponedLink = "postponed/by/foldhex"

// AddIgnored adds the files of the working tree that git ignores, where the copy
// has none of that name: generated code, a go.work, downloaded test data. It may
// be called again, as when it turns out that the large ones are needed.
func (c *Copy) AddIgnored(ctx context.Context, o IgnoredOptions) error {
	if err := c.clearPostponed(); err != nil {
		return err
	}
	small, large := c.splitIgnored()
	wanted := maps.Clone(small)
	if o.Large {
		maps.Copy(wanted, large)
	}
	keep := func(path string, isDir bool) bool {
		isInLargeFolder := large.covers(filepath.Dir(path)) || isDir && large[path]
		if o.NoCode && !isInLargeFolder && isCode(path, isDir) {
			return false
		}
		return !isDir || !c.isStaleVendor(path)
	}
	err := c.take(ctx, wanted, func(path string, isDir bool) bool {
		kept := keep(path, isDir)
		if target := c.target(path); kept && !isDir && !exists(target) {
			c.borrowed[c.relative(target)] = true
		}
		return kept
	})
	if err == nil && !o.Large {
		err = c.postpone(ctx, large, keep)
	}
	if err != nil {
		return err
	}
	return c.redirectPaths()
}

// Borrowed reports whether [Copy.AddIgnored] added a file. The name is relative to the root, with slashes.
func (c *Copy) Borrowed(name string) bool { return c.borrowed[name] }

// splitIgnored sorts the ignored files and folders by their size. It looks only
// at the working tree, so that all copies get the same ones.
func (c *Copy) splitIgnored() (small, large pathSet) {
	small, large = pathSet{}, pathSet{}
	left := maxTotal
	for _, path := range slices.Sorted(maps.Keys(c.ignored)) {
		if c.ignored.covers(filepath.Dir(path)) {
			continue
		}
		limit := size{min(left.files, maxEach.files), min(left.bytes, maxEach.bytes)}
		if found := c.measure(path, limit); found.exceeds(limit) {
			large[path] = true
		} else {
			small[path] = true
			left = size{left.files - found.files, left.bytes - found.bytes}
		}
	}
	return small, large
}

// measure returns the size of a file or folder, but stops counting once that exceeds a limit.
func (c *Copy) measure(root string, limit size) (found size) {
	_ = filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
		if err != nil || c.isScratch(path) {
			return filepath.SkipDir // It would not be copied either.
		}
		found = size{found.files + 1, found.bytes + info.Size()}
		if found.exceeds(limit) {
			return filepath.SkipAll
		}
		return nil
	})
	return found
}

// postpone leaves an empty folder for each large folder, and a broken link for each large
// file. A benchmark that finds its data by listing a folder then fails, and does not run on less.
func (c *Copy) postpone(ctx context.Context, large pathSet, keep filter) error {
	return c.take(ctx, large, func(path string, isDir bool) bool {
		target := c.target(path)
		if !large[path] || !keep(path, isDir) || !isDir && exists(target) {
			return false
		}
		c.Postponed = append(c.Postponed, c.relative(target))
		// Stand-ins only give a warning, so it is no error if the system allows no links.
		if isDir {
			_ = os.Mkdir(target, 0o777)
		} else if int64(len(c.Postponed)) <= maxEach.files {
			_ = os.Symlink(postponedLink, target)
		}
		return false
	})
}

// clearPostponed removes the links that stand for postponed files, and empties the list.
func (c *Copy) clearPostponed() error {
	for _, name := range c.Postponed {
		path := filepath.Join(c.to, name)
		if text, _ := os.Readlink(path); filepath.ToSlash(text) == postponedLink {
			if err := os.Remove(path); err != nil {
				return err
			}
		}
	}
	c.Postponed = nil
	return nil
}

// codeExtensions mark the files that the go command, or a C compiler that it calls, builds or links.
var codeExtensions = []string{
	".go", ".s", ".S", ".sx", ".c", ".h", ".inc", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx", ".m",
	".f", ".F", ".for", ".f90", ".swig", ".swigcxx", ".syso", ".o", ".a", ".so", ".dylib", ".lib", ".dll",
}

// isCode reports whether path is a source or object file, or a vendor folder, which is of no use in part.
func isCode(path string, isDir bool) bool {
	if isDir {
		return isVendor(path)
	}
	return slices.Contains(codeExtensions, filepath.Ext(path))
}

func isVendor(dir string) bool {
	return filepath.Base(dir) == "vendor" && exists(filepath.Join(dir, "modules.txt"))
}

// isStaleVendor reports whether dir is a vendor folder that was made for other
// requirements than the copy has. The go command would refuse to build with it.
func (c *Copy) isStaleVendor(dir string) bool {
	if !isVendor(dir) {
		return false
	}
	module := filepath.Join(filepath.Dir(dir), "go.mod")
	today, _ := readText(module)
	then, _ := readText(c.target(module))
	return today != then
}
