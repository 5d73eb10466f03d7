// Package checkout copies a revision or the working tree of a git repository to
// a folder in which Go builds it as it would in place.
//
// It only reads the checkout and its .git. The working tree is copied too, so
// that neither a benchmark that writes files nor an edit during a long run
// changes what is measured.
package checkout

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/command"
)

// WorkingTree stands in place of a commit for the files as they are, untracked
// ones included. No git revision has this name.
const WorkingTree = "."

// A Checkout is the working tree of a git repository.
type Checkout struct {
	root string // with no symbolic link in it
}

// Find returns the checkout that holds dir.
func Find(ctx context.Context, dir string) (Checkout, error) {
	root, err := Checkout{dir}.git(ctx, nil, "rev-parse", "--show-toplevel")
	if err != nil {
		return Checkout{}, fmt.Errorf("found no git checkout at %s: %w", dir, err)
	}
	root, err = filepath.EvalSymlinks(strings.TrimSuffix(root, "\n"))
	return Checkout{root}, err
}

// Resolve returns the commit that a revision names.
func (c Checkout) Resolve(ctx context.Context, revision string) (string, error) {
	if revision == WorkingTree {
		return WorkingTree, nil
	}
	commit, err := c.git(ctx, nil, "rev-parse", "--quiet", "--verify", "--end-of-options", revision+"^{commit}")
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("no such revision: %s (a shallow clone may have to fetch it first)", revision)
	}
	return strings.TrimSpace(commit), err
}

// Covers returns an error unless git keeps the history of a folder, or of a pattern
// for folders. Otherwise every revision's copy would get today's files.
func (c Checkout) Covers(ctx context.Context, dir string) error {
	rel, err := filepath.Rel(c.root, withoutLinks(dir))
	if err != nil || !filepath.IsLocal(rel) {
		return fmt.Errorf("%s is outside the checkout %s", dir, c.root)
	}
	if _, err := c.git(ctx, nil, "check-ignore", "--quiet", "--", rel); err == nil && rel != "." {
		return fmt.Errorf("git ignores %s, so it has no old version", dir)
	}
	return ctx.Err()
}

// A Copy is one state of a checkout, in a folder of its own.
type Copy struct {
	from, to string
	// Borrowed lists the Go files that a commit's copy took from the working
	// tree because git ignores them.
	Borrowed []string
}

// Copy fills the new folder to with a commit, or with [WorkingTree]. It uses
// to's parent for a temporary file.
func (c Checkout) Copy(ctx context.Context, commit, to string) (*Copy, error) {
	result := &Copy{from: c.root, to: to}
	if err := result.fill(ctx, c, commit); err != nil {
		return nil, err
	}
	return result, result.redirectPaths()
}

// Path returns the place in the copy of an absolute path in the checkout. A path
// outside the checkout stays as it is.
func (c *Copy) Path(path string) string {
	if rel, err := filepath.Rel(c.from, withoutLinks(path)); err == nil && filepath.IsLocal(rel) {
		return filepath.Join(c.to, rel)
	}
	return path
}

// withoutLinks resolves the symbolic links in as much of a path as exists.
func withoutLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(withoutLinks(parent), filepath.Base(path))
	}
	return path
}

// fill copies one repository: the checkout itself, or a submodule in it.
func (c *Copy) fill(ctx context.Context, repo Checkout, commit string) error {
	if err := os.MkdirAll(c.Path(repo.root), 0o777); err != nil {
		return err
	}
	var err error
	if commit == WorkingTree {
		err = c.copyWorkingTree(ctx, repo)
	} else {
		err = c.export(ctx, repo, commit)
	}
	if err != nil {
		return err
	}
	return c.addIgnored(ctx, repo, commit)
}

func (c *Copy) copyWorkingTree(ctx context.Context, repo Checkout) error {
	names, err := repo.list(ctx, nil, "--cached", "--others", "--exclude-standard")
	if err != nil {
		return err
	}
	for _, name := range slices.Compact(names) { // A file in conflict is listed for each version.
		path := filepath.Join(repo.root, name)
		if isRepository(path) {
			err = c.fill(ctx, Checkout{path}, WorkingTree)
		} else {
			err = c.copyFile(ctx, path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// export writes a commit's files through an index of its own. Unlike git
// worktree, that leaves no trace in .git, and unlike git archive it omits no file.
func (c *Copy) export(ctx context.Context, repo Checkout, commit string) error {
	ownIndex := []string{"GIT_INDEX_FILE=" + c.to + ".index"}
	if _, err := repo.git(ctx, ownIndex, "read-tree", commit); err != nil {
		return fmt.Errorf("reading commit %.12s of %s: %w", commit, repo.root, err)
	}
	if _, err := repo.git(ctx, ownIndex, "checkout-index", "--all", "--prefix="+c.Path(repo.root)+"/"); err != nil {
		return err
	}
	entries, err := repo.list(ctx, ownIndex, "--stage")
	if err != nil {
		return err
	}
	for _, entry := range entries { // "MODE OBJECT STAGE\tNAME"
		const submodule = "160000"
		head, name, _ := strings.Cut(entry, "\t")
		if fields, path := strings.Fields(head), filepath.Join(repo.root, name); fields[0] == submodule && isRepository(path) {
			if err := c.fill(ctx, Checkout{path}, fields[1]); err != nil {
				return err
			}
		}
	}
	return nil
}

func isRepository(dir string) bool {
	info, err := os.Lstat(dir)
	return err == nil && info.IsDir() && exists(filepath.Join(dir, ".git"))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// list returns what git ls-files prints.
func (c Checkout) list(ctx context.Context, env []string, flags ...string) ([]string, error) {
	text, err := c.git(ctx, env, append([]string{"ls-files", "-z"}, flags...)...)
	return strings.FieldsFunc(text, func(r rune) bool { return r == 0 }), err
}

// git runs git with the settings turned off that make a read write into .git.
func (c Checkout) git(ctx context.Context, env []string, args ...string) (string, error) {
	settings := []string{"-c", "core.splitIndex=false", "-c", "core.fsmonitor=", "-c", "core.sparseCheckout=false", "-c", "core.hooksPath=" + os.DevNull}
	return command.Output(ctx, c.root, env, "git", append(settings, args...)...)
}
