package main

import (
	"bytes"
	"cmp"
	"time"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex/internal/atomicfile"
	"github.com/foldhex/foldhex/internal/measure/experiment"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/report"
	"github.com/foldhex/foldhex/internal/perf/results"
)

type benchOptions struct {
	measureFlags
	format           render.Format
	by, plot, output string
}

func newBenchCommand() *cobra.Command {
	o := benchOptions{format: render.Text}
	cmd := &cobra.Command{
		Use:   "bench [PACKAGE...]",
		Short: "Run a Go package's benchmarks in interleaved rounds, and rank them",
		Long: `Bench compiles each package once, runs its benchmarks in interleaved rounds so that
the machine's drift favours none, and prints the ranking of "foldhex report".
A benchmark that panics, exits or hangs costs only itself, and makes the status 1.`,
		Example: `  foldhex bench
  foldhex bench ./... --bench 'Sort/n=1000' --time 5s
  foldhex bench ./codec -o results.txt --plot scaling.svg`,
		RunE: o.run,
	}
	o.add(cmd, time.Second, "how long to measure each benchmark")
	addFormatFlag(cmd, &o.format)
	cmd.Flags().StringVar(&o.by, "by", "", "the name `key` that tells implementations apart (default impl)")
	cmd.Flags().StringVar(&o.plot, "plot", "", "draw time against size into `OUT.svg`")
	cmd.Flags().StringVarP(&o.output, "output", "o", "", "keep the benchmark text in a `file`")
	return cmd
}

func (o *benchOptions) run(cmd *cobra.Command, packages []string) error {
	options, err := o.check(cmd, packages)
	if err := cmp.Or(err, (&rankingFlags{plot: o.plot}).check()); err != nil {
		return err
	}
	if err := atomicfile.Check([]string{o.output, o.plot}, experiment.Sources(cmd.Context(), options.Patterns)); err != nil {
		return err
	}
	log := logMeasuring(cmd, &options)
	text, passed, err := experiment.Measure(cmd.Context(), options)
	log.finish()
	if text == nil {
		return err
	}
	if err != nil { // After an interruption, show what there is and replace no file.
		o.output, o.plot = "", ""
	}
	if err := cmp.Or(err, o.show(cmd, text)); err != nil || passed {
		return err
	}
	return errVerdict
}

// show keeps the measurements first and draws last, so that no later error loses them.
func (o *benchOptions) show(cmd *cobra.Command, text []byte) error {
	var saveErr error
	if o.output != "" {
		saveErr = atomicfile.WriteBytes(o.output, text)
	}
	file, err := results.Read(bytes.NewReader(text), "results")
	if err != nil {
		return err
	}
	ranking, err := report.New(report.Options{By: o.by}, file)
	if err != nil {
		return err
	}
	printBenchmarkNotes(cmd, ranking.Notes)
	if err := cmp.Or(saveErr, ranking.Write(cmd.OutOrStdout(), o.format)); err != nil || o.plot == "" {
		return err
	}
	return atomicfile.Write(o.plot, ranking.Plot)
}
