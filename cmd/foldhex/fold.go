package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/dense"
	"github.com/foldhex/foldhex/internal/solve/memory"
	"github.com/foldhex/foldhex/paper"
)

func newFoldCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fold [FILE]",
		Short: "Fold a sheet of dots and read its letters",
		Long: `Fold a sheet of dots. Part 1 is the number of dots after the first fold,
and part 2 what they spell after the last. Without FILE, or with -, it reads standard input.`,
		Example: `  foldhex fold input.txt
  foldhex fold --impl bitset --json input.txt
  foldhex fold input.txt --image sheet.png
  foldhex gen fold --dots 1e7 --message HELLO | foldhex fold`,
		Args: usageArgs(cobra.MaximumNArgs(1)),
	}
	var flags solveFlags
	flags.addTo(cmd, foldhex.FoldImpls())
	flags.solver.MaxGrid = dense.DefaultMaxGrid
	cmd.Flags().Var((*countValue)(&flags.solver.MaxGrid), "max-grid", "most bytes of bit grids, such as 64MiB or 1G")
	cmd.Flags().Var((*countValue)(&flags.solver.MaxMemory), "max-memory",
		"most bytes of resident memory, at least 128MiB (default what the system allows)")
	image := addFoldImageFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if flags.solver.MaxGrid == 0 {
			return usageErrorf("--max-grid must be at least 1")
		}
		if cmd.Flags().Changed("max-memory") && flags.solver.MaxMemory < memory.MinLimit {
			return usageErrorf("--max-memory must be at least 128MiB, which is %d bytes", memory.MinLimit)
		}
		return solveAndPrint(cmd, args, flags, image.solveFold, func(a paper.Answer) string {
			if a.Picture == nil {
				cmd.PrintErrf("foldhex: no picture: it would have more than %d cells; --image draws one of any size\n",
					paper.MaxPictureCells)
			}
			return formatFold(a, isTerminal(cmd.OutOrStdout()))
		})
	}
	return cmd
}

func formatFold(a paper.Answer, solid bool) string {
	var text strings.Builder
	part2 := a.Part2
	if part2 == "" {
		part2 = fmt.Sprintf("no letters (dots: %d)", a.Dots)
	}
	fmt.Fprintf(&text, "part 1: %d\npart 2: %s\n", a.Part1, part2)

	ink := strings.NewReplacer(".", " ")
	if solid {
		ink = strings.NewReplacer(".", " ", "#", "█")
	}
	for _, row := range a.Picture {
		text.WriteString(ink.Replace(strings.TrimRight(row, ".")) + "\n")
	}
	return text.String()
}
