package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/hex"
)

func newHexCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hex [FILE]",
		Short: "Walk a hex grid and measure how far it gets",
		Long: `Walk a hex grid. Part 1 is the distance from the start at the end, and part 2
the greatest distance on the way. Without FILE, or with -, it reads standard input.`,
		Example: `  foldhex hex input.txt
  echo ne,ne,s | foldhex hex --json
  foldhex hex input.txt --image walk.svg
  foldhex gen hex --steps 1e9 | foldhex hex`,
		Args: usageArgs(cobra.MaximumNArgs(1)),
	}
	var flags solveFlags
	flags.addTo(cmd, foldhex.HexImpls())
	image := addImageFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return solveAndPrint(cmd, args, flags, image.solveHex, func(a hex.Answer) string {
			return fmt.Sprintf("part 1: %d\npart 2: %d\n", a.Part1, a.Part2)
		})
	}
	return cmd
}
