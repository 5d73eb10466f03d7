package main

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/perf/benchproc"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/lists"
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
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, names []string) error {
			if again != "" {
				names = append(names, again)
			}
			files, err := readBenchmarkFiles(cmd, names, flags.filter)
			if err != nil {
				return err
			}
			result := compare.Compare(files[0], files[1], flags.options)
			if again != "" {
				result.Remarks = render.Noise(compare.Compare(files[0], files[2], flags.options))
				result.Notes = append(result.Notes, files[2].Notes...)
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
	filter  *benchproc.Filter
	format  render.Format
}

func (f *verdictFlags) add(cmd *cobra.Command) {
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
	const thresholdUsage = "the worsening to tolerate, as `[FILTER=]PERCENT`; of several that match, the last holds"
	cmd.Flags().Func("threshold", thresholdUsage+" (default 5)", func(text string) error {
		threshold, err := parseThreshold(text)
		o.Thresholds = append(o.Thresholds, threshold)
		return err
	})
	const unitsUsage = "the `list` of units that can fail the run, such as sec/op,allocs/op (default all)"
	cmd.Flags().Func("units", unitsUsage, func(text string) error {
		o.Units = append(o.Units, lists.Each(strings.Split(text, ","), strings.TrimSpace)...)
		if slices.Contains(o.Units, "") {
			return errors.New("expected a list such as sec/op,allocs/op, or all")
		}
		return nil
	})
}

// parseThreshold reads 5, 5% or FILTER=5.
func parseThreshold(text string) (t compare.Threshold, err error) {
	at := strings.LastIndex(text, "=")
	t.Percent, err = strconv.ParseFloat(strings.TrimSuffix(strings.TrimSpace(text[at+1:]), "%"), 64)
	if err != nil || t.Percent < 0 || math.IsNaN(t.Percent) || math.IsInf(t.Percent, 0) {
		return t, errors.New("expected a percentage, 0 or more, or a filter and a percentage such as .name:Parse=20")
	}
	if at >= 0 {
		t.Text = text[:at]
		t.Filter, err = benchproc.NewFilter(t.Text)
	}
	return t, err
}
