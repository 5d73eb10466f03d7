// Package runner runs someone else's solver on one input, with no shell, a
// time limit and a cap on its output.
//
// Each run gets its own copy of the input in a new scratch folder, so a solver
// that changes its input harms neither the user's file nor the next run.
package runner

import (
	"bytes"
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
	Memory    bool          // whether to measure peak memory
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
	NotStarted               // it could not be built or started; Failure says why
)

// A Result describes one run.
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
	switch {
	case err != nil:
		return Result{}, err
	case failure != nil:
		return *failure, nil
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
	defer os.RemoveAll(scratch)
	place, err := c.stage(scratch, input)
	if err != nil {
		return Result{}, err
	}
	args, err := c.resolve(place.input)
	if err != nil {
		return Result{}, err
	}
	if dir != "" {
		place.workDir = dir
		if spelledAsPath(args[0]) && !filepath.IsAbs(args[0]) {
			args[0] = filepath.Join(dir, args[0])
		}
	}
	if err := findProgram(args[0], dir); err != nil {
		return *notStarted(err), nil
	}
	return c.execute(ctx, args, place)
}

func (c Command) execute(ctx context.Context, args []string, place placement) (Result, error) {
	stdin, err := os.Open(place.input)
	if err != nil {
		return Result{}, err
	}
	defer stdin.Close()

	untilFlood, stop := context.WithCancel(ctx)
	defer stop()
	stdout := headWriter{overflow: stop}
	var stderr tailWriter
	usage, err := command.Command{
		Args: args, Dir: place.workDir, Stdin: stdin, Stdout: &stdout, Stderr: &stderr,
		// A compiler that is stopped leaves its temporary files behind.
		Env:     []string{"TMPDIR=" + place.tempDir, "TMP=" + place.tempDir},
		Timeout: c.Timeout, Memory: c.Memory,
	}.Run(untilFlood)
	result := Result{Stdout: stdout.text.Bytes(), Stderr: stderr.text, Usage: usage}
	switch {
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case untilFlood.Err() != nil:
		result.Ending = Flooded
	case usage.TimedOut:
		result.Ending = TimedOut
	case err != nil:
		return *notStarted(fmt.Errorf("cannot start %s: %w", c.Args[0], err)), nil
	case crashed(usage):
		result.Ending = Crashed
	case usage.Failure != "":
		result.Ending = Failed
	}
	return result, nil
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
	text     bytes.Buffer
	overflow func()
}

func (w *headWriter) Write(p []byte) (int, error) {
	room := MaxOutput - w.text.Len()
	if len(p) > room {
		w.overflow()
	}
	w.text.Write(p[:min(len(p), room)])
	return len(p), nil
}

// A tailWriter keeps the last stderrTail bytes.
type tailWriter struct{ text []byte }

func (w *tailWriter) Write(p []byte) (int, error) {
	w.text = append(w.text, p...)
	w.text = w.text[max(0, len(w.text)-stderrTail):]
	return len(p), nil
}
