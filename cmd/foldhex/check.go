package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex/internal/outside/check"
	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/perf/render"
)

func newCheckCommand() *cobra.Command {
	return forEachPuzzle(&cobra.Command{
		Use:   "check",
		Short: "Check your own solver, in any language",
		Long: `Check runs your solver on tiers of inputs: real (like the puzzle's own), rules (allowed,
but against common assumptions), awkward (odd saves and open cases, which only warn) and
corpus (your own). It shrinks each tier's first failure, saves it and prints it.
With --roster or --solver it ends in a table of solvers by tier.

` + outsideHelp,
		Example: `  foldhex check hex -- python3 day11.py
  foldhex check fold -- ./day13 {}`,
	}, newCheckPuzzleCommand)
}

// checkOptions are the flags of one check.
type checkOptions struct {
	check   check.Check
	outside outsideFlags
	format  render.Format
}

func newCheckPuzzleCommand(puzzle *judge.Puzzle) *cobra.Command {
	o := checkOptions{check: check.Check{Puzzle: puzzle}}
	cmd := &cobra.Command{
		Use:   puzzle.Name + " [flags] [-- COMMAND [ARG...]]",
		Short: "Check a solver of the " + puzzle.Name + " puzzle",
		Example: fmt.Sprintf(`  foldhex check %[1]s -- python3 solve.py
  foldhex check %[1]s --part 1 -- ./solve {}
  foldhex check %[1]s --input-name input.txt -- node solve.js
  foldhex check %[1]s --strict --corpus my-inputs -- ./solve
  foldhex check %[1]s --roster club.toml --format markdown`, puzzle.Name),
		RunE: o.run,
	}
	o.outside.register(cmd)
	addFormatFlag(cmd, &o.format)
	addChoiceFlag(cmd, &o.check.Only, "tier", check.Tiers(), "run this tier alone")
	cmd.Flags().StringVar(&o.check.Corpus, "corpus", "", "also run every NAME.txt in this `folder` against NAME.json")
	cmd.Flags().BoolVar(&o.check.Strict, "strict", false, "fail on the awkward tier too")
	cmd.Flags().BoolVar(&o.check.All, "all", false, "shrink and print every failure, not just each tier's first")
	cmd.Flags().StringVar(&o.check.SaveTo, "save", "foldhex-failures", "the `folder` for failing inputs")
	return cmd
}

func (o *checkOptions) run(cmd *cobra.Command, args []string) error {
	many := o.outside.roster != "" || o.outside.named != nil
	if len(args) == 0 && !many || cmd.ArgsLenAtDash() > 0 || many && len(args) > 0 && cmd.ArgsLenAtDash() < 0 {
		return usageErrorf("give --roster FILE, or the solver's command after --, as in: %s -- python3 solve.py",
			cmd.CommandPath())
	}
	c := o.check
	if c.Only == check.Corpus && c.Corpus == "" {
		return usageErrorf("--tier corpus needs --corpus")
	}
	solvers, err := o.outside.solvers(cmd, c.Puzzle, args)
	if err != nil {
		return err
	}
	c.Roster, c.Solver, c.SaveTo = o.outside.roster, solvers[0], cmp.Or(c.SaveTo, ".")
	holdsCaller := func(s judge.Solver) bool { return s.Folder.HoldsCaller() }
	if !cmd.Flags().Changed("save") && slices.ContainsFunc(solvers, holdsCaller) {
		c.SaveTo = "" // nothing is written into a solver's folder unasked
	}
	if !many && o.format == render.Text {
		result, err := c.Run(cmd.Context(), cmd.OutOrStdout())
		return cmp.Or(err, failUnless(result.Verdict == check.Pass))
	}
	findings := cmd.OutOrStdout()
	if o.format != render.Text { // the other formats are for programs, which want the table alone
		findings = cmd.ErrOrStderr()
	}
	board, err := c.Rank(cmd.Context(), findings, solvers)
	if err != nil {
		return err
	}
	return cmp.Or(board.Write(cmd.OutOrStdout(), o.format), failUnless(board.Pass))
}
