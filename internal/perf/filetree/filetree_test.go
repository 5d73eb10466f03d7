//go:build unix

package filetree

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func shell(t *testing.T, dir, script string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", script)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return strings.Join(strings.Fields(string(output)), " ")
}

func TestCopy(t *testing.T) {
	dir := t.TempDir()
	shell(t, dir, `mkdir -p from/linked from/refused to elsewhere; ln -s ../elsewhere to/linked; echo own >to/kept
		ln -s ../elsewhere/new to/dangling; cd from; echo new | tee kept dangling linked/x refused/x >script
		chmod +x script; touch -t 202001010000 script; ln -s kept link; mkfifo pipe`)
	keep := func(path string, _ bool) bool { return filepath.Base(path) != "refused" }
	if err := Copy(t.Context(), filepath.Join(dir, "from"), filepath.Join(dir, "to"), keep); err != nil {
		t.Fatal(err)
	}
	got := shell(t, dir,
		"ls to; ls elsewhere; cat to/link to/script; test -x to/script; find to/script -newer from/script")
	if want := "dangling kept link linked script own new"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFailuresOfTheTargetAreErrors(t *testing.T) {
	if err := Copy(t.Context(), t.TempDir(), filepath.Join(t.TempDir(), "no", "parent"), nil); err == nil {
		t.Error("a copy that was not made is no error")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Copy(ctx, t.TempDir(), t.TempDir(), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
