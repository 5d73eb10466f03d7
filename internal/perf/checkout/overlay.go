package checkout

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/foldhex/foldhex/internal/perf/filetree"
)

// Lay replaces some files with those of another copy, and removes those that it
// lacks. The names are as [Diff] gives them. [Copy.Restore] takes that back.
func (c *Copy) Lay(from *Copy, names []string) error {
	if err := c.Restore(names); err != nil {
		return err
	}
	stash, err := os.MkdirTemp(filepath.Join(c.to, ".git"), "own")
	if err != nil {
		return err
	}
	sources := pathSet{}
	for i, name := range slices.Sorted(slices.Values(names)) {
		sources[filepath.Join(from.to, name)] = true
		c.laid[name] = filepath.Join(stash, strconv.Itoa(i))
		if path := filepath.Join(c.to, name); isDirect(path) {
			if err := move(path, c.laid[name]); err != nil {
				return err
			}
		}
	}
	named := func(path string, isDir bool) bool { return isDir || sources[path] }
	if err := filetree.Copy(context.Background(), from.to, c.to, sources.filter(named)); err != nil {
		return err
	}
	for _, name := range names {
		// A link must not lead into the other copy.
		path := filepath.Join(c.to, name)
		if text, err := os.Readlink(path); err == nil && within(from.to, text) && isDirect(path) {
			if err := relink(path, c.to+text[len(from.to):]); err != nil {
				return err
			}
		}
	}
	return nil
}

// Restore brings back the copy's own version of some files that [Copy.Lay] replaced. It passes over other names.
func (c *Copy) Restore(names []string) error {
	// A folder may have been replaced by a file, or the reverse. Its name then stands for
	// all that is in it, and so comes last.
	for _, name := range slices.Backward(slices.Sorted(slices.Values(names))) {
		path, stashed := filepath.Join(c.to, name), c.laid[name]
		delete(c.laid, name)
		if stashed == "" || !isDirect(path) {
			continue
		}
		if exists(path) {
			if err := os.RemoveAll(path); err != nil {
				return err
			}
		}
		if err := move(stashed, path); err != nil {
			return err
		}
	}
	return nil
}

// move renames a file or folder, if it exists.
func move(from, to string) error {
	if !exists(from) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	return os.Rename(from, to)
}
