package atomicfile

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// A target is where an output's name leads, once links are followed.
type target struct {
	name         string      // as the user gave it
	folder, base string      // as from [filepath.Split]; base is no link
	info         fs.FileInfo // nil if nothing is there yet
	descriptor   int         // the open descriptor that the name stands for, or -1
}

func (t target) path() string { return t.folder + t.base }

func (t target) inPlace() bool {
	return t.descriptor >= 0 || t.info != nil && !t.info.Mode().IsRegular()
}

func resolve(name string) (target, error) {
	t := target{name: name, descriptor: -1}
	info, err := os.Stat(name) // This also rejects a loop of links.
	switch {
	case err == nil && info.IsDir():
		return t, t.describe(errors.New("is a directory"))
	case err == nil:
		t.info = info
	case name == "" || !errors.Is(err, fs.ErrNotExist):
		return t, t.describe(err)
	}
	t.followLinks()
	return t, nil
}

// followLinks takes one link at a time, because [filepath.EvalSymlinks] fails on a
// dangling link and looks through /dev/stdout to the file behind it. Paths are never
// cleaned: "link/.." is the parent of the link's target, not the link's own folder.
func (t *target) followLinks() {
	for path := t.name; ; {
		t.folder, t.base = filepath.Split(path)
		t.descriptor = descriptorNamed(t.folder, t.base)
		next, err := os.Readlink(path)
		if t.descriptor >= 0 || err != nil {
			return
		}
		if path = next; !filepath.IsAbs(next) {
			path = t.folder + next
		}
	}
}

// sameAs reports whether two targets are one file, which need not exist yet.
func (t target) sameAs(other target) bool {
	if t.info != nil || other.info != nil {
		return os.SameFile(t.info, other.info)
	}
	return t.base == other.base && sameFolder(t.folder, other.folder)
}

func sameFolder(a, b string) bool {
	infoA, errA := os.Stat(cmp.Or(a, "."))
	infoB, errB := os.Stat(cmp.Or(b, "."))
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// InPlace reports whether name is a device, a pipe or an open descriptor such as
// /dev/stdout. No companion file belongs beside such a name.
func InPlace(name string) bool {
	t, err := resolve(name)
	return err == nil && t.inPlace()
}
