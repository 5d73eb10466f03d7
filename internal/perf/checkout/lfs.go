package checkout

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/foldhex/foldhex/internal/lazyregexp"
	"github.com/foldhex/foldhex/internal/perf/filetree"
)

// replacePointers deals with the files that Git LFS has left as pointers, because
// it is not installed or was told not to download. Each gets its content if this
// clone has it. The others become broken links, so that a benchmark that reads one
// fails, even if it finds its files by listing a folder.
func (c *Copy) replacePointers(ctx context.Context, repo, own Checkout) error {
	names, err := own.list(ctx, "--", ":(attr:filter=lfs)")
	for _, name := range names {
		path := filepath.Join(own.root, name)
		hash := pointerHash(path)
		if hash == "" || err != nil {
			continue
		}
		err = os.Remove(path)
		if stored := filepath.Join(repo.commonDir(), "lfs", "objects", hash[:2], hash[2:4], hash); exists(stored) {
			err = cmp.Or(err, filetree.Copy(ctx, withoutLinks(stored), path, nil))
		} else {
			c.lack("This clone lacks the content of %s; git lfs fetch --all gets it.", c.relative(path))
			// Where links are not allowed, the file is simply absent.
			_ = os.Symlink("not-fetched-from-git-lfs-"+hash, path)
		}
	}
	return err
}

var pointer = lazyregexp.New(`(?s)^version .*?\noid sha256:([[:xdigit:]]{64})`)

// pointerHash returns the SHA-256 of the content for which a pointer file stands, or "" for any other file.
func pointerHash(path string) string {
	const maxPointerBytes = 1024
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() && info.Size() <= maxPointerBytes {
		if match := pointer().FindStringSubmatch(readText(path)); match != nil && isDirect(path) {
			return match[1]
		}
	}
	return ""
}
