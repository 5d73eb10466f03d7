package release

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

const (
	repository = "../../.."
	module     = "github.com/foldhex/foldhex"
	apidiff    = "golang.org/x/exp/cmd/apidiff@v0.0.0-20261211212107-2c960c75c82f"
)

// A build is a source tree and the command compiled from it.
type build struct{ tree, foldhex string }

func newBuild(t *testing.T, tree string) build {
	t.Helper()
	if testing.Short() {
		t.Skip("it builds the command")
	}
	b := build{absolute(t, tree), filepath.Join(t.TempDir(), "foldhex.exe")}
	mustRun(t, b.tree, "go", "build", "-o", b.foldhex, "./cmd/foldhex")
	return b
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
	// An export file would otherwise hold the paths of the machine that wrote it.
	cmd.Env = append(cmd.Environ(), "GOFLAGS="+os.Getenv("GOFLAGS")+" -trimpath")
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

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
