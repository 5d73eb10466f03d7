package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/internal/draw/picture"
	"github.com/foldhex/foldhex/internal/solve/impls"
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
	o.solveAndDraw = func(input io.Reader, image io.Writer) (hex.Answer, error) {
		solver, _ := impls.NewWalker(o.solver.Impl) // The flag takes only known names.
		var walk picture.Walk
		err := o.solver.ReadMoves(cmd.Context(), input, func(moves []hex.Move) {
			solver.Walk(moves)
			walk.Add(moves)
		})
		if err != nil {
			return hex.Answer{}, err
		}
		return solver.Answer(), walk.Write(image, o.imageFormat)
	}
	return cmd
}
