package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex/internal/outside/check"
	"github.com/foldhex/foldhex/internal/outside/judge"
)

func newCheckCommand() *cobra.Command {
	return forEachPuzzle(&cobra.Command{
		Use:   "check",
		Short: "Check your own solver, in any language",
		Long: `Check runs your solver on tiers of inputs: real (like the puzzle's own), rules (allowed,
but against common assumptions), awkward (odd saves and open cases, which only warn) and
corpus (your own). It shrinks each tier's first failure, saves it and prints it.

` + outsideHelp,
		Example: `  foldhex check hex -- python3 day11.py
  foldhex check fold -- ./day13 {}`,
	}, newCheckPuzzleCommand)
}

func newCheckPuzzleCommand(puzzle *judge.Puzzle) *cobra.Command {
	c := check.Check{Puzzle: puzzle}
	var outside outsideFlags
	cmd := &cobra.Command{
		Use:   puzzle.Name + " [flags] -- COMMAND [ARG...]",
		Short: "Check a solver of the " + puzzle.Name + " puzzle",
		Example: fmt.Sprintf(`  foldhex check %[1]s -- python3 solve.py
  foldhex check %[1]s --part 1 -- ./solve {}
  foldhex check %[1]s --input-name input.txt -- node solve.js
  foldhex check %[1]s --strict --corpus my-inputs -- ./solve`, puzzle.Name),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if len(args) == 0 || cmd.ArgsLenAtDash() > 0 {
				return usageErrorf("give the solver's command after --, as in: %s -- python3 solve.py", cmd.CommandPath())
			}
			if c.Only == check.Corpus && c.Corpus == "" {
				return usageErrorf("--tier corpus needs --corpus")
			}
			if c.Solver, err = outside.solver(args); err != nil {
				return err
			}
			passed, err := c.Run(cmd.Context(), cmd.OutOrStdout())
			if err == nil && !passed {
				return errVerdict
			}
			return err
		},
	}
	outside.register(cmd)
	addChoiceFlag(cmd, &c.Only, "tier", check.Tiers(), "run this tier alone")
	cmd.Flags().StringVar(&c.Corpus, "corpus", "", "also run every NAME.txt in this `folder`, with its answer in NAME.json")
	cmd.Flags().BoolVar(&c.Strict, "strict", false, "fail on the awkward tier too")
	cmd.Flags().BoolVar(&c.All, "all", false, "shrink and print every failure, not just each tier's first")
	cmd.Flags().StringVar(&c.SaveTo, "save", "foldhex-failures", "the `folder` for failing inputs")
	return cmd
}
