package main

import (
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex/internal/analysis/gate"
)

func newGateCommand() *cobra.Command {
	var threshold float64
	var again string
	cmd := &cobra.Command{
		Use:   "gate OLD NEW",
		Short: "Fail if benchmarks got slower",
		Long: `Gate compares the time per operation in two files of Go benchmark text. It exits
with status 1 on a slowdown that is both above the threshold and significant
(Mann-Whitney U with Holm's correction, family alpha 0.01). It also does so on a
benchmark that is missing or failed in NEW, on no data, and on too few samples.`,
		Example: `  foldhex gate old.txt new.txt
  foldhex gate old.txt new.txt --threshold 10 --noise old-again.txt`,
		Args: usageArgs(cobra.ExactArgs(2)),
		RunE: func(cmd *cobra.Command, names []string) error {
			if threshold < 0 || math.IsNaN(threshold) || math.IsInf(threshold, 0) {
				return usageErrorf("--threshold is a percentage, 0 or more")
			}
			if again != "" {
				names = append(names, again)
			}
			files, err := readBenchmarkFiles(cmd, names)
			if err != nil {
				return err
			}
			if again != "" {
				fmt.Fprintln(cmd.OutOrStdout(), gate.Compare(files[0], files[2], threshold).Noise())
			}
			result := gate.Compare(files[0], files[1], threshold)
			printBenchmarkNotes(cmd, result.Notes)
			if err := result.Write(cmd.OutOrStdout()); err != nil {
				return err
			}
			if !result.Passed() {
				return errVerdict
			}
			return nil
		},
	}
	cmd.Flags().Float64Var(&threshold, "threshold", 5, "the slowdown to tolerate, in `percent`")
	cmd.Flags().StringVar(&again, "noise", "", "show the noise floor from a `file` with a second run of OLD's code")
	return cmd
}
