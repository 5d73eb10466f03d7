// Package atomicfile writes a command's output files without ever losing a user's data.
//
// A regular file is replaced whole or not at all, and is flushed to disk before it
// takes its name. Symbolic links are followed, even to a file that does not exist yet.
// Devices, pipes and open descriptors such as /dev/stdout are written in place.
// A replaced file keeps its permissions, and its other hard links keep the old content.
//
// A command calls [Check] before it starts work, and [Write] or [WriteAll] later.
package atomicfile

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"strconv"
	"sync"
)

// Write replaces the named file with what write produces, unless write fails.
func Write(name string, write func(io.Writer) error) error {
	return WriteAll([]string{name}, 0, func(files []io.Writer) error { return write(files[0]) })
}

// WriteBytes replaces the named file with data.
func WriteBytes(name string, data []byte) error { return WriteTexts([]string{name}, data) }

// WriteTexts is [WriteAll] for files whose texts are at hand.
func WriteTexts(names []string, texts ...[]byte) error {
	return WriteAll(names, 0, func(files []io.Writer) (err error) {
		for i := 0; err == nil && i < len(files); i++ {
			_, err = files[i].Write(texts[i])
		}
		return err
	})
}

// WriteAll replaces several files with what write produces. None is renamed until all are on
// disk, so a full disk leaves all the old ones as they were. The new files have none of the
// withheld permissions, even if those that they replace had.
func WriteAll(names []string, withheld fs.FileMode, write func(files []io.Writer) error) error {
	var files []*file
	var writers []io.Writer
	for _, name := range names {
		f, err := resolve(name)
		if err != nil {
			return err
		}
		if err := f.open(withheld); err != nil {
			return err
		}
		defer f.discard()
		files, writers = append(files, f), append(writers, f)
	}
	if err := write(writers); err != nil {
		return err
	}
	for _, step := range []func(*file) error{(*file).flush, (*file).commit} {
		for _, f := range files {
			if err := step(f); err != nil {
				return f.describe(err)
			}
		}
	}
	return nil
}

// open makes the file ready for writing. If it succeeds, the caller must call discard in the end.
func (f *file) open(withheld fs.FileMode) (err error) {
	switch {
	case f.descriptor >= 0:
		f.out, err = duplicate(f.descriptor, f.name)
	case f.inPlace():
		f.out, err = os.OpenFile(f.name, os.O_WRONLY, 0)
	default:
		pendingLock.Lock()
		defer pendingLock.Unlock()
		if f.out, err = f.createTemporary(withheld); err == nil {
			pending[f.out] = true
		}
	}
	return f.describe(err)
}

// createTemporary makes an empty file beside f, with the permissions that f has.
func (f *file) createTemporary(withheld fs.FileMode) (*os.File, error) {
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	name := f.folder + ".foldhex-" + strconv.FormatUint(rand.Uint64(), 36)
	if f.info == nil {
		return os.OpenFile(name, flags, 0o666&^withheld)
	}
	// A rename ignores the old file's permissions, so they are checked here.
	// The mode is tested too, since the superuser can open anything.
	if f.info.Mode()&0o222 == 0 {
		return nil, errors.New("the file is read-only")
	}
	old, err := os.OpenFile(f.path(), os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	_ = old.Close()
	mode := f.info.Mode().Perm() &^ withheld
	out, err := os.OpenFile(name, flags, mode)
	if err == nil {
		_ = out.Chmod(mode) // undoes the umask, where the file system has modes
	}
	return out, err
}

func (f *file) Write(p []byte) (int, error) {
	n, err := f.out.Write(p)
	return n, f.describe(err)
}

// Tests replace these to see their order, and to make them fail.
var (
	syncFile = (*os.File).Sync
	rename   = os.Rename
)

func (f *file) flush() error {
	if f.inPlace() {
		return f.out.Close()
	}
	return cmp.Or(syncFile(f.out), f.out.Close())
}

func (f *file) commit() error {
	if f.inPlace() {
		return nil
	}
	return rename(f.out.Name(), f.path())
}

// discard removes the file unless it was committed.
func (f *file) discard() {
	_ = f.out.Close()
	pendingLock.Lock()
	defer pendingLock.Unlock()
	if pending[f.out] {
		_ = os.Remove(f.out.Name())
		delete(pending, f.out)
	}
}

// pending holds the files that may still have a temporary name.
var (
	pending     = map[*os.File]bool{}
	pendingLock sync.Mutex
)

// Exit is [os.Exit] for a program whose other goroutines may still be writing.
// It first removes their temporary files.
func Exit(status int) {
	pendingLock.Lock() // for good, so that no new file is started
	for out := range pending {
		if os.Remove(out.Name()) != nil {
			_ = out.Close() // Windows removes no open file.
			_ = os.Remove(out.Name())
		}
	}
	os.Exit(status)
}

// describe makes an error name the file as the user did, not by its temporary name.
func (f *file) describe(err error) error {
	if err == nil {
		return nil
	}
	// An error from package os wraps its cause together with the names that it was given.
	return &fs.PathError{Op: "write", Path: f.name, Err: cmp.Or(errors.Unwrap(err), err)}
}
