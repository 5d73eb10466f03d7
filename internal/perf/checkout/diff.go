package checkout

import (
	"cmp"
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
	inA, errA := a.files()
	inB, errB := b.files()
	all := slices.AppendSeq(slices.Collect(maps.Keys(inA)), maps.Keys(inB))
	slices.Sort(all)
	differing := slices.DeleteFunc(slices.Compact(all), func(name string) bool {
		return ctx.Err() != nil || sameFile(a, b, name, inA[name], inB[name])
	})
	return differing, cmp.Or(errA, errB, ctx.Err())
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
	case infoA == nil || infoB == nil || infoA.Mode()&kind != infoB.Mode()&kind:
		return false
	case infoA.Mode().Type()&^fs.ModeSymlink != 0:
		return true // A pipe or a socket has no content.
	case infoA.Mode().Type() == fs.ModeSymlink || base == "go.mod" || base == "go.work":
		return a.portable(name) == b.portable(name)
	case infoA.Size() != infoB.Size():
		return false
	case a.predates(infoA) && b.predates(infoB) && infoA.ModTime().Equal(infoB.ModTime()):
		return true // Both are copies of one file of the working tree, which may be huge.
	}
	var hashA, hashB maphash.Hash
	hashB.SetSeed(hashA.Seed())
	return a.read(name, &hashA) == nil && b.read(name, &hashB) == nil && hashA.Sum64() == hashB.Sum64()
}

func (c *Copy) read(name string, into io.Writer) error {
	file, err := os.Open(filepath.Join(c.to, name))
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(into, file)
	return err
}

// predates reports whether a file has kept its time from the working tree. The
// margin allows for file systems that round times down.
func (c *Copy) predates(info fs.FileInfo) bool { return c.made.Sub(info.ModTime()).Seconds() > 5 }

// portable reads a link or a file that may hold redirected paths, and undoes the redirection.
func (c *Copy) portable(name string) string {
	path := filepath.Join(c.to, name)
	text, err := os.Readlink(path)
	if err != nil {
		text = readText(path)
	}
	return strings.ReplaceAll(text, c.to, c.from)
}

// readText returns "" for a file that cannot be read.
func readText(path string) string {
	text, _ := os.ReadFile(path)
	return string(text)
}
