package checkout

import (
	"context"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/filetree"
)

// replacePointers deals with the files that Git LFS has left as pointers, because
// it is not installed or was told not to download. Each gets its content if this
// clone has it. The others become broken links, so that a benchmark that reads one
// fails, even if it finds its files by listing a folder.
func (c *Copy) replacePointers(ctx context.Context, repo, own Checkout) error {
	names, err := own.list(ctx, "--", ":(attr:filter=lfs)")
	if err != nil || len(names) == 0 {
		return err
	}
	common, err := repo.commonDir(ctx)
	if err != nil {
		return err
	}
	for _, name := range names {
		path := filepath.Join(own.root, name)
		hash, isPointer := pointerHash(path)
		if !isPointer || withoutLinks(path) != path {
			continue
		}
		if err := os.Remove(path); err != nil {
			return err
		}
		if stored := filepath.Join(common, "lfs", "objects", hash[:2], hash[2:4], hash); exists(stored) {
			err = filetree.Copy(ctx, withoutLinks(stored), path, nil)
		} else {
			c.lack("This clone lacks the content of %s; git lfs fetch --all gets it.", c.relative(path))
			// Where links are not allowed, the file is simply absent.
			_ = os.Symlink("not-fetched-from-git-lfs-"+hash, path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// pointerHash returns the SHA-256 of the content for which a pointer file stands.
func pointerHash(path string) (hash string, isPointer bool) {
	const maxPointerBytes, hashBytes = 1024, 32
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() > maxPointerBytes {
		return "", false
	}
	text, _ := os.ReadFile(path)
	_, rest, _ := strings.Cut(string(text), "\noid sha256:")
	hash = rest[:min(len(rest), 2*hashBytes)]
	sum, err := hex.DecodeString(hash)
	return hash, err == nil && len(sum) == hashBytes && strings.HasPrefix(string(text), "version ")
}
