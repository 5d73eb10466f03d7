package checkout

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A Copy is one state of a checkout, in a folder of its own. It is a git
// repository too, with the checkout's history, for benchmarks that ask git.
type Copy struct {
	// Lacks has a sentence for each thing that this clone lacks of the revision, such
	// as a submodule or a file in Git LFS. It names the git command that gets it.
	Lacks []string
	// Postponed lists the large files and folders that [Copy.AddIgnored] has left
	// out. The names are relative to the root, with slashes.
	Postponed []string

	source   Checkout
	from, to string
	made     time.Time

	ignored, untracked pathSet         // These are files and folders of the working tree.
	borrowed, laid     map[string]bool // They hold the names that AddIgnored has added, and that Lay has replaced.
}

// Copy fills the new folder to with a revision, and with no file that git ignores.
// A commit also gets the working tree's empty folders, which git cannot track.
// The folder above to is the caller's scratch folder, and is never copied.
func (c Checkout) Copy(ctx context.Context, revision Revision, to string) (*Copy, error) {
	if err := os.MkdirAll(to, 0o700); err != nil {
		return nil, err
	}
	result := &Copy{
		source: c, from: c.root, to: withoutLinks(to), made: time.Now(),
		ignored: pathSet{}, untracked: pathSet{}, borrowed: map[string]bool{}, laid: map[string]bool{},
	}
	err := result.fill(ctx, c, result.to, revision.Commit)
	if err == nil {
		_, err = result.take(ctx, result.untracked, result.holdsEmptyFolder)
	}
	if err != nil {
		return nil, fmt.Errorf("copying %s: %w", revision, err)
	}
	return result, result.redirectPaths()
}

// Root returns the copy's top folder, with no symbolic link in it.
func (c *Copy) Root() string { return c.to }

// Path returns the place in the copy of an absolute path in the checkout. A path
// outside the checkout stays as it is.
func (c *Copy) Path(path string) string {
	if resolved := withoutLinks(path); within(c.from, resolved) && !within(c.to, resolved) {
		return c.target(resolved)
	}
	return path
}

// fill copies one repository, the checkout itself or a submodule in it, to dir.
// An empty commit stands for the working tree.
func (c *Copy) fill(ctx context.Context, repo Checkout, dir, commit string) error {
	own, err := repo.mirror(ctx, dir, commit)
	if err != nil {
		return err
	}
	if isCheckedOut := repo.root != dir; isCheckedOut {
		if err := cmp.Or(repo.listOthers(ctx, c.ignored, "--ignored"), repo.listOthers(ctx, c.untracked)); err != nil {
			return err
		}
	}
	if commit == "" {
		err = c.copyWorkingTree(ctx, repo, own)
	} else {
		err = repo.writeInto(ctx, own, "", "read-tree", "--reset", "-u", commit)
	}
	if err != nil {
		return err
	}
	return cmp.Or(c.fillSubmodules(ctx, repo, own, commit), c.replacePointers(ctx, repo, own))
}

// mirror makes dir an empty repository that reads c's objects and has its refs.
// Unlike git worktree, that leaves no trace in c. Unlike git clone --shared,
// it also shares the objects of a shallow clone, as CI jobs have.
func (c Checkout) mirror(ctx context.Context, dir, commit string) (Checkout, error) {
	own := Checkout{dir, filepath.Join(dir, ".git")}
	const format = "--format=%(objectname) %(refname)"
	refs, err := c.command("for-each-ref", format, "refs/heads", "refs/tags").Output(ctx)
	if err != nil {
		return own, err
	}
	if commit == "" {
		if commit, err = c.git(ctx, "rev-parse", "--quiet", "--verify", "HEAD"); err != nil {
			commit = "ref: refs/heads/main" // Nothing is committed yet.
		}
	}
	files := map[string]string{
		"HEAD":                    commit + "\n",
		"packed-refs":             refs,
		"objects/info/alternates": filepath.ToSlash(filepath.Join(c.commonDir(), "objects")) + "\n",
	}
	const sha256Digits = 64
	if len(commit) == sha256Digits {
		files["config"] = "[core]\nrepositoryFormatVersion = 1\n[extensions]\nobjectFormat = sha256\n"
	}
	if shallow := readText(filepath.Join(c.commonDir(), "shallow")); shallow != "" {
		files["shallow"] = shallow
	}
	for _, folder := range []string{"refs", "objects/info"} {
		err = cmp.Or(err, os.MkdirAll(filepath.Join(own.gitDir, folder), 0o777))
	}
	for name, text := range files {
		err = cmp.Or(err, os.WriteFile(filepath.Join(own.gitDir, name), []byte(text), 0o666))
	}
	return own, err
}

// writeInto runs git with c's objects and filters, but with the files and index
// of own. So the .gitattributes that count are those of the revision being written.
func (c Checkout) writeInto(ctx context.Context, own Checkout, stdin string, args ...string) error {
	git := Checkout{own.root, c.gitDir}.command(args...)
	git.Env = append(git.Env, "GIT_INDEX_FILE="+filepath.Join(own.gitDir, "index"))
	git.Stdin = strings.NewReader(stdin)
	_, err := git.Output(ctx)
	return err
}

// copyWorkingTree copies the files and the index. Files that a sparse checkout
// hides have not been removed, so they are written from the index.
func (c *Copy) copyWorkingTree(ctx context.Context, repo, own Checkout) error {
	entries, err := repo.list(ctx, "--stage", "-t")
	if err != nil {
		return err
	}
	var index, hidden strings.Builder
	skip := map[string]bool{filepath.Join(repo.root, ".git"): true, withoutLinks(repo.gitDir): true}
	for _, entry := range entries { // "TAG MODE OBJECT STAGE\tNAME"
		tag, staged, _ := strings.Cut(entry, " ")
		_, name, _ := strings.Cut(staged, "\t")
		path := filepath.Join(repo.root, name)
		index.WriteString(staged + "\x00")
		if tag == "S" && !exists(path) {
			hidden.WriteString(name + "\x00")
		}
		if strings.HasPrefix(staged, submoduleMode) && isRepository(path) {
			skip[path] = true
		}
	}
	keep := func(path string, _ bool) bool { return !skip[path] && !c.ignored[path] }
	if _, err := c.take(ctx, pathSet{repo.root: true}, keep); err != nil {
		return err
	}
	err = repo.writeInto(ctx, own, index.String(), "update-index", "-z", "--index-info")
	if err != nil || hidden.Len() == 0 {
		return err
	}
	return repo.writeInto(ctx, own, hidden.String(), "checkout-index", "-z", "--stdin")
}
