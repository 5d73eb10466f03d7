package command

import (
	"context"
	"os/exec"
)

// Isolate serves the callers that do not use [Command] yet.
func Isolate(cmd *exec.Cmd) (sweep func()) { return isolate(cmd) }

// Run serves the callers that do not use [Command] yet.
func Run(cmd *exec.Cmd) error {
	defer isolate(cmd)()
	return cmd.Run()
}

// Output serves the callers that do not use [Command] yet.
func Output(ctx context.Context, dir string, env []string, tool string, args ...string) (string, error) {
	return Command{Args: append([]string{tool}, args...), Dir: dir, Env: env}.Output(ctx)
}
