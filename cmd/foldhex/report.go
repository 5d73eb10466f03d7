package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/perf/benchproc"

	"github.com/foldhex/foldhex/internal/atomicfile"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/report"
	"github.com/foldhex/foldhex/internal/perf/results"
)

func newReportCommand() *cobra.Command {
	var o report.Options
	var filter filterValue
	format, plot := render.Text, ""
	cmd := &cobra.Command{
		Use:   "report FILE...",
		Short: "Rank the implementations in Go benchmark text",
		Long: `Report ranks benchmarks whose names differ only in /impl=, or else in the last
part that is no number. It gives each median time over the best with an interval,
which needs six samples, and marks ties and failed runs. Where a name holds a size,
it gives the log-log slopes and the sizes at which the winner changes.
It reads what go test prints: plain, -v or -json. A FILE of - is standard input.`,
		Example: `  go test -bench . -count 10 | foldhex report -
  foldhex report results.txt --format markdown --plot scaling.svg
  foldhex report results.txt --by codec --base gzip --unit B/op
  foldhex report results.txt --by none --filter .name:Parse`,
		Args: usageArgs(cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, names []string) error {
			if err := checkRanking(o, plot); err != nil {
				return err
			}
			if err := atomicfile.Check([]string{plot}, names); err != nil {
				return err
			}
			files, err := readBenchmarkFiles(cmd, names, filter.filter)
			if err != nil {
				return err
			}
			r, err := report.New(o, files...)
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
	addFilterFlag(cmd, &filter)
	cmd.Flags().StringVar(&o.By, "by", "", "the name `key` that tells implementations apart (default impl), or none to rank nothing")
	cmd.Flags().StringVar(&o.Unit, "unit", "", "rank by this `unit`, such as B/op (default sec/op)")
	cmd.Flags().StringVar(&o.Base, "base", "", "give ratios against the implementation of this `name` (default the best)")
	cmd.Flags().StringVar(&plot, "plot", "", "draw the results against size into `OUT.svg`")
	return cmd
}

// checkRanking refuses a ranking or a plot that no results could give.
func checkRanking(o report.Options, plot string) error {
	switch {
	case plot != "" && !strings.EqualFold(filepath.Ext(plot), ".svg"):
		return usageErrorf("--plot writes SVG, so its name must end in .svg")
	case o.By == report.ByNone && (o.Base != "" || plot != ""):
		return usageErrorf("--by none compares nothing, so it takes neither --base nor --plot")
	}
	return nil
}

// A filterValue is a flag in benchstat's filter syntax.
type filterValue struct {
	text   string
	filter *benchproc.Filter // nil unless set
}

func addFilterFlag(cmd *cobra.Command, filter *filterValue) {
	cmd.Flags().Var(filter, "filter", "keep the results that match, as in benchstat: '.name:Sort /n:1000'")
}

func (f *filterValue) Set(text string) (err error) {
	f.text = text
	f.filter, err = benchproc.NewFilter(text)
	return err
}

func (f *filterValue) String() string { return f.text }
func (f *filterValue) Type() string   { return "expr" }

// addFormatFlag adds --format, whose default is *format.
func addFormatFlag(cmd *cobra.Command, format *render.Format) {
	addChoiceFlag(cmd, (*string)(format), "format", render.Formats(), "what to write")
}

func readBenchmarkFiles(cmd *cobra.Command, names []string, filter *benchproc.Filter) ([]*results.File, error) {
	files := make([]*results.File, len(names))
	for i, name := range names {
		if first := slices.Index(names, name); first < i {
			files[i] = files[first] // a pipe can be read only once
			continue
		}
		var err error
		read := func() (*results.File, error) { return readBenchmarkFile(cmd, name, filter) }
		if files[i], err = untilInterrupted(cmd.Context(), newProgress(io.Discard, "", ""), read); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func readBenchmarkFile(cmd *cobra.Command, name string, filter *benchproc.Filter) (*results.File, error) {
	if name == "-" {
		return results.ReadFiltered(cmd.InOrStdin(), "stdin", filter)
	}
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return results.ReadFiltered(f, name, filter)
}

func printBenchmarkNotes(cmd *cobra.Command, notes []string) {
	for _, note := range notes {
		fmt.Fprintln(cmd.ErrOrStderr(), "foldhex:", render.Printable(note))
	}
}
