package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/shlex"
	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex/internal/perf/checkout"
	"github.com/foldhex/foldhex/internal/perf/gotest"
	"github.com/foldhex/foldhex/internal/perf/measure"
	"github.com/foldhex/foldhex/internal/perf/render"
)

type abOptions struct {
	measuring     measureFlags
	verdicts      verdictFlags
	before, after string // revisions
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
	addSideFlags(cmd, "old", &o.sides.Old)
	addSideFlags(cmd, "new", &o.sides.New)
	addSharedFlags(cmd, &o.sides, "let the old side run its own test files, and not those of the new side")
	flags := cmd.Flags()
	flags.StringVar(&o.before, "base", "HEAD",
		"the git `revision` of the old side; REV... is the fork point, and . the working tree")
	flags.StringVar(&o.after, "new", checkout.WorkingTree, "the git `revision` of the new side")
	flags.BoolVar(&o.sides.All, "all", false, "measure the benchmarks that the change cannot reach too")
	flags.Func("shard", "measure only the Ith of N parts of the benchmark functions, written `I/N`", o.setShard)
	flags.StringVarP(&o.output, "output", "o", "", "keep old.txt, new.txt and the profiles in a `folder`")
	return cmd
}

func (o *abOptions) run(cmd *cobra.Command, args []string) error {
	ctx, log := cmd.Context(), &o.measuring.log
	options, err := o.measuring.check(cmd, args)
	if err != nil {
		return err
	}
	if o.output != "" {
		if err := checkFolder(o.output, textNames(o.output), gotest.Sources(ctx, options.Patterns)); err != nil {
			return err
		}
	}
	source, older, newer, err := checkout.Open(ctx, o.before, o.after)
	if err != nil {
		return err
	}
	o.sides.Old.Revision, o.sides.New.Revision = older, newer
	log.note(fmt.Sprintf("old is %v, and new is %v", o.sides.Old, o.sides.New))
	// Comparing the working tree with itself shows the machine's noise, so all of it is wanted.
	isItself := older.IsWorkingTree() && newer.IsWorkingTree() && slices.Equal(o.sides.Old.Flags, o.sides.New.Flags)
	o.sides.All = o.sides.All || o.measuring.list || isItself
	diverged := source.Diverged(ctx, older, newer)
	comparison, err := measure.Prepare(ctx, source, o.sides, options)
	if err != nil {
		return err
	}
	defer comparison.Close(ctx)
	if o.measuring.list {
		comparison.WriteNames(cmd.OutOrStdout())
		return failUnless(comparison.Passed())
	}
	verdicts, err := comparison.Run(ctx, o.verdicts.options, o.verdicts.filter)
	log.finish()
	if verdicts == nil {
		return err
	}
	if diverged {
		const remark = "%v is no ancestor of %v, so its own later changes count too. " +
			"--base %s... compares with the fork point."
		verdicts.Remarks = slices.Insert(verdicts.Remarks, 0, fmt.Sprintf(remark, older, newer, o.before))
	}
	if err == nil && o.output != "" { // After an interruption, show what there is and replace no file.
		before, after := comparison.Texts()
		err = writeTogether(o.output, textNames(o.output), before, after)
	}
	if err != nil {
		return cmp.Or(err, o.verdicts.print(cmd, verdicts))
	}
	explain := func() error {
		if o.measuring.explain == explainNone {
			return nil
		}
		profiles, err := comparison.Explain(ctx, verdicts, o.measuring.explain == explainAll)
		if err != nil || o.output == "" {
			return err
		}
		return keepProfiles(o.output, profiles, log.note)
	}
	if o.verdicts.format != render.Text {
		return cmp.Or(explain(), o.verdicts.print(cmd, verdicts))
	}
	// Someone at the desk should not have to wait for the profiles to see the verdict.
	outcome := o.verdicts.print(cmd, verdicts)
	return cmp.Or(explain(), render.Profiles(cmd.OutOrStdout(), verdicts), outcome)
}

func (o *abOptions) setShard(text string) error {
	shard := &o.sides.Shard
	_, err := fmt.Sscanf(text+"\n", "%d/%d\n", &shard.Number, &shard.Of)
	if err != nil || shard.Number < 1 || shard.Number > shard.Of {
		return errors.New("expected I/N with I from 1 to N, such as 2/4")
	}
	return nil
}

// addSharedFlags adds the flags that hold for both sides of a comparison, here and in bisect.
func addSharedFlags(cmd *cobra.Command, sides *measure.Sides, ownBenchmarksUsage string) {
	cmd.Flags().StringVar(&sides.Command, "prepare", "",
		"a shell `command` to run in each side's copy before it is built")
	cmd.Flags().BoolVar(&sides.OwnBenchmarks, "own-benchmarks", false, ownBenchmarksUsage)
}

// addSideFlags adds the flags that say how one side is built and run.
func addSideFlags(cmd *cobra.Command, side string, source *measure.Source) {
	cmd.Flags().Func(side+"-flags", "go build `flags` for the "+side+" side", func(text string) (err error) {
		source.Flags, err = shlex.Split(text)
		if err != nil || len(source.Flags) > 0 && !strings.HasPrefix(source.Flags[0], "-") {
			return errors.New("expected flags of go build, quoted as in a shell")
		}
		return nil
	})
	usage := "set `KEY=VALUE` to build and run the " + side + " side; repeat for more"
	cmd.Flags().Func(side+"-env", usage, func(setting string) error {
		if strings.Index(setting, "=") < 1 {
			return errors.New("expected KEY=VALUE")
		}
		source.Env = append(source.Env, setting)
		return nil
	})
}
