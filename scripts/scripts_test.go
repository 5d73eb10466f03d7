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
	c.expect(0, "round 2 of 2.*axial.*cube.*auto.*steps=1000", "scripts/bench.sh", "--rounds", "2", "--benchtime", "1x", "-o", "raw.txt", smallWalks)
	c.expect(0, "^impl=axial\nimpl=cube\nimpl=auto\nimpl=cube\nimpl=auto\nimpl=axial\n$", "grep", "-o", "impl=[a-z]*", "raw.txt")
	c.expect(1, "no benchmark .* matches Nothing", "scripts/bench.sh", "Nothing")
	c.expect(2, "--rounds takes", "scripts/bench.sh", "--rounds", "many")
}

func TestSlicesAreDealtInTurn(t *testing.T) {
	awk := exec.CommandContext(t.Context(), "awk", "-v", "rounds=2", "-f", "slices.awk")
	awk.Stdin = strings.NewReader(strings.Repeat("cpu: x\nBenchmarkA 3 10 ns/op 8 B/op\nBenchmarkB 1 1 wrong\n", 2) +
		"BenchmarkA 4 20 ns/op\nBenchmarkA 5 40 ns/op\n")
	got, err := awk.Output()
	if want := "cpu: x\nBenchmarkB 1 1 wrong\nBenchmarkA 7 15.000 ns/op\nBenchmarkA 8 25.000 ns/op\n"; err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestABLeavesTheCheckoutAlone(t *testing.T) {
	c := newCheckout(t)
	// The working tree's cube walker counts its steps wrongly.
	c.expect(0, "", "sh", "-c", "sed 's/Steps: w.steps/Steps: -w.steps/' hex/cube.go >edited && mv edited hex/cube.go")
	state := []string{"sh", "-c", "git status --porcelain --ignored && git diff && git worktree list && git for-each-ref"}
	before := c.expect(0, "M hex/cube.go", state...)

	c.expect(1, "Noise floor.*impl=cube.* wrong .*FAILED", "scripts/ab.sh", "--rounds", "2", "--benchtime", "1x", "HEAD", smallWalks)
	c.expect(1, "no such revision", "scripts/ab.sh", "nowhere")

	endless := c.command("scripts/ab.sh", "--rounds", "1000000", "HEAD", smallWalks)
	endless.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	progress, err := endless.StderrPipe()
	if err == nil {
		err = endless.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	for lines := bufio.NewScanner(progress); lines.Scan(); {
		if strings.HasPrefix(lines.Text(), "round 1 of") {
			_ = syscall.Kill(-endless.Process.Pid, syscall.SIGTERM) // Wait tells if it worked.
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
