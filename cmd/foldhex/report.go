package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/perf/benchproc"

	"github.com/foldhex/foldhex/internal/atomicfile"
	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
)

func newReportCommand() *cobra.Command {
	var flags rankingFlags
	var filter *benchproc.Filter
	cmd := &cobra.Command{
		Use:   "report FILE...",
		Short: "Rank the implementations in Go benchmark text",
		Long: `Report ranks benchmarks whose names differ only in /impl=, or else in the last
part that is no number. It gives each time over the best with an interval, which
needs six samples, and marks ties, undecided ranks and failed runs. Where a name holds
a size, it gives the log-log slopes and the sizes at which the winner changes.
It reads what go test prints: plain, -v or -json. A FILE of - is standard input.`,
		Example: `  go test -bench . -count 10 | foldhex report -
  foldhex report results.txt --format markdown --plot scaling.svg
  foldhex report results.txt --by codec --base gzip --unit B/op
  foldhex report results.txt --by none --filter .name:Parse`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, names []string) error {
			if err := cmp.Or(flags.check(), atomicfile.Check([]string{flags.plot}, names)); err != nil {
				return err
			}
			files, err := readBenchmarkFiles(cmd, names, filter)
			if err != nil {
				return err
			}
			r, err := compare.Rank(flags.options, files...)
			if err != nil {
				return err
			}
			return flags.print(cmd, r)
		},
	}
	flags.add(cmd)
	addFilterFlag(cmd, &filter)
	return cmd
}

// rankingFlags are the flags of the commands that rank rivals.
type rankingFlags struct {
	options compare.RankOptions
	format  render.Format
	plot    string
}

func (f *rankingFlags) add(cmd *cobra.Command) {
	addFormatFlag(cmd, &f.format)
	cmd.Flags().StringVar(&f.options.By, "by", "",
		"the name `key` that tells rivals apart (default impl), .fullname, or none to rank nothing")
	cmd.Flags().StringVar(&f.options.Unit, "unit", "", "rank by this `unit`, such as B/op (default sec/op)")
	cmd.Flags().StringVar(&f.options.Base, "base", "",
		"give ratios against the implementation of this `name` (default the best)")
	cmd.Flags().StringVar(&f.plot, "plot", "", "draw curves against size, or ranked bars, into `OUT.svg`")
}

// check refuses a ranking or a plot that no results could give.
func (f *rankingFlags) check() error {
	switch {
	case f.plot != "" && !strings.EqualFold(filepath.Ext(f.plot), ".svg"):
		return usageErrorf("--plot writes SVG, so its name must end in .svg")
	case f.options.By == compare.ByNone && (f.options.Base != "" || f.plot != ""):
		return usageErrorf("--by none compares nothing, so it takes neither --base nor --plot")
	}
	return nil
}

// print writes a ranking, and draws last, so that a plot that fails loses nothing else.
func (f *rankingFlags) print(cmd *cobra.Command, r *compare.Ranking) error {
	printBenchmarkNotes(cmd, r.Notes)
	if err := render.Ranking(cmd.OutOrStdout(), r, f.format); err != nil || f.plot == "" {
		return err
	}
	return atomicfile.Write(f.plot, func(w io.Writer) error { return render.Plot(w, r) })
}

// addFilterFlag adds --filter. Without it, *filter stays nil.
func addFilterFlag(cmd *cobra.Command, filter **benchproc.Filter) {
	const usage = "keep the results that match an `expr`, as in benchstat: '.name:Sort /n:1000'"
	cmd.Flags().Func("filter", usage, func(text string) (err error) {
		*filter, err = benchproc.NewFilter(text)
		return err
	})
}

// addFormatFlag adds --format, whose default is text.
func addFormatFlag(cmd *cobra.Command, format *render.Format) {
	*format = render.Text
	addChoiceFlag(cmd, (*string)(format), "format", render.Formats(), "what to write")
}

func readBenchmarkFiles(cmd *cobra.Command, names []string, filter *benchproc.Filter) ([]*results.File, error) {
	return untilInterrupted(cmd.Context(), new(progress), func() (files []*results.File, err error) {
		files = make([]*results.File, len(names))
		for i, name := range names {
			if first := slices.Index(names, name); first < i {
				files[i] = files[first] // a pipe can be read only once
			} else if files[i], err = readBenchmarkFile(cmd, name, filter); err != nil {
				return nil, err
			}
		}
		return files, nil
	})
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
