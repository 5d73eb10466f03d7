package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/internal/safejson"
	"github.com/foldhex/foldhex/internal/solve/scan"
)

// solveFlags is what the fold and hex commands share.
type solveFlags struct {
	solver foldhex.Solver
	json   bool
}

func (f *solveFlags) addTo(cmd *cobra.Command, impls []string) {
	f.solver = foldhex.Solver{Impl: foldhex.Auto, Kernel: foldhex.Kernels()[0]}
	addChoiceFlag(cmd, &f.solver.Impl, "impl", impls, "implementation")
	addChoiceFlag(cmd, &f.solver.Kernel, "kernel", foldhex.Kernels(),
		"instruction set for auto, of those this CPU runs")
	cmd.Flags().IntVar(&f.solver.Threads, "threads", 0, "most threads for auto, up to 64 (default one a core)")
	cmd.Flags().BoolVar(&f.json, "json", false, "print the answer as one JSON object")

	// Catching signals starts two threads, which takes longer than solving a real input.
	// So quick a run has nothing to clean up, and a signal may simply kill it.
	cmd.PersistentPreRun = func(*cobra.Command, []string) { time.AfterFunc(5*time.Millisecond, catchSignals) }
}

// solveAndPrint solves the input that args name, and prints the answer as JSON or by format.
func solveAndPrint[Answer any](cmd *cobra.Command, args []string, f solveFlags,
	solve func(context.Context, foldhex.Solver, io.Reader) (Answer, error), format func(Answer) string,
) error {
	if f.solver.Threads < 0 {
		return usageErrorf("--threads must not be negative")
	}
	bar := newProgress(cmd.ErrOrStderr(), "reading", "B")
	f.solver.Progress = bar.set
	answer, err := untilInterrupted(cmd.Context(), bar, func() (answer Answer, err error) {
		name, input, err := openInput(cmd, args)
		if err != nil {
			return answer, err
		}
		if isTerminal(input) {
			bar.finish()
			cmd.PrintErrln("foldhex: reading the terminal: paste the input and press Ctrl-D, or " +
				"press Ctrl-C and name a file")
		}
		f.solver.Note = func(note string) { cmd.PrintErrf("foldhex: %s: %s\n", name, note) }
		answer, err = solve(cmd.Context(), f.solver, input)
		return answer, scan.InFile(name, err)
	})
	bar.finish()
	if err != nil {
		return err
	}
	if f.json {
		return safejson.Write(cmd.OutOrStdout(), answer, "")
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), format(answer))
	return err
}

// openInput opens the file that args name, or standard input. It stays open until the exit.
func openInput(cmd *cobra.Command, args []string) (name string, input io.Reader, err error) {
	if len(args) == 1 && args[0] != "-" {
		file, err := os.Open(args[0])
		return args[0], file, err
	}
	return "stdin", cmd.InOrStdin(), nil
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
