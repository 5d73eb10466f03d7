package main

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/shlex"
	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex/internal/atomicfile"
	"github.com/foldhex/foldhex/internal/measure/experiment"
	"github.com/foldhex/foldhex/internal/perf/checkout"
	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/results"
)

type abOptions struct {
	measureFlags
	base, output  string
	before, after variantFlags
	verdicts      verdictFlags
}

func newABCommand() *cobra.Command {
	var o abOptions
	cmd := &cobra.Command{
		Use:   "ab [PACKAGE...]",
		Short: "Tell whether a change made a Go package's benchmarks worse",
		Long: `Ab compares the working tree of a git checkout, untracked files included, with a
revision. It runs the two back to back in short slices, in random order, over many
random code layouts, and writes nothing into the checkout. It gives the verdicts of
"foldhex gate" for every unit, and exits with status 1 if a benchmark is worse,
failed or is missing.`,
		Example: `  foldhex ab
  foldhex ab ./... --base main --bench Decode --time 10s --format markdown
  foldhex ab --base . --old-flags=-pgo=off --new-flags=-pgo=cpu.pprof
  foldhex ab --base . --new-env GOGC=400`,
		RunE: o.run,
	}
	o.add(cmd, 5*time.Second, "how long to measure each benchmark, both sides together")
	o.verdicts.add(cmd)
	o.before.add(cmd, "old")
	o.after.add(cmd, "new")
	cmd.Flags().StringVar(&o.base, "base", "HEAD", "the git `revision` of the old side, or . for the working tree")
	cmd.Flags().StringVarP(&o.output, "output", "o", "", "keep old.txt and new.txt in a `folder`")
	return cmd
}

func (o *abOptions) run(cmd *cobra.Command, packages []string) error {
	options, optionsErr := o.check(cmd, packages)
	before, beforeErr := o.before.variant(o.base)
	after, afterErr := o.after.variant(checkout.WorkingTree)
	if err := cmp.Or(optionsErr, beforeErr, afterErr); err != nil {
		return err
	}
	names := []string{filepath.Join(o.output, "old.txt"), filepath.Join(o.output, "new.txt")}
	if o.output != "" {
		if err := checkFolder(o.output, names, experiment.Sources(cmd.Context(), options.Patterns)); err != nil {
			return err
		}
	}
	log := logMeasuring(cmd, &options)
	oldText, newText, err := experiment.Compare(cmd.Context(), before, after, options)
	log.finish()
	if oldText == nil {
		return err
	}
	if err == nil && o.output != "" { // After an interruption, show what there is and replace no file.
		err = writeTogether(o.output, names, oldText, newText)
	}
	oldFile, oldErr := results.Read(bytes.NewReader(oldText), "old")
	newFile, newErr := results.Read(bytes.NewReader(newText), "new")
	if oldErr != nil || newErr != nil {
		return cmp.Or(err, newErr, oldErr)
	}
	return cmp.Or(err, o.verdicts.print(cmd, compare.Compare(oldFile, newFile, o.verdicts.options)))
}

// checkFolder checks the files of an output folder, which need not exist yet.
func checkFolder(folder string, names, inputs []string) error {
	if _, err := os.Stat(folder); !os.IsNotExist(err) {
		return atomicfile.Check(names, inputs)
	}
	// The first folder that must be made has to be as writable as a file of its name.
	for folder = filepath.Clean(folder); ; folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Dir(folder)); !os.IsNotExist(err) || folder == filepath.Dir(folder) {
			return atomicfile.Check([]string{folder}, nil)
		}
	}
}

// writeTogether replaces all the files or none.
func writeTogether(folder string, names []string, texts ...[]byte) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	var files []*atomicfile.File
	for i, name := range names {
		f, err := atomicfile.Create(name)
		if err != nil {
			return err
		}
		defer f.Discard()
		if _, err := f.Write(texts[i]); err != nil {
			return err
		}
		files = append(files, f)
	}
	return atomicfile.Commit(files...)
}

// variantFlags say how one side is built and run.
type variantFlags struct {
	side, flags string
	env         []string
}

func (v *variantFlags) add(cmd *cobra.Command, side string) {
	v.side = side
	cmd.Flags().StringVar(&v.flags, side+"-flags", "", "go build `flags` for the "+side+" side")
	cmd.Flags().StringArrayVar(&v.env, side+"-env", nil, "set `KEY=VALUE` to build and run the "+side+" side; repeat for more")
}

func (v *variantFlags) variant(revision string) (experiment.Variant, error) {
	flags, err := shlex.Split(v.flags)
	if err != nil || len(flags) > 0 && !strings.HasPrefix(flags[0], "-") {
		return experiment.Variant{}, usageErrorf("--%s-flags takes flags of go build, quoted as in a shell; found %q", v.side, v.flags)
	}
	for _, setting := range v.env {
		if strings.Index(setting, "=") < 1 {
			return experiment.Variant{}, usageErrorf("--%s-env takes KEY=VALUE, found %q", v.side, setting)
		}
	}
	return experiment.Variant{Revision: revision, Flags: flags, Env: v.env}, nil
}
