package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/google/shlex"
	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex/internal/perf/checkout"
	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/measure"
	"github.com/foldhex/foldhex/internal/perf/render"
)

type abOptions struct {
	measuring     measureFlags
	verdicts      verdictFlags
	before, after sideFlags
	sides         measure.Sides
	output        string
}

func newABCommand() *cobra.Command {
	o := abOptions{measuring: measureFlags{explain: explainWorse}}
	cmd := &cobra.Command{
		Use:   "ab [PACKAGE...] [-- ARGS]",
		Short: "Tell whether a change made a Go package's benchmarks worse",
		Long: `Ab compares the working tree of a git checkout, untracked files included, with a
revision. Each sample is an ordinary run, as go test -bench makes it. Old and new run
side by side or in turn, in many code layouts, until the verdicts are decided. Benchmarks
that the change cannot reach are left out, and nothing is written into the checkout.

The status is 1 if a benchmark is worse, failed or is missing. It is 3 if one could not
be compared, or if noise could hide a large loss. ARGS are passed to the test binary.`,
		Example: `  foldhex ab
  foldhex ab ./... --base main... --format markdown
  foldhex ab --base v1.2.0 --new v1.3.0 --bench Decode
  foldhex ab ./... --prepare 'go generate ./...' --shard 1/4
  foldhex ab --base . --old-flags=-pgo=off --new-flags=-pgo=cpu.pprof
  foldhex ab --base . --new-env GOGC=400`,
		RunE: o.run,
	}
	o.measuring.add(cmd)
	o.measuring.addOutput(cmd)
	o.verdicts.add(cmd)
	o.before.add(cmd, "old")
	o.after.add(cmd, "new")
	flags := cmd.Flags()
	flags.StringVar(&o.before.revision, "base", "HEAD", "the git `revision` of the old side; REV... is the fork point, and . the working tree")
	flags.StringVar(&o.after.revision, "new", checkout.WorkingTree, "the git `revision` of the new side")
	flags.BoolVar(&o.sides.OwnBenchmarks, "own-benchmarks", false, "let the old side run its own test files, and not those of the new side")
	flags.BoolVar(&o.sides.All, "all", false, "measure the benchmarks that the change cannot reach too")
	flags.Var((*shardValue)(&o.sides.Shard), "shard", "measure only the Ith of N parts of the benchmark functions, written `I/N`")
	addPrepareFlag(cmd, &o.sides)
	flags.StringVarP(&o.output, "output", "o", "", "keep old.txt, new.txt and the profiles in a `folder`")
	return cmd
}

func (o *abOptions) run(cmd *cobra.Command, args []string) error {
	ctx := cmd.Context()
	options, err := o.measuring.check(cmd, args)
	if err := cmp.Or(err, o.before.parse(&o.sides.Old), o.after.parse(&o.sides.New)); err != nil {
		return err
	}
	if o.output != "" {
		if err := checkFolder(o.output, textNames(o.output), measure.Sources(ctx, options.Patterns)); err != nil {
			return err
		}
	}
	log := logMeasuring(cmd, &options)
	source, remarks, err := o.resolve(ctx)
	if err != nil {
		return err
	}
	log.note(fmt.Sprintf("old is %v, and new is %v", o.sides.Old, o.sides.New))
	o.sides.All = o.sides.All || o.measuring.list
	comparison, err := measure.Prepare(ctx, source, o.sides, options)
	if err != nil {
		return err
	}
	defer comparison.Close(ctx)
	if o.measuring.list {
		printNames(cmd, comparison.Names())
		return failUnless(comparison.Passed())
	}
	verdicts, err := comparison.Run(ctx, measure.Judging{Options: o.verdicts.options, Filter: o.verdicts.filter.filter})
	log.finish()
	if verdicts == nil {
		return err
	}
	verdicts.Remarks = append(remarks, verdicts.Remarks...)
	if err == nil && o.output != "" { // After an interruption, show what there is and replace no file.
		before, after := comparison.Texts()
		err = writeTogether(o.output, textNames(o.output), before, after)
	}
	if err != nil {
		return cmp.Or(err, o.verdicts.print(cmd, verdicts))
	}
	if o.verdicts.format != render.Text {
		return cmp.Or(o.explain(ctx, comparison, verdicts, log), o.verdicts.print(cmd, verdicts))
	}
	// Someone at the desk should not have to wait for the profiles to see the verdict.
	outcome := o.verdicts.print(cmd, verdicts)
	return cmp.Or(o.explain(ctx, comparison, verdicts, log), render.Profiles(cmd.OutOrStdout(), verdicts), outcome)
}

