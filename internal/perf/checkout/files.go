package checkout

import (
	"context"
	"os"
	"path/filepath"

	"github.com/foldhex/foldhex/internal/perf/filetree"
)

// A filter says which files and folders are to be copied.
type filter = func(path string, isDir bool) bool

// A pathSet holds files and folders by their absolute paths.
type pathSet map[string]bool

// covers reports whether the set holds a path, or a folder above it.
func (s pathSet) covers(path string) bool {
	parent := filepath.Dir(path)
	return s[path] || parent != path && s.covers(parent)
}

// filter accepts what keep accepts of the paths that the set covers, and the folders that lead to them.
func (s pathSet) filter(keep filter) filter {
	leading := pathSet{}
	for path := range s {
		for dir := filepath.Dir(path); !leading[dir]; dir = filepath.Dir(dir) {
			leading[dir] = true
		}
	}
	return func(path string, isDir bool) bool {
		if s.covers(path) {
			return keep(path, isDir)
		}
		return isDir && leading[path]
	}
}

// take copies what keep accepts of the checkout's files, and returns the names of those that the copy
// lacked. It always starts at the root, so that a link anywhere on the way stops it from writing outside the copy.
func (c *Copy) take(ctx context.Context, paths pathSet, keep filter) (map[string]bool, error) {
	added := map[string]bool{}
	err := filetree.Copy(ctx, c.from, c.to, paths.filter(func(path string, isDir bool) bool {
		// A file named .git would lead git from the copy to a repository of the user's.
		isGitLink := !isDir && filepath.Base(path) == ".git"
		kept := !isGitLink && !c.isScratch(path) && keep(path, isDir)
		if target := c.target(path); kept && !isDir && !exists(target) {
			added[c.relative(target)] = true
		}
		return kept
	}))
	return added, err
}

// isScratch reports whether path is the copy, or the folder that holds it and
// its siblings. They lie in the checkout if TMPDIR does.
func (c *Copy) isScratch(path string) bool {
	return path == c.to || path == filepath.Dir(c.to) && path != c.from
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

// isDirect reports whether no link lies on the way to a file.
func isDirect(path string) bool { return withoutLinks(filepath.Dir(path)) == filepath.Dir(path) }

// within reports whether path is dir or lies below it.
func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
