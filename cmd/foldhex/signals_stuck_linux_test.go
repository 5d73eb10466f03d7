package main

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/foldhex/foldhex/internal/perf/command"
)

func TestSecondSignalNamesWhatIsLeft(t *testing.T) {
	t.Parallel()
	if dir := os.Getenv("STUCK_WITH"); dir != "" {
		command.Temporary(dir)
		cancelOnSignal(func(error) {})
		for range time.Tick(100 * time.Millisecond) {
			_ = syscall.Kill(os.Getpid(), syscall.SIGTERM)
		}
	}
	dir := t.TempDir()
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), "STUCK_WITH="+dir)
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != 128+int(syscall.SIGTERM) || !strings.Contains(string(output), "left in "+dir) {
		t.Errorf("ended with %v\n%s", err, output)
	}
}
