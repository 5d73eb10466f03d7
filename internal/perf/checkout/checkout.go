// Package checkout names the revisions of a git repository, and copies one of
// them or the working tree to a folder in which Go builds it as it would in place.
//
// It only reads the checkout. A copy shares no file with it, so neither a
// benchmark that writes files nor an edit during a long run reaches the other.
package checkout

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/command"
	"github.com/foldhex/foldhex/internal/perf/filetree"
)

// GitVariables returns the environment variables that tie git to one
// repository, as they are set in a hook. A program that runs in a copy must not
// inherit them, or its git commands would act on the checkout.
func GitVariables() []string {
	return []string{
		"GIT_DIR", "GIT_WORK_TREE", "GIT_IMPLICIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX",
		"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH",
		"GIT_CONFIG", "GIT_GRAFT_FILE", "GIT_SHALLOW_FILE", "GIT_NAMESPACE", "GIT_LITERAL_PATHSPECS",
	}
}

// A Checkout is the working tree of a git repository.
type Checkout struct {
	root   string // with no symbolic link in it
	gitDir string
}

// Find returns the checkout that holds dir.
func Find(ctx context.Context, dir string) (Checkout, error) {
	// A hook gets GIT_DIR alone, which makes git take any current folder for the
	// root. With GIT_WORK_TREE beside it, the user has named a checkout on purpose.
	if os.Getenv("GIT_DIR") != "" && filepath.IsAbs(os.Getenv("GIT_WORK_TREE")) {
		if c, err := discover(ctx, dir, nil); err == nil && within(c.root, withoutLinks(dir)) {
			return c, nil
		}
	}
	return discover(ctx, dir, GitVariables())
}

func discover(ctx context.Context, dir string, unset []string) (Checkout, error) {
	args := []string{"git", "rev-parse", "--show-toplevel", "--absolute-git-dir"}
	text, err := command.Command{Args: args, Dir: dir, Unset: unset}.Output(ctx)
	if err != nil {
		return Checkout{}, fmt.Errorf("found no git checkout at %s: %w", dir, err)
	}
	root, gitDir, _ := strings.Cut(strings.TrimSuffix(text, "\n"), "\n")
	root, err = filepath.EvalSymlinks(root)
	return Checkout{root, gitDir}, err
}

// Root returns the checkout's top folder, with no symbolic link in it.
func (c Checkout) Root() string { return c.root }

// Covers returns an error unless git keeps the history of a folder, or of a pattern
// for folders. Otherwise every revision's copy would get today's files.
func (c Checkout) Covers(ctx context.Context, dir string) error {
	rel, err := filepath.Rel(c.root, withoutLinks(dir))
	if err != nil || !filepath.IsLocal(rel) {
		return fmt.Errorf("%s is outside the checkout %s", dir, c.root)
	}
	if _, err := c.git(ctx, "check-ignore", "--quiet", "--", rel); err == nil && rel != "." {
		return fmt.Errorf("git ignores %s, so it has no old version", dir)
	}
	return ctx.Err()
}

// command returns a git command, with the settings turned off that make a read
// write into .git, run a hook or leave files out.
func (c Checkout) command(args ...string) command.Command {
	git := []string{
		"git", "--git-dir=" + c.gitDir, "--work-tree=" + c.root, "--no-optional-locks",
		"-c", "core.splitIndex=false", "-c", "core.fsmonitor=", "-c", "core.hooksPath=" + os.DevNull,
		"-c", "core.sparseCheckout=false", "-c", "submodule.recurse=false", "-c", "lfs.skipDownloadErrors=true",
		"-c", "gc.auto=0", "-c", "maintenance.auto=false",
	}
	// A partial clone or Git LFS may download files, and nobody is there to answer a prompt.
	// No command has a terminal, and these settings rule out a window.
	noPrompts := []string{"GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=", "SSH_ASKPASS_REQUIRE=never", "GCM_INTERACTIVE=never"}
	return command.Command{Args: slices.Concat(git, args), Dir: c.root, Unset: GitVariables(), Env: noPrompts}
}

// git runs a git command, and returns its output without the last line end.
func (c Checkout) git(ctx context.Context, args ...string) (string, error) {
	text, err := c.command(args...).Output(ctx)
	return strings.TrimSuffix(text, "\n"), err
}

// list returns the entries that git ls-files prints.
func (c Checkout) list(ctx context.Context, flags ...string) ([]string, error) {
	text, err := c.git(ctx, append([]string{"ls-files", "-z"}, flags...)...)
	return strings.FieldsFunc(text, func(r rune) bool { return r == 0 }), err
}

// commonDir returns the folder that holds the objects, which linked worktrees share.
func (c Checkout) commonDir() string {
	dir := strings.TrimSpace(readText(filepath.Join(c.gitDir, "commondir"))) // Only a linked worktree has this file.
	return filetree.Resolve(c.gitDir, dir)
}