// explain fills in the causes of the verdicts that --explain asks for.
func (o *abOptions) explain(ctx context.Context, c *measure.Comparison, verdicts *compare.Comparison, log *measureLog) error {
	if o.measuring.explain == explainNone {
		return nil
	}
	profiles, err := c.Explain(ctx, verdicts, o.measuring.explain == explainAll)
	if err != nil || o.output == "" {
		return err
	}
	return keepProfiles(o.output, profiles, log.note)
}

func addPrepareFlag(cmd *cobra.Command, sides *measure.Sides) {
	cmd.Flags().StringVar(&sides.Command, "prepare", "", "a shell `command` to run in each side's copy before it is built")
}

// A shardValue is a flag that is written as 2/4.
type shardValue measure.Shard

func (v *shardValue) Set(text string) error {
	_, err := fmt.Sscanf(text+"\n", "%d/%d\n", &v.Number, &v.Of)
	if err != nil || v.Number < 1 || v.Number > v.Of {
		return errors.New("expected I/N with I from 1 to N, such as 2/4")
	}
	return nil
}

func (v *shardValue) String() string { return "" }
func (v *shardValue) Type() string   { return "shard" }

// resolve finds the revisions of both sides, and returns what a reader should know about them.
func (o *abOptions) resolve(ctx context.Context) (source checkout.Checkout, remarks []string, err error) {
	if source, err = findCheckout(ctx); err != nil {
		return source, nil, err
	}
	before, after := &o.sides.Old, &o.sides.New
	if after.Revision, err = source.Resolve(ctx, o.after.revision, checkout.Revision{}); err != nil {
		return source, nil, err
	}
	if before.Revision, err = source.Resolve(ctx, o.before.revision, after.Revision); err != nil {
		return source, nil, err
	}
	if before.Revision.IsWorkingTree() {
		// Comparing the working tree with itself shows the machine's noise, so all of it is wanted.
		o.sides.All = o.sides.All || after.Revision.IsWorkingTree() && slices.Equal(before.Flags, after.Flags)
		return source, nil, nil
	}
	diverged, err := source.Diverged(ctx, before.Revision, after.Revision)
	if diverged {
		remarks = append(remarks, fmt.Sprintf("%v is no ancestor of %v, so its own later changes count too. --base %s... compares with the fork point.",
			before.Revision, after.Revision, o.before.revision))
	}
	return source, remarks, err
}

func findCheckout(ctx context.Context) (checkout.Checkout, error) {
	dir, err := os.Getwd()
	if err != nil {
		return checkout.Checkout{}, err
	}
	return checkout.Find(ctx, dir)
}

// sideFlags say how one side is built and run.
type sideFlags struct {
	side, revision, flags string
	env                   []string
}

func (f *sideFlags) add(cmd *cobra.Command, side string) {
	f.side = side
	cmd.Flags().StringVar(&f.flags, side+"-flags", "", "go build `flags` for the "+side+" side")
	cmd.Flags().StringArrayVar(&f.env, side+"-env", nil, "set `KEY=VALUE` to build and run the "+side+" side; repeat for more")
}

// parse fills in the flags and the environment of a source.
func (f *sideFlags) parse(source *measure.Source) (err error) {
	source.Flags, err = shlex.Split(f.flags)
	if err != nil || len(source.Flags) > 0 && !strings.HasPrefix(source.Flags[0], "-") {
		return usageErrorf("--%s-flags takes flags of go build, quoted as in a shell; found %q", f.side, f.flags)
	}
	for _, setting := range f.env {
		if strings.Index(setting, "=") < 1 {
			return usageErrorf("--%s-env takes KEY=VALUE, found %q", f.side, setting)
		}
	}
	source.Env = f.env
	return nil
}
