package release

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

const (
	repository = "../../.."
	module     = "github.com/foldhex/foldhex"
)

// A build is a source tree and the command compiled from it.
type build struct{ tree, foldhex string }

func newBuild(t *testing.T, tree string) build {
	t.Helper()
	if testing.Short() {
		t.Skip("it builds the command")
	}
	bin := t.TempDir()
	mustRun(t, tree, "go", "build", "-o", bin, "./cmd/foldhex")
	// The solvers of a stored roster call foldhex by its name.
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	return build{absolute(t, tree), glob(t, bin, "foldhex*")[0]}
}

// releases returns the folder of each recorded release.
func releases(t *testing.T) []string { return glob(t, absolute(t, "testdata"), "*") }

// glob returns the files in dir that match, of which there must be one.
func glob(t *testing.T, dir, pattern string) []string {
	t.Helper()
	names, err := filepath.Glob(filepath.Join(dir, pattern))
	if err != nil || len(names) == 0 {
		t.Fatalf("nothing in %s matches %s: %v", dir, pattern, err)
	}
	return names
}

func run(dir string, args ...string) (stdout, stderr string, err error) {
	var out, errOut bytes.Buffer
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &errOut
	err = cmd.Run()
	return out.String(), errOut.String(), err
}

func mustRun(t *testing.T, dir string, args ...string) string {
	t.Helper()
	stdout, stderr, err := run(dir, args...)
	if err != nil {
		t.Fatalf("%q: %v\n%s%s", args, err, stdout, stderr)
	}
	return stdout
}

func absolute(t *testing.T, path string) string {
	t.Helper()
	path, err := filepath.Abs(path)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
