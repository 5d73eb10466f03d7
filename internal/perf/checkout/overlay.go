package checkout

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/filetree"
)

// Lay replaces some files with those of another copy, and removes those that it
// lacks. The names are as [Diff] gives them. [Copy.Restore] takes that back.
func (c *Copy) Lay(from *Copy, names []string) error {
	err := cmp.Or(c.Restore(names), transfer(c.to, c.stash(), names), transfer(from.to, c.to, names))
	for _, name := range names {
		c.laid[name] = true
		// A link must not lead into the other copy.
		path := filepath.Join(c.to, name)
		if text, linkErr := os.Readlink(path); linkErr == nil && within(from.to, text) && isDirect(path) {
			err = cmp.Or(err, os.Remove(path), os.Symlink(c.to+text[len(from.to):], path))
		}
	}
	return err
}

// Restore brings back the copy's own version of some files that [Copy.Lay] replaced. It passes over other names.
func (c *Copy) Restore(names []string) error {
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !c.laid[name] })
	for _, name := range names {
		delete(c.laid, name)
	}
	return transfer(c.stash(), c.to, names)
}

// stash returns the folder that holds the copy's own versions of the files that were laid.
func (c *Copy) stash() string { return filepath.Join(c.to, ".git", "own") }

// transfer makes some names below to what they are below from. A folder may replace a
// file, or the reverse, and its name then stands for all that is in it.
func transfer(from, to string, names []string) error {
	sources := pathSet{}
	for _, name := range names {
		sources[filepath.Join(from, name)] = true
		if path := filepath.Join(to, name); exists(path) && isDirect(path) {
			if err := os.RemoveAll(path); err != nil {
				return err
			}
		}
	}
	return filetree.Copy(context.Background(), from, to, sources.filter(func(string, bool) bool { return true }))
}
