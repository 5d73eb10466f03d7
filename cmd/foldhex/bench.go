package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex/internal/atomicfile"
	"github.com/foldhex/foldhex/internal/perf/gotest"
	"github.com/foldhex/foldhex/internal/perf/measure"
)

type benchOptions struct {
	measuring measureFlags
	ranking   rankingFlags
	output    string
}

func newBenchCommand() *cobra.Command {
	o := benchOptions{measuring: measureFlags{explain: explainNone}}
	cmd := &cobra.Command{
		Use:   "bench [PACKAGE...] [-- ARGS]",
		Short: "Run a Go package's benchmarks in interleaved rounds, and rank them",
		Long: `Bench runs the benchmarks as go test -bench does, but in interleaved rounds, so that
the machine's drift favours none. It goes on while a rank is undecided, and prints the
ranking of "foldhex report". A benchmark that panics, exits or hangs costs only itself,
and makes the status 1. ARGS are passed to the test binary.`,
		Example: `  foldhex bench
  foldhex bench ./... --bench 'Sort/n=1000' --benchtime 200ms --explain all
  foldhex bench ./codec -o results.txt --plot scaling.svg`,
		RunE: o.run,
	}
	o.measuring.add(cmd)
	o.measuring.addOutput(cmd)
	o.ranking.add(cmd)
	cmd.Flags().StringVarP(&o.output, "output", "o", "", "keep the benchmark text in a `file`")
	return cmd
}

func (o *benchOptions) run(cmd *cobra.Command, args []string) error {
	ctx := cmd.Context()
	options, err := o.measuring.check(cmd, args)
	if err := cmp.Or(err, o.ranking.check()); err != nil {
		return err
	}
	if o.output != "" || o.ranking.plot != "" {
		sources := gotest.Sources(ctx, options.Patterns)
		if err := atomicfile.Check([]string{o.output, o.ranking.plot}, sources); err != nil {
			return err
		}
	}
	contest, err := measure.PrepareContest(ctx, options)
	if err != nil {
		return err
	}
	defer contest.Close(ctx)
	if o.measuring.list {
		contest.WriteNames(cmd.OutOrStdout())
		return failUnless(contest.Passed())
	}
	ranking, err := contest.Run(ctx, o.ranking.options)
	o.measuring.log.finish()
	if ranking == nil {
		return err
	}
	if err == nil && o.output != "" { // The samples are kept first, so that no later error loses them.
		err = atomicfile.WriteBytes(o.output, contest.Text())
	}
	if err == nil && o.measuring.explain != explainNone {
		err = contest.Explain(ctx, ranking, o.measuring.explain == explainAll)
	}
	if ctx.Err() != nil { // After an interruption, show what there is and replace no file.
		o.ranking.plot = ""
	}
	return cmp.Or(err, o.ranking.print(cmd, ranking), failUnless(contest.Passed()))
}
