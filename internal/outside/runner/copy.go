package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/filetree"
)

// maxCopy is the most bytes of a folder that are copied. It catches a solver
// whose folder is by mistake a home directory.
const maxCopy = 2 << 30

// copyFolder copies dir to the same absolute path below scratch, and returns
// that. With neighbours, links stand in for whatever lies around dir, so that
// a path such as ../lib still leads there.
func copyFolder(ctx context.Context, dir, scratch string, neighbours bool) (string, error) {
	root := filepath.VolumeName(dir) + string(filepath.Separator)
	copied := filepath.Join(scratch, dir[len(root):])
	if neighbours {
		linkEntries(root, scratch)
	}
	if err := makeRoom(scratch, copied); err != nil {
		return "", err
	}
	// The first pass makes only the folders, so that no file is copied if there are too many.
	var size int64
	err := filetree.Copy(ctx, dir, copied, func(path string, isDir bool) bool {
		if info, err := os.Lstat(path); err == nil {
			size += info.Size()
		}
		return isDir && isCopied(dir, path) && size <= maxCopy
	})
	if size > maxCopy {
		return "", fmt.Errorf("%s holds more than %d GiB; give the solver a smaller dir", dir, maxCopy>>30)
	}
	return copied, cmp.Or(err, filetree.Copy(ctx, dir, copied, func(path string, isDir bool) bool {
		if target, err := os.Readlink(path); err == nil && leaves(dir, path, target) {
			// The text of this link would mean another place in the copy.
			return os.Symlink(filepath.Join(filepath.Dir(path), target), filepath.Join(copied, path[len(dir):])) != nil
		}
		return !isDir || isCopied(dir, path)
	}))
}

// isCopied leaves out git's folders, and the scratch folders if dir holds the temporary one.
func isCopied(dir, folder string) bool {
	name := filepath.Base(folder)
	return folder == dir || name != ".git" && !strings.HasPrefix(name, scratchPrefix)
}

// leaves reports whether a link below dir has a relative target outside dir.
func leaves(dir, link, target string) bool {
	return !filepath.IsAbs(target) && !filepath.IsLocal(filepath.Join(".", filepath.Dir(link)[len(dir):], target))
}

// replaceFile writes a file below scratch, and never through a link to the user's own.
func replaceFile(scratch, path string, data []byte) error {
	if err := makeRoom(scratch, path); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}

// makeRoom removes path, and makes every folder between scratch and it a real
// one: a link to a folder becomes a folder of links.
func makeRoom(scratch, path string) error {
	below, err := filepath.Rel(scratch, path)
	if err != nil || !filepath.IsLocal(below) {
		return errors.New("the input's path leads above the root folder")
	}
	dir := scratch
	for name := range strings.SplitSeq(filepath.Dir(below), string(filepath.Separator)) {
		dir = filepath.Join(dir, name)
		if info, err := os.Lstat(dir); err == nil && info.IsDir() {
			continue
		}
		target, _ := filepath.EvalSymlinks(dir) // empty if there is nothing
		if err := cmp.Or(os.RemoveAll(dir), os.Mkdir(dir, 0o700)); err != nil {
			return err
		}
		linkEntries(target, dir)
	}
	if below == "." {
		return nil
	}
	return os.RemoveAll(path)
}

// linkEntries fills to with links to the entries of from. Most solvers need
// none of them, so a folder that cannot be listed, or a system without links, is no error.
func linkEntries(from, to string) {
	entries, _ := os.ReadDir(from)
	for _, entry := range entries {
		_ = os.Symlink(filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name()))
	}
}
