package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/internal/atomicfile"
	"github.com/foldhex/foldhex/internal/draw/picture"
	"github.com/foldhex/foldhex/internal/safejson"
	"github.com/foldhex/foldhex/internal/solve/scan"
)

// solveOptions are what the fold and hex commands share: their flags, and the steps that each supplies.
type solveOptions[Answer any] struct {
	solver      foldhex.Solver
	json        bool
	image       string
	imageFormat picture.Format

	solve        func(foldhex.Solver, context.Context, io.Reader) (Answer, error)
	solveAndDraw func(input io.Reader, image io.Writer) (Answer, error)
	format       func(Answer) string
}

// register gives cmd the shared flags and its action.
func (o *solveOptions[Answer]) register(cmd *cobra.Command, impls []string) {
	cmd.RunE = o.run
	o.solver = foldhex.Solver{Impl: foldhex.Auto, Kernel: foldhex.Kernels()[0]}
	addChoiceFlag(cmd, &o.solver.Impl, "impl", impls, "implementation")
	addChoiceFlag(cmd, &o.solver.Kernel, "kernel", foldhex.Kernels(),
		"instruction set for auto, of those this CPU runs")
	cmd.Flags().IntVar(&o.solver.Threads, "threads", 0, "most threads for auto, up to 64 (default one a core)")
	cmd.Flags().BoolVar(&o.json, "json", false, "print the answer as one JSON object")
	setImage := func(name string) (err error) {
		o.image = name
		o.imageFormat, err = picture.FormatOf(name)
		return err
	}
	cmd.Flags().Var(flagValue{kind: "file", set: setImage}, "image", "also draw a picture, into a .png or .svg file")
	_ = cmd.MarkFlagFilename("image", "png", "svg") // It fails only for a flag that does not exist.

	// Catching signals starts two threads, which takes longer than solving a real input.
	// So quick a run has nothing to clean up, and a signal may simply kill it.
	cmd.PersistentPreRun = func(*cobra.Command, []string) { time.AfterFunc(5*time.Millisecond, catchSignals) }
}

// run solves the input that args name, and prints the answer.
func (o *solveOptions[Answer]) run(cmd *cobra.Command, args []string) error {
	if o.solver.Threads < 0 {
		return usageErrorf("--threads must not be negative")
	}
	if len(args) == 0 {
		args = []string{"-"}
	}
	solve := func(r io.Reader) (Answer, error) { return o.solve(o.solver, cmd.Context(), r) }
	if o.image != "" {
		solve = o.solveWithImage
		catchSignals()
		if err := atomicfile.Check([]string{o.image}, args); err != nil {
			return err
		}
	}
	bar := newProgress(cmd.ErrOrStderr(), "reading", "B")
	o.solver.Progress = bar.set
	answer, err := untilInterrupted(cmd.Context(), bar, func() (answer Answer, err error) {
		name, input := "stdin", cmd.InOrStdin()
		if args[0] != "-" {
			name = args[0]
			if input, err = os.Open(name); err != nil { // It stays open until the exit.
				return answer, err
			}
		}
		if isTerminal(input) {
			bar.finish()
			cmd.PrintErrln("foldhex: reading the terminal: paste the input and press Ctrl-D, or " +
				"press Ctrl-C and name a file")
		}
		o.solver.Note = func(note string) { cmd.PrintErrf("foldhex: %s: %s\n", name, note) }
		answer, err = solve(input)
		return answer, scan.InFile(name, err)
	})
	bar.finish()
	if err != nil {
		return err
	}
	if o.json {
		return safejson.Write(cmd.OutOrStdout(), answer, "")
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), o.format(answer))
	return err
}

// untilInterrupted runs work, which may be stuck in a read that no context can end.
// After an interrupt, it waits only as long as work needs to clean up.
func untilInterrupted[Result any](ctx context.Context, bar *progress, work func() (Result, error)) (Result, error) {
	var result, none Result
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		result, err = work()
	}()
	for ticks := time.Tick(time.Second / 4); ctx.Err() == nil; {
		select {
		case <-done:
			return result, err
		case <-ticks:
			bar.tick()
		case <-ctx.Done():
		}
	}
	select {
	case <-done:
	case <-time.After(500 * time.Millisecond):
	}
	return none, ctx.Err()
}
