// Command foldhex solves, generates and benchmarks two grid puzzles:
// folding a sheet of dots and walking a hex grid. Run "foldhex help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/foldhex/foldhex/internal/atomicfile"
	"github.com/foldhex/foldhex/internal/solve/memory"
)

// The exit statuses.
const (
	statusOK           = 0
	statusFailed       = 1 // bad input or a failed verdict
	statusUsage        = 2
	statusInconclusive = 3
	statusInterrupted  = 130 // what shells report for Ctrl-C
)

// An exitStatus ends a command that has nothing more to say: its output has said why, or a signal has come.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

const errVerdict, errInconclusive = exitStatus(statusFailed), exitStatus(statusInconclusive)

func failUnless(passed bool) error {
	if !passed {
		return errVerdict
	}
	return nil
}

func main() {
	memory.ReclaimAddressSpace()
	ctx, cancel := context.WithCancelCause(context.Background())
	catchSignals = sync.OnceFunc(func() { cancelOnSignal(cancel) })
	status := run(ctx, os.Args[1:], os.Stdin, stream{os.Stdout, cancel}, stream{os.Stderr, cancel})
	if cause, ok := errors.AsType[exitStatus](context.Cause(ctx)); ok {
		status = int(cause)
	}
	atomicfile.Exit(status)
}

// run carries out one command line and returns its exit status.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRootCommand(args...)
	// Cobra would build its five commands for completion even where the one to run is known.
	root.CompletionOptions.DisableDefaultCmd = len(root.Commands()) == 1
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		err = unknownSubcommand(cmd)
	}
	switch status, isSilent := errors.AsType[exitStatus](err); {
	case err == nil:
		return statusOK
	case isSilent:
		return int(status)
	case errors.Is(err, context.Canceled):
		return statusInterrupted
	}
	fmt.Fprintf(stderr, "foldhex: %v\n", err)
	_, isUsage := errors.AsType[usageError](err)
	hasWrongArgs := cmd.ValidateArgs(cmd.Flags().Args()) != nil // Cobra's errors for these have no type.
	if isUsage || hasWrongArgs || errors.Is(err, atomicfile.ErrConflict) {
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
		return statusUsage
	}
	return statusFailed
}
