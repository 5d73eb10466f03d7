package main

import (
	"regexp"
	"time"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/outside/readout"
	"github.com/foldhex/foldhex/internal/outside/runner"
)

// outsideHelp tells, for check and race alike, how a user's solver is run.
const outsideHelp = `The solver gets the input on standard input, and its path wherever the command has {}.
For a solver that opens a file of a fixed name, give --input-name. No shell is involved.
It may print bare numbers, labels such as "Part 1:", or JSON, and for origami the letters
or a picture in any two characters.`

// outsideFlags say how to run a user's solver.
type outsideFlags struct {
	inputName string
	part      string
	extract   string
	timeout   time.Duration
}

var partsByName = map[string]readout.Part{"1": readout.Part1, "2": readout.Part2, "both": readout.Both}

func (f *outsideFlags) register(cmd *cobra.Command) {
	f.part = "both"
	addChoiceFlag(cmd, &f.part, "part", []string{"1", "2", "both"}, "which part the solver answers")
	cmd.Flags().StringVar(&f.inputName, "input-name", "", "start the solver in a scratch folder, with the input at this relative `path`")
	cmd.Flags().StringVar(&f.extract, "extract", "", "of the solver's output, read only this `regexp`'s matches, or their groups")
	cmd.Flags().DurationVar(&f.timeout, "timeout", 10*time.Second, "time limit for one run; 0 is none")
}

// solver returns the solver that a command line starts.
func (f *outsideFlags) solver(args []string) (judge.Solver, error) {
	if f.timeout < 0 {
		return judge.Solver{}, usageErrorf("--timeout cannot be negative")
	}
	command := runner.Command{Args: args, InputName: f.inputName, Timeout: f.timeout}
	if err := command.Validate(); err != nil {
		return judge.Solver{}, usageError{err}
	}
	solver := judge.Solver{Command: command, Part: partsByName[f.part]}
	if f.extract != "" {
		var err error
		if solver.Extract, err = regexp.Compile(f.extract); err != nil {
			return judge.Solver{}, usageErrorf("--extract: %w", err)
		}
	}
	return solver, nil
}

// forEachPuzzle completes a command that has a subcommand for each puzzle.
func forEachPuzzle(parent *cobra.Command, newCommand func(*judge.Puzzle) *cobra.Command) *cobra.Command {
	parent.Args, parent.RunE = cobra.ArbitraryArgs, needSubcommand
	for _, puzzle := range []*judge.Puzzle{judge.Fold, judge.Hex} {
		cmd := newCommand(puzzle)
		cmd.Long = parent.Long
		parent.AddCommand(cmd)
	}
	return parent
}
