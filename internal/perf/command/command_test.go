//go:build unix

package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func shell(script string) Command { return Command{Args: []string{"sh", "-c", script}} }

func TestEndings(t *testing.T) {
	for script, want := range map[string]Usage{
		"true":          {},
		"exit 3":        {Failure: "exit status 3"},
		"kill -KILL $$": {Failure: "signal: killed", Signaled: true},
	} {
		got, err := shell(script).Run(t.Context())
		if err != nil || got.Failure != want.Failure || got.Signaled != want.Signaled || got.TimedOut ||
			got.Elapsed <= 0 {
			t.Errorf("%s: got %+v, %v", script, got, err)
		}
	}
	if _, err := (Command{Args: []string{"/no/such/program"}}).Run(t.Context()); err == nil {
		t.Error("a missing program started")
	}
	_, err := Command{Args: []string{"true"}, Dir: "/no/such/folder"}.Run(t.Context())
	if !errors.Is(err, os.ErrNotExist) || !strings.Contains(err.Error(), "the folder /no/such/folder") {
		t.Errorf("got %v", err)
	}
}

func TestTimeoutAndCancellation(t *testing.T) {
	c := shell("sleep 1000 & sleep 1000")
	c.Timeout = time.Millisecond
	if got, err := c.Run(t.Context()); err != nil || !got.TimedOut {
		t.Errorf("got %+v, %v", got, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	c.Timeout, c.Started = 0, func(int) { cancel() }
	if _, err := c.Run(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	c = shell("sleep 0.3")
	c.Timeout, c.Progressed = time.Millisecond, func() bool { return true }
	if got, err := c.Run(t.Context()); err != nil || got.TimedOut {
		t.Errorf("with progress: got %+v, %v", got, err)
	}
}

func TestSuspensionIsNoTimeout(t *testing.T) {
	t.Parallel()
	// A shell with job control would take the test for finished, so only a child of the test is stopped.
	if os.Getenv("SUSPEND_SELF") == "" {
		child := Command{Args: []string{os.Args[0], "-test.run=^" + t.Name() + "$"}, Env: []string{"SUSPEND_SELF=1"}}
		if output, err := child.Output(t.Context()); err != nil {
			t.Errorf("%v:\n%s", err, output)
		}
		return
	}
	c := shell(fmt.Sprintf("kill -STOP %d; sleep 3; kill -CONT %[1]d; sleep 0.2", os.Getpid()))
	c.Timeout = 2500 * time.Millisecond
	if got, err := c.Run(t.Context()); err != nil || got.TimedOut || !got.Suspended {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestOutputAndEnvironment(t *testing.T) {
	t.Setenv("GONE", "1")
	c := shell(`echo "${GONE-unset} $ADDED"`)
	c.Unset, c.Env = []string{"GONE"}, []string{"ADDED=2"}
	if got, err := c.Output(t.Context()); err != nil || strings.TrimSpace(got) != "unset 2" {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := shell("echo why >&2; exit 1").Output(t.Context()); err == nil || err.Error() != "why" {
		t.Errorf("got %v", err)
	}
}

func TestTemporaryIsListedUntilRemoved(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	first, firstErr := MakeTempDir(strconv.Itoa)
	second, err := MakeTempDir(strconv.Itoa)
	if firstErr != nil || err != nil || second != TempDir(filepath.Join(os.TempDir(), "1")) {
		t.Fatalf("got %v, and then %s and %v", firstErr, second, err)
	}
	lock := shell("mkdir locked; : >locked/file; chmod 500 locked")
	lock.Dir = string(first)
	if _, err := lock.Output(t.Context()); err != nil {
		t.Fatal(err)
	}
	if err := first.Close(); err != nil || !slices.Equal(Temporaries(), []string{string(second)}) {
		t.Errorf("got %v, with %v left", err, Temporaries())
	}
	RemoveTemporaries()
	if left, _ := os.ReadDir(os.TempDir()); len(left)+len(Temporaries()) > 0 {
		t.Errorf("%v are left, and %v are listed", left, Temporaries())
	}
}
