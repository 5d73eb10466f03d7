package checkout

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
)

// WorkingTree names the files as they are, untracked ones included. No git
// revision has this name.
const WorkingTree = "."

// A Revision is a commit or, as the zero value, the working tree.
type Revision struct {
	Commit  string // the full hash
	Subject string // the first line of the commit's message
	Name    string // what the user called it, such as "main" or "the fork point of main"; may be empty
}

// IsWorkingTree reports whether r stands for the files as they are.
func (r Revision) IsWorkingTree() bool { return r.Commit == "" }

// Short returns the first digits of the hash.
func (r Revision) Short() string { return fmt.Sprintf("%.7s", r.Commit) }

// String describes the revision, as in "main (1a2b3c4)" or "the working tree".
func (r Revision) String() string {
	switch {
	case r.IsWorkingTree():
		return "the working tree"
	case strings.HasPrefix(r.Commit, r.Name):
		return r.Short()
	}
	return fmt.Sprintf("%s (%s)", r.Name, r.Short())
}

// head returns the commit whose history r has.
func (r Revision) head() string { return cmp.Or(r.Commit, "HEAD") }

// Open finds the checkout around the current folder, and two of its revisions by their names.
func Open(ctx context.Context, olderName, newerName string) (c Checkout, older, newer Revision, err error) {
	dir, err := os.Getwd()
	if err == nil {
		c, err = Find(ctx, dir)
	}
	if err == nil {
		newer, err = c.Resolve(ctx, newerName, Revision{})
	}
	if err == nil {
		older, err = c.Resolve(ctx, olderName, newer)
	}
	return c, older, newer, err
}

// Resolve returns the revision that a name stands for: [WorkingTree], any name
// that git has for a commit, or "REV..." for the point at which other forked from REV.
func (c Checkout) Resolve(ctx context.Context, name string, other Revision) (Revision, error) {
	if name == WorkingTree {
		return Revision{}, nil
	}
	from, to, forked := strings.Cut(name, "...")
	if !forked {
		return c.commit(ctx, name)
	}
	base, err := c.commit(ctx, cmp.Or(from, "HEAD"))
	if err == nil && to != "" {
		other, err = c.commit(ctx, to)
	}
	if err != nil {
		return Revision{}, err
	}
	hash := c.forkPoint(ctx, base, other)
	if hash == "" {
		err = fmt.Errorf("%s and %s have no common ancestor%s", base, other, c.shallowHint(ctx))
		return Revision{}, cmp.Or(ctx.Err(), err)
	}
	fork, err := c.commit(ctx, hash)
	fork.Name = "the fork point of " + base.Name
	return fork, err
}

func (c Checkout) commit(ctx context.Context, name string) (Revision, error) {
	// The suffix is added in a second step, as it would become part of a name such as ":/text".
	hash, err := c.git(ctx, "rev-parse", "--quiet", "--verify", "--end-of-options", name)
	if err == nil && !strings.HasPrefix(hash, "^") {
		if found, err := c.log(ctx, "--max-count=1", hash+"^{commit}"); err == nil && len(found) == 1 {
			found[0].Name = name
			return found[0], nil
		}
	}
	hint := c.shallowHint(ctx)
	if _, err := c.git(ctx, "show-ref", "--quiet", "--verify", "refs/remotes/origin/"+name); err == nil {
		hint = " (but there is origin/" + name + ")"
	}
	return Revision{}, cmp.Or(ctx.Err(), fmt.Errorf("no such revision: %s%s", name, hint))
}

func (c Checkout) shallowHint(ctx context.Context) string {
	if shallow, _ := c.git(ctx, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		return " (this clone is shallow: git fetch --unshallow gets the rest)"
	}
	return ""
}

// Diverged reports whether base is a commit that is known to be no ancestor of other. Where a
// shallow clone lacks the commits that join them, it reports false.
func (c Checkout) Diverged(ctx context.Context, base, other Revision) bool {
	if base.IsWorkingTree() {
		return false
	}
	fork := c.forkPoint(ctx, base, other)
	return fork != base.Commit && (fork != "" || c.shallowHint(ctx) == "")
}

// forkPoint returns the hash of the latest commit that two histories share, or "" if there is none.
// The working tree has the history of HEAD.
func (c Checkout) forkPoint(ctx context.Context, a, b Revision) string {
	hash, _ := c.git(ctx, "merge-base", a.head(), b.head())
	return hash
}

// FirstParents returns the commits from good to bad, both included, oldest first.
// It follows first parents, so a merged branch counts as its merge commit. If
// good lies on such a branch, it is followed by the merge that brought it in.
// The working tree, as the bad end, follows HEAD.
func (c Checkout) FirstParents(ctx context.Context, good, bad Revision) ([]Revision, error) {
	if good.IsWorkingTree() || c.forkPoint(ctx, good, bad) != good.Commit {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("%s is not an ancestor of %s%s", good, bad, c.shallowHint(ctx)))
	}
	span := good.Commit + ".." + bad.head()
	line, err := c.log(ctx, "--first-parent", "--reverse", span)
	if err != nil {
		return nil, err
	}
	descendants, err := c.git(ctx, "rev-list", "--ancestry-path", span, "--")
	first := slices.IndexFunc(line, func(r Revision) bool { return strings.Contains(descendants, r.Commit) })
	line = append([]Revision{good}, line[max(first, 0):]...)
	if bad.IsWorkingTree() {
		return append(line, bad), err
	}
	line[len(line)-1] = bad
	return line, err
}

// log lists commits. It uses rev-list, whose output no setting of the user changes.
func (c Checkout) log(ctx context.Context, args ...string) ([]Revision, error) {
	args = slices.Concat([]string{"rev-list", "--encoding=UTF-8", "--format=%x00%H %s"}, args, []string{"--"})
	text, err := c.git(ctx, args...)
	var commits []Revision
	for line := range strings.Lines(text) {
		if entry, ok := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "\x00"); ok {
			hash, subject, _ := strings.Cut(entry, " ")
			commits = append(commits, Revision{Commit: hash, Subject: subject})
		}
	}
	return commits, err
}
