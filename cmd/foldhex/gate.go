package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex/internal/perf/gate"
	"github.com/foldhex/foldhex/internal/perf/render"
)

func newGateCommand() *cobra.Command {
	var o gate.Options
	var filter filterValue
	format, again := render.Text, ""
	cmd := &cobra.Command{
		Use:   "gate OLD NEW",
		Short: "Fail if benchmarks got slower",
		Long: `Gate compares two files of go test output: plain, -v or -json. It exits with
status 1 on a slowdown that is both above the threshold and significant (family
alpha 0.01). It also does so on a benchmark that is missing or failed in NEW, on a
package that failed in NEW, on no data, and on too few samples: use -count 10.

Two files recorded one after the other cannot tell a change in the code from
drift in the machine. foldhex ab can.`,
		Example: `  foldhex gate old.txt new.txt
  foldhex gate old.txt new.txt --units all --strict --format markdown
  foldhex gate old.txt new.txt --filter .name:Parse --allow-missing
  foldhex gate old.txt new.txt --threshold 10 --noise old-again.txt`,
		Args: usageArgs(cobra.ExactArgs(2)),
		RunE: func(cmd *cobra.Command, names []string) error {
			for i, unit := range o.Units {
				o.Units[i] = strings.TrimSpace(unit)
			}
			if slices.Contains(o.Units, "") {
				return usageErrorf("--units takes a list such as sec/op,allocs/op, or all")
			}
			if again != "" {
				names = append(names, again)
			}
			files, err := readBenchmarkFiles(cmd, names, filter.filter)
			if err != nil {
				return err
			}
			result := gate.Compare(files[0], files[1], o)
			if again != "" {
				noise := gate.Compare(files[0], files[2], o).Noise()
				result.Notes = append(result.Notes, files[2].Notes...)
				if format == render.Text {
					fmt.Fprintln(cmd.OutOrStdout(), noise)
				} else {
					result.Notes = append(result.Notes, strings.Join(strings.Fields(noise), " "))
				}
			}
			return writeVerdicts(cmd, result, format)
		},
	}
	addThresholdFlag(cmd, &o.Threshold)
	addFormatFlag(cmd, &format)
	addFilterFlag(cmd, &filter)
	cmd.Flags().StringSliceVar(&o.Units, "units", nil, "the `list` of units that can fail the run, or all (default sec/op)")
	cmd.Flags().BoolVar(&o.AllowMissing, "allow-missing", false, "pass benchmarks that are only in OLD")
	cmd.Flags().BoolVar(&o.Strict, "strict", false, "fail on results too noisy to decide")
	cmd.Flags().StringVar(&again, "noise", "", "show the noise floor from a `file` with a second run of OLD's code")
	return cmd
}

// writeVerdicts prints a comparison, and returns errVerdict if it fails.
func writeVerdicts(cmd *cobra.Command, result *gate.Result, format render.Format) error {
	printBenchmarkNotes(cmd, result.Notes)
	if err := result.Write(cmd.OutOrStdout(), format); err != nil {
		return err
	}
	if !result.Passed() {
		return errVerdict
	}
	return nil
}

// A percentValue is a flag for a percentage, written as 5 or 5%.
type percentValue float64

// addThresholdFlag adds --threshold, and sets *threshold to its default.
func addThresholdFlag(cmd *cobra.Command, threshold *float64) {
	*threshold = 5
	cmd.Flags().Var((*percentValue)(threshold), "threshold", "the worsening to tolerate")
}

func (p *percentValue) Set(text string) error {
	percent, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64)
	if err != nil || percent < 0 || math.IsNaN(percent) || math.IsInf(percent, 0) {
		return errors.New("expected a percentage, 0 or more")
	}
	*p = percentValue(percent)
	return nil
}

func (p *percentValue) String() string { return strconv.FormatFloat(float64(*p), 'g', -1, 64) }
func (p *percentValue) Type() string   { return "percent" }
