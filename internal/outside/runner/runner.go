// Package runner runs someone else's solver on one input, with no shell, a
// time limit and a cap on its output.
//
// Each run gets its own copy of the input in a new scratch folder, so a solver
// that changes its input harms neither the user's file nor the next run.
package runner

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/foldhex/foldhex/internal/perf/command"
)

// MaxOutput caps standard output. It leaves room for the largest picture in
// characters of several bytes.
const MaxOutput = 8 << 20

// stderrTail is how much of the end of standard error is kept.
const stderrTail = 16 << 10

// A Command says how to start a solver. The input is always its standard input.
type Command struct {
	Args      []string      // the program and its arguments; {} stands for the input's path
	InputName string        // if set, the solver starts in a scratch folder and finds the input under this name
	Folder    *Folder       // if set, in place of InputName, the solver is built and started there
	Timeout   time.Duration // for one run; zero means none
}

// An Ending says how a run ended.
type Ending int

// The ways in which a run ends.
const (
	Finished   Ending = iota // with exit status 0
	Failed                   // with another status, which the solver chose
	Crashed                  // by a signal, or with a status that stands for one
	TimedOut                 // stopped at the timeout
	Flooded                  // stopped for printing more than MaxOutput
	NotStarted               // it could not be built or started
)

// A Result describes one run. Unless that finished, Failure says why not.
type Result struct {
	Ending Ending
	Stdout []byte
	Stderr []byte // only its end, if it was long
	command.Usage
}

// Run runs the command on input. Whatever is the solver's doing is a Result; an
// error means that the input could not be written or that ctx was cancelled. No
// process of the solver's group outlives the call.
func (c Command) Run(ctx context.Context, input []byte) (Result, error) {
	if c.Folder == nil {
		return c.runIn(ctx, "", input)
	}
	dir, failure, err := c.Folder.prepare(ctx, input)
	if err != nil || failure.Ending != Finished {
		return failure, err
	}
	return c.runIn(ctx, dir, input)
}

// runIn runs the command in dir. If dir is empty, that is the caller's folder, or a
// scratch folder for a command with an InputName.
func (c Command) runIn(ctx context.Context, dir string, input []byte) (Result, error) {
	scratch, err := MakeScratch()
	if err != nil {
		return Result{}, err
	}
	defer scratch.Close()
	// A compiler that is stopped leaves its temporary files behind.
	temp := filepath.Join(string(scratch), "tmp")
	path, workDir, stageErr := c.stage(string(scratch), input)
	args, resolveErr := c.resolve(path)
	if err := cmp.Or(stageErr, resolveErr, os.Mkdir(temp, 0o700)); err != nil {
		return Result{}, err
	}
	if dir != "" && spelledAsPath(args[0]) && !filepath.IsAbs(args[0]) {
		args[0] = filepath.Join(dir, args[0])
	}
	if err := findProgram(args[0], dir); err != nil {
		return notStarted("%v", err), nil
	}
	if c.InputName != "" {
		dir = workDir
	}
	stdin, err := os.Open(path)
	if err != nil {
		return Result{}, err
	}
	defer stdin.Close()
	return execute(ctx, command.Command{
		Args: args, Dir: dir, Stdin: stdin, Timeout: c.Timeout,
		Env: []string{"TMPDIR=" + temp, "TMP=" + temp},
	})
}

func execute(ctx context.Context, c command.Command) (Result, error) {
	untilFlood, stop := context.WithCancel(ctx)
	defer stop()
	stdout, stderr := &headWriter{overflow: stop}, &tailWriter{}
	c.Stdout, c.Stderr = stdout, stderr
	usage, err := c.Run(untilFlood)
	result := Result{Stdout: stdout.text, Stderr: stderr.text, Usage: usage}
	switch {
	case untilFlood.Err() != nil:
		result.Ending, result.Failure = Flooded, fmt.Sprintf("stopped after printing %d MiB", MaxOutput>>20)
	case usage.TimedOut:
		result.Ending, result.Failure = TimedOut, fmt.Sprintf("timed out after %v", c.Timeout)
	case err != nil:
		result = notStarted("cannot start %s: %v", c.Args[0], err)
	case crashed(usage):
		result.Ending = Crashed
	case usage.Failure != "":
		result.Ending = Failed
	}
	return result, ctx.Err()
}

func notStarted(format string, args ...any) Result {
	return Result{Ending: NotStarted, Usage: command.Usage{Failure: fmt.Sprintf(format, args...)}}
}

// crashed reports whether a process was ended by something other than its own
// choice. A shell that wraps a solver exits with 126 or 127 if it cannot start it,
// and with 128+N if signal N ended it. Windows has a range of statuses for faults.
func crashed(usage command.Usage) bool {
	const lastSignal, windowsFaults = 64, 0xC
	var status uint32
	_, _ = fmt.Sscanf(usage.Failure, "exit status %v", &status) // Any other text leaves it 0.
	return usage.Signaled || status >= 126 && status <= 128+lastSignal || status>>28 == windowsFaults
}

// A headWriter keeps the first MaxOutput bytes and calls overflow for the rest.
type headWriter struct {
	text     []byte
	overflow func()
}

func (w *headWriter) Write(p []byte) (int, error) {
	room := MaxOutput - len(w.text)
	if len(p) > room {
		w.overflow()
	}
	w.text = append(w.text, p[:min(len(p), room)]...)
	return len(p), nil
}

// A tailWriter keeps the last stderrTail bytes.
type tailWriter struct{ text []byte }

func (w *tailWriter) Write(p []byte) (int, error) {
	w.text = append(w.text, p...)
	w.text = w.text[max(0, len(w.text)-stderrTail):]
	return len(p), nil
}
