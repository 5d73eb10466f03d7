package checkout

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// This file adds to a copy what git does not track: ignored files, untracked ones and empty folders.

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
const postponedLink = "postponed-by-foldhex"

// AddIgnored adds the files of the working tree that git ignores, where the copy
// has none of that name: generated code, a go.work, downloaded test data. It may
// be called again, as when it turns out that the large ones are needed.
func (c *Copy) AddIgnored(ctx context.Context, o IgnoredOptions) error {
	large := c.largeIgnored()
	c.Postponed = nil
	added, err := c.take(ctx, c.ignored, func(path string, isDir bool) bool {
		isInLargeFolder := large.covers(filepath.Dir(path)) || isDir && large[path]
		if o.NoCode && !isInLargeFolder && isCode(path, isDir) || isDir && c.isStaleVendor(path) {
			return false
		}
		if !large[path] {
			return true
		}
		target := c.target(path)
		if text, _ := os.Readlink(target); text == postponedLink {
			_ = os.Remove(target) // If the link stays, a benchmark that needs the file fails.
		}
		if !o.Large && (isDir || !exists(target)) {
			c.postpone(target, isDir)
		}
		return o.Large
	})
	maps.Copy(c.borrowed, added)
	return cmp.Or(err, c.redirectPaths())
}

// Borrowed reports whether [Copy.AddIgnored] added a file. The name is relative to the root, with slashes.
func (c *Copy) Borrowed(name string) bool { return c.borrowed[name] }

// largeIgnored returns the ignored files and folders that are large. It looks only
// at the working tree, so that all copies get the same ones.
func (c *Copy) largeIgnored() pathSet {
	large, left := pathSet{}, maxTotal
	for _, root := range slices.Sorted(maps.Keys(c.ignored)) {
		if c.ignored.covers(filepath.Dir(root)) {
			continue
		}
		var found size
		_ = filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
			if err != nil || c.isScratch(path) {
				return filepath.SkipDir // It would not be copied either.
			}
			found = size{found.files + 1, found.bytes + info.Size()}
			if found.exceeds(maxEach) || found.exceeds(left) {
				large[root] = true
				return filepath.SkipAll // Counting on could take minutes.
			}
			return nil
		})
		if !large[root] {
			left = size{left.files - found.files, left.bytes - found.bytes}
		}
	}
	return large
}

// postpone leaves an empty folder for a large folder, and a broken link for a large file. A
// benchmark that finds its data by listing a folder then fails, and does not run on less.
func (c *Copy) postpone(target string, isDir bool) {
	c.Postponed = append(c.Postponed, c.relative(target))
	// Stand-ins only give a warning, so it is no error if the system allows no links.
	if isDir {
		_ = os.Mkdir(target, 0o777)
	} else if int64(len(c.Postponed)) <= maxEach.files {
		_ = os.Symlink(postponedLink, target)
	}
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
	module := filepath.Join(filepath.Dir(dir), "go.mod")
	return isVendor(dir) && readText(module) != readText(c.target(module))
}

// AddUntracked adds the wanted ones of the data files and folders that git neither tracks nor ignores, and
// returns the files' sorted names. All names are relative to the root. Such files are part of the change,
// so a commit's copy should get only those that its benchmarks fail without. [Copy.Restore] removes them.
func (c *Copy) AddUntracked(ctx context.Context, wanted func(name string) bool) ([]string, error) {
	added, err := c.take(ctx, c.untracked, func(path string, isDir bool) bool {
		isWanted := !c.untracked[path] || wanted(c.relative(c.target(path))) // A folder is taken whole or not at all.
		steersBuild := slices.Contains([]string{".mod", ".sum", ".work", ".pgo"}, filepath.Ext(path))
		return isWanted && !c.ignored[path] && !isCode(path, isDir) && !steersBuild
	})
	maps.Copy(c.laid, added)
	return slices.Sorted(maps.Keys(added)), cmp.Or(err, c.redirectPaths())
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

// listOthers adds to a set the files and folders that git does not track, and that the flags select.
func (c Checkout) listOthers(ctx context.Context, set pathSet, flags ...string) error {
	names, err := c.list(ctx, append(flags, "--others", "--exclude-standard", "--directory")...)
	for _, name := range names {
		set[filepath.Join(c.root, name)] = true
	}
	return err
}
