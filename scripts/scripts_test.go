//go:build unix

// Package scripts_test runs the benchmark scripts in a repository of its own.
package scripts_test

import (
	"bufio"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"unicode/utf8"
)

const smallWalks = "Hex/shape=puzzle/steps=1000/"

type checkout struct {
	*testing.T
	root, scratch string
}

func newCheckout(t *testing.T) checkout {
	if _, err := exec.LookPath("git"); err != nil || testing.Short() {
		t.Skip("needs git, and builds the benchmarks")
	}
	c := checkout{t, t.TempDir(), t.TempDir()}
	if err := os.CopyFS(c.root, withoutGit{os.DirFS("..")}); err != nil {
		t.Fatal(err)
	}
	c.expect(0, "", "sh", "-c", "git init -q && git add -A && git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm test")
	return c
}

type withoutGit struct{ fs.FS }

func (f withoutGit) ReadDir(name string) (kept []fs.DirEntry, err error) {
	entries, err := fs.ReadDir(f.FS, name)
	for _, entry := range entries {
		if entry.Name() != ".git" {
			kept = append(kept, entry)
		}
	}
	return kept, err
}

func (c checkout) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(c.Context(), args[0], args[1:]...)
	cmd.Dir, cmd.Env = c.root, append(os.Environ(), "TMPDIR="+c.scratch)
	return cmd
}

func (c checkout) expect(status int, pattern string, args ...string) string {
	c.Helper()
	cmd := c.command(args...)
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status || !regexp.MustCompile("(?s)"+pattern).Match(output) {
		c.Fatalf("%s: %v; want status %d and %q in:\n%s", args, err, status, pattern, output)
	}
	return string(output)
}

func TestBench(t *testing.T) {
	c := newCheckout(t)
	const tables = `│ +cube +│ +axial +│.*steps=1000.*│ +cube +│ +auto +│.*steps=1000`
	output := c.expect(0, tables+".*best[^│]*$", "scripts/bench.sh", "--rounds", "2", "--benchtime", "1x", "--base", "cube", "-o", "raw.txt", smallWalks)
	for line := range strings.SplitSeq(output, "\n") {
		if utf8.RuneCountInString(line) > 120 && !strings.Contains(line, c.root) {
			t.Errorf("this line is too wide: %s", line)
		}
	}
	c.expect(0, "\ncommand: scripts/bench.sh --rounds 2 .*(impl=cube.*){2}", "cat", "raw.txt")
	c.expect(0, "^Fold/shape=puzzle/.*\nFold/shape=sparse/.*\nHex/", "scripts/bench.sh", "--list")
	c.expect(1, "need --full", "scripts/bench.sh", "dots=10000000/")
	c.expect(1, "no benchmark matches 'Nothing'", "scripts/bench.sh", "Nothing")
	c.expect(2, "--base map is not among .* cube", "scripts/bench.sh", "--base", "map", smallWalks)
	c.expect(2, "--rounds", "scripts/bench.sh", "--rounds", "many")
}

func TestABLeavesTheCheckoutAlone(t *testing.T) {
	c := newCheckout(t)
	// The working tree's cube walker counts its steps wrongly.
	c.expect(0, "", "sh", "-c", "sed 's/Steps: w.steps/Steps: -w.steps/' hex/cube.go >edited && mv edited hex/cube.go")
	state := []string{"sh", "-c", "git status --porcelain --ignored && git diff && git worktree list && git for-each-ref"}
	before := c.expect(0, "M hex/cube.go", state...)

	c.expect(1, "Steps: got -1000.*vs base.*impl=cube.* wrong .*FAIL", "scripts/ab.sh", "--rounds", "1", "--benchtime", "1x", "HEAD", smallWalks)
	c.expect(1, "no such revision", "scripts/ab.sh", "nowhere")

	endless := c.command("scripts/ab.sh", "--rounds", "1000000", "HEAD", smallWalks)
	progress, err := endless.StderrPipe()
	if err == nil {
		err = endless.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	for lines := bufio.NewScanner(progress); lines.Scan(); {
		if strings.Contains(lines.Text(), "will take about") {
			_ = endless.Process.Signal(syscall.SIGTERM) // Wait tells if it worked.
		}
	}
	if err := endless.Wait(); endless.ProcessState.ExitCode() != 143 {
		t.Errorf("the interrupted script ended with %v", err)
	}

	if after := c.expect(0, "", state...); after != before {
		t.Errorf("the checkout was\n%s\nand is\n%s", before, after)
	}
	if left, _ := filepath.Glob(c.scratch + "/*"); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}
