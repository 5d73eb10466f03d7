package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// Run runs cmd and then ends every process that it left behind, even one that
// still holds its output open.
func Run(cmd *exec.Cmd) error {
	cmd.WaitDelay = 200 * time.Millisecond
	defer Isolate(cmd)()
	if err := cmd.Run(); !errors.Is(err, exec.ErrWaitDelay) {
		return err
	}
	return nil
}

// Output runs a tool in dir, with env added to the environment, and returns its
// standard output. If the tool fails, the error is what it wrote to standard error.
func Output(ctx context.Context, dir string, env []string, tool string, args ...string) (string, error) {
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, tool, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	cmd.Env = append(cmd.Environ(), env...)
	switch err := Run(cmd); {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil:
		return "", errors.New(cmp.Or(strings.TrimSpace(stderr.String()), fmt.Sprintf("%s: %v", tool, err)))
	}
	return stdout.String(), nil
}
