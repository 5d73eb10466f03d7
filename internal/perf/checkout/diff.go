package checkout

import (
	"context"
	"hash/maphash"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Diff returns the files that differ between two copies as they are now, or that
// only one has. The names are relative to the root, with slashes, and sorted.
func Diff(ctx context.Context, a, b *Copy) ([]string, error) {
	inA, err := a.files()
	if err != nil {
		return nil, err
	}
	inB, err := b.files()
	if err != nil {
		return nil, err
	}
	for name, infoA := range inA {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if infoB := inB[name]; infoB != nil && sameFile(a, b, name, infoA, infoB) {
			delete(inB, name)
		} else {
			inB[name] = infoA
		}
	}
	return slices.Sorted(maps.Keys(inB)), nil
}

// Files returns the names of the copy's files as it is now, in the form that [Diff] gives.
func (c *Copy) Files() ([]string, error) {
	files, err := c.files()
	return slices.Sorted(maps.Keys(files)), err
}

func (c *Copy) files() (map[string]fs.FileInfo, error) {
	files := map[string]fs.FileInfo{}
	err := filepath.Walk(c.to, func(path string, info fs.FileInfo, err error) error {
		switch {
		case err != nil:
			return err
		case !info.IsDir():
			files[c.relative(path)] = info
		case info.Name() == ".git":
			return filepath.SkipDir
		}
		return nil
	})
	return files, err
}

func sameFile(a, b *Copy, name string, infoA, infoB fs.FileInfo) bool {
	const kind = fs.ModeType | 0o100
	switch base := filepath.Base(name); {
	case infoA.Mode()&kind != infoB.Mode()&kind:
		return false
	case infoA.Mode().Type() == fs.ModeSymlink:
		return a.portable(os.Readlink, name) == b.portable(os.Readlink, name)
	case !infoA.Mode().IsRegular():
		return true
	case base == "go.mod" || base == "go.work":
		return a.portable(readText, name) == b.portable(readText, name)
	case infoA.Size() != infoB.Size():
		return false
	case a.predates(infoA) && b.predates(infoB) && infoA.ModTime().Equal(infoB.ModTime()):
		return true // Both are copies of one file of the working tree, which may be huge.
	}
	seed := maphash.MakeSeed()
	hashA, errA := hashFile(seed, filepath.Join(a.to, name))
	hashB, errB := hashFile(seed, filepath.Join(b.to, name))
	return errA == nil && errB == nil && hashA == hashB
}

func hashFile(seed maphash.Seed, path string) (uint64, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	var hash maphash.Hash
	hash.SetSeed(seed)
	_, err = io.Copy(&hash, file)
	return hash.Sum64(), err
}

// predates reports whether a file has kept its time from the working tree. The
// margin allows for file systems that round times down.
func (c *Copy) predates(info fs.FileInfo) bool { return c.made.Sub(info.ModTime()).Seconds() > 5 }

// portable reads a text that may hold redirected paths, and undoes the redirection.
func (c *Copy) portable(read func(path string) (string, error), name string) string {
	text, err := read(filepath.Join(c.to, name))
	if err != nil {
		return err.Error()
	}
	return strings.ReplaceAll(text, c.to, c.from)
}

func readText(path string) (string, error) {
	text, err := os.ReadFile(path)
	return string(text), err
}
