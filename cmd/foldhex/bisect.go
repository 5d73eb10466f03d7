package main

import (
	"cmp"
	"time"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex/internal/perf/bisect"
	"github.com/foldhex/foldhex/internal/perf/checkout"
	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/measure"
	"github.com/foldhex/foldhex/internal/perf/render"
)

type bisectOptions struct {
	measuring measureFlags
	limits    compare.Options
	good, bad string
	sides     measure.Sides
	format    render.Format
}

func newBisectCommand() *cobra.Command {
	o := bisectOptions{measuring: measureFlags{explain: explainWorse}}
	cmd := &cobra.Command{
		Use:   "bisect [PACKAGE] --good REV --bench REGEXP [-- ARGS]",
		Short: "Find the commits that made a Go benchmark worse",
		Long: `Bisect names every commit between two ends that made a benchmark worse by the threshold,
with its change and the functions behind it. It compares commits as foldhex ab does, with
the bad end's benchmarks, and follows first parents. It steps over commits that do not
build, and leaves the checkout, HEAD and git's own bisect state alone.

The status is 0 if it names a commit, 1 if the bad end is no worse or it cannot run,
and 3 if it cannot tell, as for a slow drift.`,
		Example: `  foldhex bisect --good v1.2.0 --bench Decode
  foldhex bisect ./codec --good v1.2.0 --bad v1.3.0 --bench 'Decode/size=1k' --units allocs/op`,
		RunE: o.run,
	}
	o.measuring.add(cmd)
	addLimitFlags(cmd, &o.limits)
	addSharedFlags(cmd, &o.sides, "let every commit run its own test files, and not those of the bad end")
	addFormatFlag(cmd, &o.format)
	flags := cmd.Flags()
	flags.StringVar(&o.good, "good", "", "a git `revision` at which the benchmark was good")
	flags.StringVar(&o.bad, "bad", "HEAD", "a later git `revision` at which it is worse; . is the working tree")

	// A search makes many comparisons, and comes back to an undecided one that matters.
	o.measuring.options.Time = 15 * time.Second
	flags.Lookup("time").DefValue = o.measuring.options.Time.String()
	flags.Lookup("time").Usage = "the most that an undecided benchmark may take in one comparison; " +
		"a second try gets four times as much"
	flags.Lookup("bench").Usage = "the benchmarks to follow, a `regexp` for each part of the name as in go test -bench"
	flags.Lookup("units").Usage = "the units to follow, such as sec/op,allocs/op (default all)"
	return cmd
}

func (o *bisectOptions) run(cmd *cobra.Command, args []string) error {
	ctx, log := cmd.Context(), &o.measuring.log
	options, err := o.measuring.check(cmd, args)
	if err != nil {
		return err
	}
	if o.good == "" || options.Bench == "" {
		return usageErrorf("bisect needs --good and --bench, as in: foldhex bisect --good v1.2.0 --bench Decode")
	}
	source, good, bad, err := checkout.Open(ctx, o.good, o.bad)
	if err != nil {
		return err
	}
	commits, err := source.FirstParents(ctx, good, bad)
	if err != nil {
		return err
	}
	history, err := measure.OpenHistory(ctx, source, bad, options)
	if err != nil {
		return err
	}
	defer history.Close()
	history.Options, history.Sides, history.Explain = o.limits, o.sides, o.measuring.explain != explainNone
	report, err := bisect.Search(ctx, commits, history, func(text string) {
		log.finish()
		log.note(text)
	})
	log.finish()
	if report == nil {
		return err
	}
	if err := cmp.Or(err, report.Write(cmd.OutOrStdout(), o.format)); err != nil {
		return err
	}
	if report.Outcome != bisect.Found && report.Outcome != bisect.NotWorse {
		return errInconclusive
	}
	return failUnless(report.Outcome == bisect.Found)
}
