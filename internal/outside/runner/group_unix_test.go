//go:build unix

package runner

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

// The solver's child sleeps with a named pipe open, so the pipe reaches its end
// only once the child is gone. Were it to survive, the test would hang.
func TestNoChildSurvives(t *testing.T) {
	for _, mode := range []string{"abandon", "abandon-and-sleep"} {
		fifo := filepath.Join(t.TempDir(), "fifo")
		if err := unix.Mkfifo(fifo, 0o600); err != nil {
			t.Fatal(err)
		}
		ctx, stop := context.WithCancel(t.Context())
		go Command{Args: solverArgs(mode, fifo)}.Run(ctx, nil) //nolint:errcheck // the pipe tells
		pipe, err := os.Open(fifo)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := io.ReadFull(pipe, make([]byte, len("started"))); err != nil {
			t.Fatal(err)
		}
		if mode == "abandon-and-sleep" {
			stop() // as a timeout does
		}
		if rest, err := io.ReadAll(pipe); err != nil || len(rest) > 0 {
			t.Errorf("%s: read %q, %v", mode, rest, err)
		}
		stop()
		pipe.Close()
	}
}
