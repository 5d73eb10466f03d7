// Package atomicfile writes files that appear whole or not at all.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A File collects output under a temporary name until it is committed.
type File struct {
	file   *os.File
	name   string // as the user gave it, for messages
	target string // where Commit moves the file; empty for a device or pipe
}

// Create starts a file that will replace name. The caller must call Commit or Discard.
// A device or pipe, such as /dev/null, cannot be replaced and is written directly.
func Create(name string) (*File, error) {
	f := &File{name: name, target: name}
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		f.target = resolved
	}
	old, err := os.Stat(name)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		f.target = ""
		f.file, err = os.OpenFile(name, os.O_WRONLY, 0)
	} else {
		temporary := filepath.Join(filepath.Dir(f.target), ".foldhex-"+rand.Text())
		f.file, err = os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	}
	if err != nil {
		return nil, f.rename(err)
	}
	if exists && f.target != "" {
		_ = f.file.Chmod(old.Mode().Perm()) // Some file systems have no modes to keep.
	}
	return f, nil
}

// Write adds p to the file.
func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, f.rename(err)
}

// Commit gives the file its name.
func (f *File) Commit() error {
	if err := f.file.Close(); err != nil || f.target == "" {
		f.Discard()
		return f.rename(err)
	}
	defer f.Discard()
	return os.Rename(f.file.Name(), f.target)
}

// Discard removes the file unless it was committed, so it can be deferred.
func (f *File) Discard() {
	_ = f.file.Close()
	if f.target != "" {
		_ = os.Remove(f.file.Name())
	}
}

// rename puts the user's name for the file into an error that has the temporary one.
func (f *File) rename(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		pathErr.Path = f.name
	}
	return err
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
	return f.Commit()
}
