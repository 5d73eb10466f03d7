package main

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A sandbox is a folder to run the program in, with the temporary folder inside it.
type sandbox struct {
	*testing.T
	dir string
}

// sandboxFiles are an input for each command, and a Go module with one benchmark.
var sandboxFiles = map[string]string{
	"walk.txt":  "ne,ne,s\n",
	"walk.json": `{"part1": 2, "part2": 2, "steps": 3}`,
	"sheet.txt": "0,0\n2,1\nfold along x=1\n",
	"times.txt": "BenchmarkA/n=1/impl=a 1 1 ns/op\nBenchmarkA/n=10/impl=a 1 9 ns/op\n" +
		"BenchmarkA/n=100/impl=a 1 99 ns/op\n",
	"go.mod": "module example.com/sandbox\n\ngo 1.24\n",
	"sum_test.go": `package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
)

var sum int

func BenchmarkSum(b *testing.B) {
	if script := os.Getenv("SANDBOX_HANG"); script != "" {
		exec.Command("sh", script).Run()
	}
	for _, n := range []int{10, 100, 1000} {
		b.Run(fmt.Sprintf("n=%d/impl=loop", n), func(b *testing.B) {
			for range b.N * n {
				sum++
			}
		})
	}
}
`,
}

func newSandbox(t *testing.T) sandbox {
	s := sandbox{t, t.TempDir()}
	s.must(os.Mkdir(s.path("tmp"), 0o777))
	for name, text := range sandboxFiles {
		s.write(name, text)
	}
	return s
}

func (s sandbox) must(errs ...error) {
	s.Helper()
	if err := errors.Join(errs...); err != nil {
		s.Fatal(err)
	}
}

func (s sandbox) path(name string) string { return filepath.Join(s.dir, name) }

func (s sandbox) write(name, text string) {
	s.Helper()
	s.must(os.MkdirAll(filepath.Dir(s.path(name)), 0o777), os.WriteFile(s.path(name), []byte(text), 0o666))
}

func (s sandbox) read(name string) string {
	text, _ := os.ReadFile(s.path(name))
	return string(text)
}

// command prepares a shell command, which is killed if it hangs.
func (s sandbox) command(line string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(s.Context(), 90*time.Second)
	s.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "sh", "-c", line)
	cmd.Dir, cmd.WaitDelay = s.dir, time.Second
	cmd.Env = append(os.Environ(), "TMPDIR="+s.path("tmp"), "GIT_CONFIG_GLOBAL=/dev/null")
	return cmd
}

// run returns a shell command's status and all that it printed.
func (s sandbox) run(line string) (status int, output string) {
	cmd := s.command(line)
	out, _ := cmd.CombinedOutput()
	return cmd.ProcessState.ExitCode(), string(out)
}

// commit makes the sandbox a git repository, for the commands that build Go code.
func (s sandbox) commit() {
	s.Helper()
	if testing.Short() {
		s.Skip("builds Go code")
	}
	const script = `git init -q && git add go.mod sum_test.go &&
		git -c user.name=test -c user.email=test@example.invalid commit -qm Start`
	if status, out := s.run(script); status != 0 {
		s.Fatal(out)
	}
}

// snapshot returns every path in the sandbox, with the content of each regular file.
func (s sandbox) snapshot() map[string]string {
	files := map[string]string{}
	s.must(fs.WalkDir(os.DirFS(s.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		files[name] = entry.Type().String()
		if entry.Type().IsRegular() && !strings.HasPrefix(name, ".git/") {
			files[name] = s.read(name)
		}
		return nil
	}))
	return files
}
