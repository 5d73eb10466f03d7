//go:build unix

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A repo is a git checkout in which a test runs commands. Out is a folder beside it.
type repo struct {
	*testing.T
	root, dir, out string
	env            []string
}

func newRepo(t *testing.T) repo {
	if _, err := exec.LookPath("git"); err != nil || testing.Short() {
		t.Skip("needs git, and links test binaries")
	}
	t.Parallel()
	root, tmp, out := t.TempDir(), t.TempDir(), t.TempDir()
	r := repo{t, root, root, out, []string{"TMPDIR=" + tmp, "LOG=" + out + "/log", "GIT_CONFIG_GLOBAL=" + os.DevNull}}
	r.shell("git init -qb main && git config user.name test && git config user.email test@example.com")
	t.Cleanup(func() {
		if left, _ := filepath.Glob(tmp + "/*"); len(left) > 0 {
			t.Errorf("left behind: %v", left)
		}
	})
	return r
}

func (r repo) write(name, text string) {
	name = filepath.Join(r.dir, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		r.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		r.Fatal(err)
	}
}

func (r repo) commit(message string) {
	r.expect(0, "", "git", "add", "-A", r.root)
	r.expect(0, "", "git", "commit", "-q", "--allow-empty", "-m", message)
}

func (r repo) shell(script string) string {
	r.Helper()
	return r.expect(0, "", "sh", "-ec", script)
}

// state changes if any byte of the checkout does.
func (r repo) state() string {
	return r.expect(0, "", "sh", "-c", `find "$0" -type f -exec cksum {} + | sort`, r.root)
}

func (r repo) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(r.Context(), args[0], args[1:]...) // TestMain puts foldhex on the PATH.
	cmd.Dir = r.dir
	cmd.Env = append(cmd.Environ(), r.env...)
	return cmd
}

// expect returns standard output, and looks for the pattern in standard error followed by it.
func (r repo) expect(status int, pattern string, args ...string) string {
	r.Helper()
	var stdout, stderr strings.Builder
	cmd := r.command(args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	if both := stderr.String() + stdout.String(); cmd.ProcessState.ExitCode() != status || !regexp.MustCompile("(?s)"+pattern).MatchString(both) {
		r.Fatalf("%s: %v; want status %d and %q in:\n%s", args, err, status, pattern, both)
	}
	return stdout.String()
}

// A comparisonJSON is what ab and gate print with --format json.
type comparisonJSON struct {
	Unchanged []string `json:"unchanged_packages"`
	Results   []resultRow
}

type resultRow struct {
	Package, Name, Unit, Verdict, Method string
	Causes                               []struct{ Function string }
}

// key returns "NAME UNIT = VERDICT", with no unit for a time.
func (row resultRow) key() string {
	return strings.TrimSuffix(row.Name+" "+row.Unit, " sec/op") + " = " + row.Verdict
}

func (r repo) comparison(text string) (c comparisonJSON) {
	r.Helper()
	if err := json.Unmarshal([]byte(text), &c); err != nil {
		r.Fatalf("%v in %s", err, text)
	}
	return c
}

// changes returns the verdicts other than "same", sorted.
func (c comparisonJSON) changes() (keys []string) {
	for _, row := range c.Results {
		if row.Verdict != "same" {
			keys = append(keys, row.key())
		}
	}
	slices.Sort(keys)
	return keys
}
