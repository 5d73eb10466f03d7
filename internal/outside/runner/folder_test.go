package runner

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/foldhex/foldhex/internal/perf/command"
)

func TestEmbeddedInputsEachGetABuild(t *testing.T) {
	dir, temp := t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", temp)
	f := &Folder{Dir: dir, Input: "src/in.txt", Embeds: true, Build: Command{Args: solverArgs("say", "built")}}
	c := Command{Args: solverArgs("consume", "src/in.txt"), Folder: f}
	for i := range keptBuilds + 2 {
		if got, err := c.Run(
			t.Context(),
			[]byte(strconv.Itoa(i)),
		); err != nil ||
			string(got.Stdout) != strconv.Itoa(i) {
			t.Errorf("input %d: got %+v, %v", i, got, err)
		}
	}
	// The solver emptied its file, so an empty output shows that the build was used again.
	if got, err := c.Run(
		t.Context(),
		[]byte(strconv.Itoa(keptBuilds)),
	); err != nil || got.Ending != Finished || len(got.Stdout) > 0 ||
		len(f.builds) != keptBuilds {
		t.Errorf("got %+v, %v, with %d builds", got, err, len(f.builds))
	}
	f.Build.Args = solverArgs("fail", "overflow")
	if got := run(t, c); got.Ending != Crashed || !strings.Contains(got.Failure, "build") {
		t.Errorf("a build that fails for one input: got %+v", got)
	}
	if listed := command.Temporaries(); len(listed) != keptBuilds {
		t.Errorf("a clean-up that is cut short would know of %v, want each build", listed)
	}
	f.Close()
	for _, folder := range []string{dir, temp} {
		if left, _ := os.ReadDir(folder); len(left) > 0 {
			t.Errorf("left %v in %s", left, folder)
		}
	}
}

func TestInputNeverReplacesTheOwners(t *testing.T) {
	top := t.TempDir()
	dir, own := filepath.Join(top, "solver"), filepath.Join(top, "own.txt")
	if err := errors.Join(os.Mkdir(dir, 0o700), os.WriteFile(own, []byte("own"), 0o600)); err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(
		os.Symlink(own, filepath.Join(dir, "link")),
		os.Symlink("..", filepath.Join(dir, "up")),
		os.Symlink(top, filepath.Join(dir, "top")),
	); err != nil {
		t.Skip(err)
	}
	for _, name := range []string{"link", "up/own.txt", "top/own.txt", "top/solver/link", "../own.txt"} {
		for _, embeds := range []bool{false, true} {
			f := &Folder{Dir: dir, Input: name, Embeds: embeds}
			if got := run(t, Command{Args: solverArgs("consume", name), Folder: f}); string(got.Stdout) != "n,s\n" {
				t.Errorf("%s: got %+v", name, got)
			}
			f.Close()
			if text, err := os.ReadFile(own); err != nil || string(text) != "own" {
				t.Fatalf("after %s the owner's file holds %q, %v", name, text, err)
			}
		}
	}
}

func TestCopyOfAFolder(t *testing.T) {
	top := t.TempDir()
	dir := filepath.Join(top, "solver")
	if err := errors.Join(
		os.CopyFS(top, fstest.MapFS{"lib": {Data: []byte("shared")}, "solver/.git/HEAD": {}, "solver/src/main": {}}),
		os.Chmod(filepath.Join(dir, "src/main"), 0o700),
		os.Symlink("../../lib", filepath.Join(dir, "src/outward")),
		os.Symlink("main", filepath.Join(dir, "src/inward")),
	); err != nil || runtime.GOOS == "windows" {
		t.Skip("this system has no links or no modes:", err)
	}
	copied, err := copyFolder(t.Context(), dir, t.TempDir(), false)
	if err != nil {
		t.Fatal(err)
	}
	if text, err := os.ReadFile(filepath.Join(copied, "src/outward")); string(text) != "shared" {
		t.Errorf("a link that leaves the folder gives %q, %v", text, err)
	}
	if target, err := os.Readlink(filepath.Join(copied, "src/inward")); target != "main" {
		t.Errorf("a link within the folder leads to %q, %v", target, err)
	}
	if info, err := os.Stat(filepath.Join(copied, "src/main")); err != nil || info.Mode() != 0o700 {
		t.Errorf("a private program became %v, %v", info, err)
	}
	if _, err := os.Stat(filepath.Join(copied, ".git")); err == nil {
		t.Error(".git was copied")
	}

	if err := os.Truncate(filepath.Join(dir, "src/main"), maxCopy+1); err != nil { // The file is sparse.
		t.Fatal(err)
	}
	if _, err := copyFolder(
		t.Context(),
		dir,
		t.TempDir(),
		false,
	); err == nil ||
		!strings.Contains(err.Error(), "2 GiB") {
		t.Errorf("a folder past the limit: got %v", err)
	}
}
