package command

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// temporaries has a key for each folder that is still to be removed.
var temporaries sync.Map

// Temporary takes charge of a folder that must not outlast the program. The
// caller calls remove when it is done. Until then, [Temporaries] lists the folder.
func Temporary(dir string) (remove func() error) {
	temporaries.Store(dir, nil)
	return func() error { return removeTemporary(dir) }
}

// Temporaries returns the temporary folders that have not been removed yet.
func Temporaries() (dirs []string) {
	for dir := range temporaries.Range {
		dirs = append(dirs, dir.(string))
	}
	slices.Sort(dirs)
	return dirs
}

// RemoveTemporaries is for a program that must end although the folders' owners
// are stuck. What it fails to remove stays in [Temporaries].
func RemoveTemporaries() {
	for _, dir := range Temporaries() {
		_ = removeTemporary(dir)
	}
}

func removeTemporary(dir string) error {
	if os.RemoveAll(dir) != nil {
		// A program may have left read-only folders, as the go command does in its module cache.
		_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				_ = os.Chmod(path, 0o700) // A failure shows in the next removal.
			}
			return nil
		})
		if err := os.RemoveAll(dir); err != nil {
			return err
		}
	}
	temporaries.Delete(dir)
	return nil
}
