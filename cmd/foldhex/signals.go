package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/foldhex/foldhex/internal/atomicfile"
	"github.com/foldhex/foldhex/internal/perf/command"
)

// statusAfter returns what a shell reports for a process that a signal has killed.
func statusAfter(s os.Signal) exitStatus { return 128 + exitStatus(s.(syscall.Signal)) }

// catchSignals must precede anything that needs cleaning up. The root command calls it for every
// command that has no PersistentPreRun of its own. Only main makes it do anything, so a test can call run.
var catchSignals = func() {}

// cancelOnSignal turns every signal that would end the process into a call of cancel,
// so that commands return through their deferred clean-up.
func cancelOnSignal(cancel context.CancelCauseFunc) {
	const (
		// A closing terminal signals twice, and people press Ctrl-C twice.
		repeatWindow = 2 * time.Second
		// A command that needs longer is stuck in a call that no context ends, or has many files to remove.
		cleanUpLimit = 10 * time.Second
	)
	// SIGPIPE also comes when a child stops reading its input, which ends nothing.
	// Catching it makes every such write fail with EPIPE; see [stream.Write].
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	caught := make(chan os.Signal, 1)
	signal.Notify(caught, fatalSignals...)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(caught, syscall.SIGHUP)
	}
	go func() {
		cause := statusAfter(<-caught)
		cancel(cause)
		time.AfterFunc(cleanUpLimit, func() {
			command.RemoveTemporaries()
			abandon(cause)
		})
		for first := time.Now(); time.Since(first) < repeatWindow; {
			<-caught
		}
		abandon(cause)
	}()
}

// abandon ends the process before its command has returned, and names the folders that stay behind.
func abandon(cause exitStatus) {
	time.AfterFunc(time.Second, func() { atomicfile.Exit(int(cause)) }) // Standard error may be a full pipe.
	for _, dir := range command.Temporaries() {
		fmt.Fprintf(os.Stderr, "foldhex: temporary files are left in %s\n", dir)
	}
	atomicfile.Exit(int(cause))
}

// A stream is standard output or standard error. When its reader has gone, it
// cancels the command as SIGPIPE would, whether or not the writer checks for errors.
type stream struct {
	file   *os.File
	cancel context.CancelCauseFunc
}

func (s stream) Write(p []byte) (int, error) {
	n, err := s.file.Write(p)
	if errors.Is(err, syscall.EPIPE) {
		s.cancel(statusAfter(syscall.SIGPIPE))
		return n, context.Canceled
	}
	return n, err
}

// Fd lets [isTerminal] see the file.
func (s stream) Fd() uintptr { return s.file.Fd() }
