package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// A file is where an output's name leads, once links are followed. After open, it collects
// the output, under a temporary name until it is committed.
type file struct {
	name         string      // as the user gave it
	folder, base string      // as from [filepath.Split]; base is no link
	info         fs.FileInfo // nil if nothing is there yet
	descriptor   int         // the open descriptor that the name stands for, or -1
	out          *os.File
}

func (f *file) path() string { return f.folder + f.base }

func (f *file) inPlace() bool {
	return f.descriptor >= 0 || f.info != nil && !f.info.Mode().IsRegular()
}

func resolve(name string) (*file, error) {
	f := &file{name: name, descriptor: -1}
	info, err := os.Stat(name) // This also rejects a loop of links.
	switch {
	case err == nil && info.IsDir():
		return nil, f.describe(errors.New("is a directory"))
	case err == nil:
		f.info = info
	case name == "" || !errors.Is(err, fs.ErrNotExist):
		return nil, f.describe(err)
	}
	f.followLinks()
	return f, nil
}

// followLinks takes one link at a time, because [filepath.EvalSymlinks] fails on a
// dangling link and looks through /dev/stdout to the file behind it. Paths are never
// cleaned: "link/.." is the parent of the link's target, not the link's own folder.
func (f *file) followLinks() {
	for path := f.name; ; {
		f.folder, f.base = filepath.Split(path)
		f.descriptor = descriptorNamed(f.folder, f.base)
		next, err := os.Readlink(path)
		if f.descriptor >= 0 || err != nil {
			return
		}
		if path = next; !filepath.IsAbs(next) {
			path = f.folder + next
		}
	}
}

// sameAs reports whether two outputs are one file, which need not exist yet.
func (f *file) sameAs(other *file) bool {
	if f.info != nil || other.info != nil {
		return os.SameFile(f.info, other.info)
	}
	return f.base == other.base && SameFile(f.folder+".", other.folder+".")
}

// SameFile reports whether two names lead to one file or folder that exists.
func SameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// InPlace reports whether name is a device, a pipe or an open descriptor such as
// /dev/stdout. No companion file belongs beside such a name.
func InPlace(name string) bool {
	f, err := resolve(name)
	return err == nil && f.inPlace()
}
