package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex/internal/analysis/benchtext"
	"github.com/foldhex/foldhex/internal/analysis/report"
	"github.com/foldhex/foldhex/internal/analysis/table"
	"github.com/foldhex/foldhex/internal/atomicfile"
)

func newReportCommand() *cobra.Command {
	format, by, plot := table.Text, "", ""
	cmd := &cobra.Command{
		Use:   "report FILE...",
		Short: "Rank the implementations in Go benchmark text",
		Long: `Report ranks benchmarks whose names differ only in /impl=, or else in the last
part that is no number. It gives each median time over the best with an interval,
which needs six samples, and marks ties and failed runs. Where a name holds a size,
it gives the log-log slopes and the sizes at which the winner changes.
A FILE of - is standard input.`,
		Example: `  go test -bench . -count 10 | foldhex report -
  foldhex report results.txt --format markdown --plot scaling.svg
  foldhex report results.txt --by codec`,
		Args: usageArgs(cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, names []string) error {
			if plot != "" && !strings.EqualFold(filepath.Ext(plot), ".svg") {
				return usageErrorf("--plot writes SVG, so its name must end in .svg")
			}
			files, err := readBenchmarkFiles(cmd, names)
			if err != nil {
				return err
			}
			r, err := report.New(report.Options{By: by}, files...)
			if err != nil {
				return err
			}
			if plot != "" {
				if err := atomicfile.Write(plot, r.Plot); err != nil {
					return err
				}
			}
			printBenchmarkNotes(cmd, r.Notes)
			return r.Write(cmd.OutOrStdout(), format)
		},
	}
	addFormatFlag(cmd, &format)
	cmd.Flags().StringVar(&by, "by", "", "the name `key` that tells implementations apart (default impl)")
	cmd.Flags().StringVar(&plot, "plot", "", "draw time against size into `OUT.svg`")
	return cmd
}

// addFormatFlag adds --format, whose default is *format.
func addFormatFlag(cmd *cobra.Command, format *table.Format) {
	addChoiceFlag(cmd, (*string)(format), "format", table.Formats(), "what to write")
}

func readBenchmarkFiles(cmd *cobra.Command, names []string) ([]*benchtext.File, error) {
	files := make([]*benchtext.File, len(names))
	for i, name := range names {
		if first := slices.Index(names, name); first < i {
			files[i] = files[first] // a pipe can be read only once
			continue
		}
		var err error
		if files[i], err = readBenchmarkFile(cmd, name); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func readBenchmarkFile(cmd *cobra.Command, name string) (*benchtext.File, error) {
	if name == "-" {
		return benchtext.Read(cmd.InOrStdin(), "stdin")
	}
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return benchtext.Read(f, name)
}

func printBenchmarkNotes(cmd *cobra.Command, notes []string) {
	for _, note := range notes {
		fmt.Fprintln(cmd.ErrOrStderr(), "foldhex:", table.Printable(note))
	}
}
