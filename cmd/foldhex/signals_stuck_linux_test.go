package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/foldhex/foldhex/internal/perf/command"
)

func TestSecondSignalNamesWhatIsLeft(t *testing.T) {
	t.Parallel()
	if name := os.Getenv("STUCK_WITH"); name != "" {
		if _, err := command.MakeTempDir(func(int) string { return name }); err != nil {
			t.Fatal(err)
		}
		cancelOnSignal(func(error) {})
		for range time.Tick(100 * time.Millisecond) {
			_ = syscall.Kill(os.Getpid(), syscall.SIGTERM)
		}
	}
	dir := filepath.Join(t.TempDir(), "stuck")
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), "TMPDIR="+filepath.Dir(dir), "STUCK_WITH="+filepath.Base(dir))
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != 128+int(syscall.SIGTERM) || !strings.Contains(string(output), "left in "+dir) {
		t.Errorf("ended with %v\n%s", err, output)
	}
}
