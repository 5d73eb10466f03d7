package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/internal/draw/picture"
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
		Args: cobra.MaximumNArgs(1),
	}
	o := solveOptions[hex.Answer]{solve: foldhex.Solver.HexReader}
	o.register(cmd, foldhex.HexImpls())
	o.format = func(a hex.Answer) string { return fmt.Sprintf("part 1: %d\npart 2: %d\n", a.Part1, a.Part2) }
	o.draw = func(s foldhex.Solver, input io.Reader, image io.Writer) error {
		var walk picture.Walk
		if err := s.ReadMoves(cmd.Context(), input, walk.Add); err != nil {
			return err
		}
		return walk.Write(image, o.imageFormat)
	}
	return cmd
}
