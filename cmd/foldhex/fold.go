package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/dense"
	"github.com/foldhex/foldhex/internal/draw/picture"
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
		Args: cobra.MaximumNArgs(1),
	}
	o := solveOptions[paper.Answer]{solve: foldhex.Solver.FoldReader}
	o.register(cmd, foldhex.FoldImpls())
	o.solver.MaxGrid = dense.DefaultMaxGrid
	addCountFlag(cmd, &o.solver.MaxGrid, "max-grid", "most bytes of bit grids, such as 64MiB or 1G")
	addCountFlag(cmd, &o.solver.MaxMemory, "max-memory",
		"most bytes of resident memory, at least 128MiB (default what the system allows)")
	eachFold := cmd.Flags().Bool("each-fold", false, "with --image, draw the sheet unfolded and after each fold")

	cmd.PreRunE = func(*cobra.Command, []string) error {
		switch {
		case *eachFold && o.image == "":
			return usageErrorf("--each-fold needs --image")
		case o.solver.MaxGrid == 0:
			return usageErrorf("--max-grid must be at least 1")
		case cmd.Flags().Changed("max-memory") && o.solver.MaxMemory < memory.MinLimit:
			return usageErrorf("--max-memory must be at least 128MiB, which is %d bytes", memory.MinLimit)
		}
		return nil
	}
	o.format = func(a paper.Answer) string { return formatFold(cmd, a) }
	o.solveAndDraw = func(input io.Reader, image io.Writer) (answer paper.Answer, err error) {
		recorded, err := record(input)
		if err != nil {
			return answer, err
		}
		defer recorded.close()
		if answer, err = o.solver.FoldReader(cmd.Context(), recorded.first); err != nil {
			return answer, err
		}
		read := func(each func([]paper.Dot)) ([]paper.Fold, error) {
			if _, err := recorded.text.Seek(recorded.start, io.SeekStart); err != nil {
				return nil, err
			}
			return foldhex.Solver{Progress: o.solver.Progress}.ReadDots(cmd.Context(), recorded.text, each)
		}
		return answer, picture.Sheet{EachFold: *eachFold, Read: read}.Write(image, o.imageFormat)
	}
	return cmd
}

// formatFold returns the answer and its picture as text, and notes why a picture is missing.
func formatFold(cmd *cobra.Command, a paper.Answer) string {
	if a.Picture == nil {
		cmd.PrintErrf("foldhex: no picture: it would have more than %d cells; --image draws one of any size\n",
			paper.MaxPictureCells)
	}
	var text strings.Builder
	part2 := cmp.Or(a.Part2, fmt.Sprintf("no letters (dots: %d)", a.Dots))
	fmt.Fprintf(&text, "part 1: %d\npart 2: %s\n", a.Part1, part2)

	ink := strings.NewReplacer(".", " ")
	if isTerminal(cmd.OutOrStdout()) {
		ink = strings.NewReplacer(".", " ", "#", "█")
	}
	for _, row := range a.Picture {
		text.WriteString(ink.Replace(strings.TrimRight(row, ".")) + "\n")
	}
	return text.String()
}
