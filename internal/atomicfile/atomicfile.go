// Package atomicfile writes a command's output files without ever losing a user's data.
//
// A regular file is replaced whole or not at all, and is flushed to disk before it
// takes its name. Symbolic links are followed, even to a file that does not exist yet.
// Devices, pipes and open descriptors such as /dev/stdout are written in place.
// A replaced file keeps its permissions, and its other hard links keep the old content.
//
// A command calls [Check] before it starts work, and [Write] or [Create] later.
package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"sync"
)

// A File collects output under a temporary name until it is committed.
type File struct {
	file   *os.File
	target target
}

// Create starts a file that will replace name. The caller must call [Commit] or [File.Discard].
func Create(name string) (*File, error) { return create(name, 0) }

// CreatePrivate is [Create] for a file that only its owner may read, even if the
// file that it replaces was open to others.
func CreatePrivate(name string) (*File, error) { return create(name, 0o077) }

// create starts a file that has none of the withheld permissions.
func create(name string, withheld fs.FileMode) (*File, error) {
	t, err := resolve(name)
	if err != nil {
		return nil, err
	}
	f := &File{target: t}
	switch {
	case t.descriptor >= 0:
		f.file, err = duplicate(t.descriptor, t.name)
	case t.inPlace():
		f.file, err = os.OpenFile(t.name, os.O_WRONLY, 0)
	default:
		pending.Lock()
		defer pending.Unlock()
		if f.file, err = t.createTemporary(withheld); err == nil {
			pending.files = append(pending.files, f)
		}
	}
	if err != nil {
		return nil, t.describe(err)
	}
	return f, nil
}

// createTemporary makes an empty file beside the target, with the target's permissions.
func (t target) createTemporary(withheld fs.FileMode) (*os.File, error) {
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	name := t.folder + ".foldhex-" + strconv.FormatUint(rand.Uint64(), 36)
	if t.info == nil {
		return os.OpenFile(name, flags, 0o666&^withheld)
	}
	// A rename ignores the old file's permissions, so they are checked here.
	// The mode is tested too, since the superuser can open anything.
	if t.info.Mode()&0o222 == 0 {
		return nil, errors.New("the file is read-only")
	}
	old, err := os.OpenFile(t.path(), os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	_ = old.Close()
	mode := t.info.Mode().Perm() &^ withheld
	file, err := os.OpenFile(name, flags, mode)
	if err == nil {
		_ = file.Chmod(mode) // undoes the umask, where the file system has modes
	}
	return file, err
}

// Write adds p to the file.
func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, f.target.describe(err)
}

// Commit flushes files to disk and gives them their names. None is renamed until all
// are on disk, so a full disk leaves all the old ones as they were.
func Commit(files ...*File) error {
	for _, f := range files {
		defer f.Discard()
	}
	for _, f := range files {
		if err := f.flush(); err != nil {
			return f.target.describe(err)
		}
	}
	for _, f := range files {
		if f.target.inPlace() {
			continue
		}
		if err := rename(f.file.Name(), f.target.path()); err != nil {
			return f.target.describe(err)
		}
	}
	return nil
}

// Tests replace these to see their order, and to make them fail.
var (
	syncFile = (*os.File).Sync
	rename   = os.Rename
)

func (f *File) flush() error {
	if !f.target.inPlace() {
		if err := syncFile(f.file); err != nil {
			return err
		}
	}
	return f.file.Close()
}

// Discard removes the file unless it was committed, so it can be deferred.
func (f *File) Discard() {
	_ = f.file.Close()
	pending.Lock()
	defer pending.Unlock()
	if i := slices.Index(pending.files, f); i >= 0 {
		_ = os.Remove(f.file.Name())
		pending.files = slices.Delete(pending.files, i, i+1)
	}
}

// pending holds the files that may still have a temporary name.
var pending struct {
	sync.Mutex
	files []*File
}

// Exit is [os.Exit] for a program whose other goroutines may still be writing.
// It first removes their temporary files.
func Exit(status int) {
	pending.Lock() // for good, so that no new file is started
	for _, f := range pending.files {
		if os.Remove(f.file.Name()) != nil {
			_ = f.file.Close() // Windows removes no open file.
			_ = os.Remove(f.file.Name())
		}
	}
	os.Exit(status)
}

// describe makes an error name the file as the user did, not by its temporary name.
func (t target) describe(err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return &fs.PathError{Op: "write", Path: t.name, Err: err}
}

// Write replaces the named file with what write produces, unless write fails.
func Write(name string, write func(io.Writer) error) error {
	f, err := Create(name)
	if err != nil {
		return err
	}
	defer f.Discard()
	if err := write(f); err != nil {
		return err
	}
	return Commit(f)
}

// WriteBytes replaces the named file with data.
func WriteBytes(name string, data []byte) error {
	return Write(name, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
