package checkout

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// submoduleMode is the mode of a submodule's entry in the index.
const submoduleMode = "160000"

// fillSubmodules copies the submodules of own, which is the copy of repo at a commit or as its working tree.
func (c *Copy) fillSubmodules(ctx context.Context, repo, own Checkout, commit string) error {
	entries, err := own.list(ctx, "--stage")
	if err != nil {
		return err
	}
	for _, entry := range entries { // "MODE OBJECT STAGE\tPATH"
		head, path, _ := strings.Cut(entry, "\t")
		fields, dir := strings.Fields(head), filepath.Join(own.root, path)
		if fields[0] != submoduleMode || isRepository(dir) { // One in conflict is listed for each version.
			continue
		}
		pinned := fields[1]
		if commit == "" {
			pinned = ""
		}
		if sub, found := c.findSubmodule(ctx, repo, own, path, pinned); found {
			if err := c.fill(ctx, sub, dir, pinned); err != nil {
				return fmt.Errorf("submodule %s: %w", path, err)
			}
		}
	}
	return ctx.Err()
}

// findSubmodule returns a repository that has a submodule's pinned commit, or its working
// tree if that is empty. If there is none, it adds to c.Lacks.
func (c *Copy) findSubmodule(ctx context.Context, repo, own Checkout, path, pinned string) (Checkout, bool) {
	today, dir := filepath.Join(repo.root, path), filepath.Join(own.root, path)
	var candidates []Checkout
	if sub, err := discover(ctx, today, GitVariables()); err == nil && sub.root == today {
		candidates = append(candidates, sub)
	}
	// git keeps the repository of a submodule that was moved or removed, under the submodule's
	// name. One that the user has emptied stays empty in every copy, so that they do not differ.
	stored := filepath.Join(repo.gitDir, "modules", own.submoduleName(ctx, path))
	entries, err := os.ReadDir(today)
	isEmptied := err == nil && len(entries) == 0
	if pinned != "" && !isEmptied && exists(filepath.Join(stored, "HEAD")) {
		candidates = append(candidates, Checkout{dir, stored})
	}
	for _, sub := range candidates {
		if pinned == "" || sub.has(ctx, pinned) {
			return sub, true
		}
	}
	switch name := c.relative(dir); {
	case len(candidates) > 0:
		c.lack("The submodule %s lacks commit %.7s; git --git-dir=%q fetch origin %[2]s gets it.",
			name, pinned, candidates[0].gitDir)
	case exists(today):
		c.lack("The submodule %s is not checked out; git submodule update --init --recursive gets it.", name)
	default:
		c.lack("This clone lacks the submodule %s; "+
			"git submodule update --init --recursive gets it, at a commit that has it.", name)
	}
	return Checkout{}, false
}

func (c Checkout) has(ctx context.Context, commit string) bool {
	_, err := c.git(ctx, "cat-file", "-e", commit)
	return err == nil
}

// submoduleName returns the name that .gitmodules gives to the submodule at a path. By default, that is the path.
func (c Checkout) submoduleName(ctx context.Context, path string) string {
	settings, _ := c.git(ctx, "config", "--null", "--file", ".gitmodules", "--get-regexp", `^submodule\..*\.path$`)
	for setting := range strings.SplitSeq(settings, "\x00") {
		key, value, _ := strings.Cut(setting, "\n")
		name := strings.TrimSuffix(strings.TrimPrefix(key, "submodule."), ".path")
		if value == path && filepath.IsLocal(name) {
			return name
		}
	}
	return path
}

func (c *Copy) lack(format string, args ...any) {
	c.Lacks = append(c.Lacks, fmt.Sprintf(format, args...))
}

// isRepository reports whether dir has a repository of its own, and is no link to one.
func isRepository(dir string) bool {
	info, err := os.Lstat(dir)
	return err == nil && info.IsDir() && exists(filepath.Join(dir, ".git"))
}
