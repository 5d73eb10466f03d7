// Package command starts, times and ends child processes. Everything that the
// kit launches goes through it, so no process outlives the call that started it.
package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// A Command says how to start a program. No shell is involved.
type Command struct {
	Args []string // the program and its arguments
	Dir  string

	// The program inherits the environment without the variables that Unset
	// names. Env then adds KEY=VALUE settings to it.
	Unset, Env []string

	Stdin          io.Reader
	Stdout, Stderr io.Writer

	// Timeout ends the program after this long, unless it is zero. Time during
	// which the caller was suspended does not count.
	Timeout time.Duration

	// Started, if set, is called with the program's process ID once it runs.
	Started func(pid int)
	// Progressed, if set, is asked now and then whether the program has moved
	// on since the last call. If it has, the timeout starts again.
	Progressed func() bool
}

// Usage tells how a process ended, and what it used.
type Usage struct {
	Failure  string // such as "exit status 1" or "signal: killed"; empty on success
	Signaled bool   // a signal ended it
	TimedOut bool

	// Suspended means that the caller was stopped for a while, as by Ctrl-Z or a
	// sleeping laptop. The times of such a run cannot be trusted.
	Suspended bool
	Elapsed   time.Duration
	CPU       time.Duration // of the process and of the children that it waited for

	// Peak is the most bytes that were resident in its largest process, or zero if that
	// is unknown. Only Linux can tell. A peak too small to measure is less than Below.
	Peak, Below int64
}

// Run runs the program, and then ends every process that it left behind. A
// program that fails is no error: the error says that it could not be started,
// or that ctx ended. The program has no terminal, so it cannot wait at a prompt.
func (c Command) Run(ctx context.Context) (Usage, error) {
	limited, cancel := context.WithCancel(ctx)
	defer cancel()
	cmd := exec.CommandContext(limited, c.Args[0], c.Args[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = c.Dir, c.Stdin, c.Stdout, c.Stderr
	cmd.Env = append(slices.DeleteFunc(cmd.Environ(), c.unsets), c.Env...)
	// A background process may hold the output open after the program has ended.
	cmd.WaitDelay = time.Second / 2
	defer isolate(cmd)()

	var usage Usage
	var err error
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		usage, err = launch(cmd, c.Started)
	}()
	expired, suspended := c.watch(ended, cancel)
	usage.TimedOut, usage.Suspended = expired && usage.Failure != "", suspended
	// The system reports a missing folder as if the program were missing.
	if _, dirErr := os.Stat(cmp.Or(c.Dir, ".")); err != nil && errors.Is(dirErr, os.ErrNotExist) {
		err = fmt.Errorf("cannot run in the folder %s: %w", c.Dir, errors.Unwrap(dirErr))
	}
	return usage, cmp.Or(ctx.Err(), err)
}

func (c Command) unsets(setting string) bool {
	name, _, _ := strings.Cut(setting, "=")
	return slices.Contains(c.Unset, name)
}

// Output runs a tool and returns its standard output. If the tool fails, the
// error is what it wrote to standard error.
func (c Command) Output(ctx context.Context) (string, error) {
	var stdout, stderr strings.Builder
	c.Stdout, c.Stderr = &stdout, &stderr
	usage, err := c.Run(ctx)
	if err == nil && usage.Failure != "" {
		err = errors.New(cmp.Or(strings.TrimSpace(stderr.String()), c.Args[0]+": "+usage.Failure))
	}
	return stdout.String(), err
}

// runDirectly runs cmd as a child of this process.
func runDirectly(cmd *exec.Cmd, started func(pid int)) (Usage, error) {
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return Usage{}, err
	}
	if started != nil {
		started(cmd.Process.Pid)
	}
	err := cmd.Wait()
	elapsed, state := time.Since(start), cmd.ProcessState
	if state == nil {
		return Usage{}, err
	}
	usage := Usage{Signaled: !state.Exited(), Elapsed: elapsed, CPU: state.UserTime() + state.SystemTime()}
	if !state.Success() {
		usage.Failure = state.String()
	}
	return usage, nil
}
