package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/perf/benchproc"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/render"
)

func newGateCommand() *cobra.Command {
	var flags verdictFlags
	var again string
	cmd := &cobra.Command{
		Use:   "gate OLD NEW",
		Short: "Fail if benchmarks got worse",
		Long: `Gate compares two files of go test output: plain, -v or -json. It exits with
status 1 if a result in any unit is significantly worse (family alpha 0.01), by an
estimate above the threshold. It also does so on a benchmark that is missing or failed
in NEW, on a package that failed in NEW, on no data, and on too few samples: use
-count 10. It exits with status 3 if nothing fails, but noise could hide a large loss,
or OLD failed where NEW has a result.

Two files recorded one after the other cannot tell a change in the code from
drift in the machine. foldhex ab can.`,
		Example: `  foldhex gate old.txt new.txt
  foldhex gate old.txt new.txt --units sec/op --strict --format markdown
  foldhex gate old.txt new.txt --filter .name:Parse --allow-missing
  foldhex gate old.txt new.txt --threshold .unit:allocs/op=0 --threshold .name:Noisy=20
  foldhex gate old.txt new.txt --noise old-again.txt`,
		Args: usageArgs(cobra.ExactArgs(2)),
		RunE: func(cmd *cobra.Command, names []string) error {
			if again != "" {
				names = append(names, again)
			}
			files, err := readBenchmarkFiles(cmd, names, flags.filter.filter)
			if err != nil {
				return err
			}
			result := compare.Compare(files[0], files[1], flags.options)
			if again != "" {
				noise := render.Noise(compare.Compare(files[0], files[2], flags.options))
				result.Notes = append(result.Notes, files[2].Notes...)
				if flags.format == render.Text {
					fmt.Fprintln(cmd.OutOrStdout(), noise)
				} else {
					result.Notes = append(result.Notes, strings.Join(strings.Fields(noise), " "))
				}
			}
			return flags.print(cmd, result)
		},
	}
	flags.add(cmd)
	cmd.Flags().StringVar(&again, "noise", "", "show the noise floor from a `file` with a second run of OLD's code")
	return cmd
}

// verdictFlags are the flags of the commands that compare old with new.
type verdictFlags struct {
	options compare.Options
	filter  filterValue
	format  render.Format
}

func (f *verdictFlags) add(cmd *cobra.Command) {
	f.format = render.Text
	addFormatFlag(cmd, &f.format)
	addFilterFlag(cmd, &f.filter)
	addLimitFlags(cmd, &f.options)
	cmd.Flags().BoolVar(&f.options.AllowMissing, "allow-missing", false,
		"pass benchmarks that are only on the old side")
	cmd.Flags().BoolVar(&f.options.AllowUndecided, "allow-undecided", false, "pass a run that is inconclusive")
	cmd.Flags().BoolVar(&f.options.Strict, "strict", false, "fail on any undecided result")
}

// print writes a comparison, and returns the error that gives its outcome's exit status.
func (f *verdictFlags) print(cmd *cobra.Command, c *compare.Comparison) error {
	printBenchmarkNotes(cmd, c.Notes)
	if err := render.Comparison(cmd.OutOrStdout(), c, f.format); err != nil {
		return err
	}
	return map[compare.Outcome]error{compare.Fail: errVerdict, compare.Inconclusive: errInconclusive}[c.Outcome()]
}

// addLimitFlags adds --threshold and --units.
func addLimitFlags(cmd *cobra.Command, o *compare.Options) {
	cmd.Flags().Var((*thresholdsValue)(&o.Thresholds), "threshold",
		"the worsening to tolerate, as `[FILTER=]PERCENT`; of several that match, the last holds (default 5)")
	cmd.Flags().Var((*unitsValue)(&o.Units), "units",
		"the units that can fail the run, such as sec/op,allocs/op (default all)")
}

// A thresholdsValue is a repeatable flag, written as 5, 5% or FILTER=5.
type thresholdsValue []compare.Threshold

func (v *thresholdsValue) Set(text string) error {
	at := strings.LastIndex(text, "=")
	percent, err := strconv.ParseFloat(strings.TrimSuffix(strings.TrimSpace(text[at+1:]), "%"), 64)
	if err != nil || percent < 0 || math.IsNaN(percent) || math.IsInf(percent, 0) {
		return errors.New("expected a percentage, 0 or more, or a filter and a percentage such as .name:Parse=20")
	}
	threshold := compare.Threshold{Percent: percent}
	if at >= 0 {
		threshold.Text = text[:at]
		if threshold.Filter, err = benchproc.NewFilter(threshold.Text); err != nil {
			return err
		}
	}
	*v = append(*v, threshold)
	return nil
}

func (v *thresholdsValue) String() string { return "" }
func (v *thresholdsValue) Type() string   { return "percent" }

// A unitsValue is a repeatable flag for a list of units.
type unitsValue []string

func (v *unitsValue) Set(text string) error {
	for unit := range strings.SplitSeq(text, ",") {
		*v = append(*v, strings.TrimSpace(unit))
	}
	if slices.Contains(*v, "") {
		return errors.New("expected a list such as sec/op,allocs/op, or all")
	}
	return nil
}

func (v *unitsValue) String() string { return strings.Join(*v, ",") }
func (v *unitsValue) Type() string   { return "list" }
