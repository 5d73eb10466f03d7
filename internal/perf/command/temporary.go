package command

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// temporaries has a key for each folder that is still to be removed.
var temporaries sync.Map

// A TempDir is the absolute path of a folder that must not outlast the program.
// Until it is closed, [Temporaries] lists it.
type TempDir string

// MakeTempDir makes a private folder in the temporary one, under the first of some names that is free.
func MakeTempDir(name func(try int) string) (TempDir, error) {
	for try := 0; ; try++ {
		dir, err := filepath.Abs(filepath.Join(os.TempDir(), name(try)))
		if err = cmp.Or(err, os.Mkdir(dir, 0o700)); err == nil {
			temporaries.Store(dir, nil)
			return TempDir(dir), nil
		} else if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
	}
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
		_ = TempDir(dir).Close()
	}
}

// Close removes the folder, if there is one.
func (d TempDir) Close() error {
	dir := string(d)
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
