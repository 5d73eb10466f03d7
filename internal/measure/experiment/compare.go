package experiment

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/measure/gobench"
	"github.com/foldhex/foldhex/internal/perf/checkout"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// A Variant is one side of a comparison.
type Variant struct {
	Revision string   // of git, or checkout.WorkingTree
	Flags    []string // of go build
	Env      []string // KEY=VALUE, for the build and the benchmarks
}

// Compare measures two variants of the checkout around the current folder. The
// two texts have the same configuration lines, and the nth sample of a benchmark
// in one was taken together with the nth in the other. If ctx ends, Compare
// returns the texts of the finished pairs, if any, together with the error.
func Compare(ctx context.Context, before, after Variant, o Options) (oldText, newText []byte, err error) {
	e, err := newExperiment(o)
	if err != nil {
		return nil, nil, err
	}
	defer e.close()
	if err := e.addSide(ctx, "old", before); err != nil {
		return nil, nil, err
	}
	if err := e.addSide(ctx, "new", after); err != nil {
		return nil, nil, err
	}
	e.Config = append(e.Config, [2]string{results.PairingKey, fmt.Sprintf("%016x", rand.Uint64())})
	texts, err := e.run(ctx)
	if texts == nil {
		return nil, nil, err
	}
	return texts[0], texts[1], err
}

// addSide copies a variant into the scratch folder. The sides' names are equally
// long, as the length of a process's environment shifts its stack.
func (e *experiment) addSide(ctx context.Context, name string, v Variant) error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	source, err := checkout.Find(ctx, dir)
	if err != nil {
		return err
	}
	commit, err := source.Resolve(ctx, v.Revision, checkout.Revision{})
	if err != nil {
		return err
	}
	e.describe(name, v, commit.Commit)
	s := side{name: name, root: filepath.Join(e.scratch, name)}
	files, err := source.Copy(ctx, commit, s.root)
	if err != nil {
		return err
	}
	if n := len(files.Borrowed); n > 0 {
		e.Note(fmt.Sprintf("git ignores %s, such as %s: both sides get today's version", render.Plural(n, "Go file"), files.Borrowed[0]))
	}
	workspace, err := gobench.Build{Dir: dir, Env: v.Env}.Setting(ctx, "GOWORK")
	if err != nil {
		return err
	}
	if workspace, err = files.Workspace(ctx, workspace); err != nil {
		return err
	}
	s.build = gobench.Build{Dir: files.Path(dir), Flags: withAbsolutePaths(v.Flags, dir), Env: slices.Concat(e.env(), v.Env, []string{"GOWORK=" + workspace})}
	if s.patterns, err = patternsIn(ctx, source, files, dir, e.Patterns); err != nil {
		return err
	}
	e.sides = append(e.sides, s)
	return os.MkdirAll(s.build.Dir, 0o777) // The folder may be younger than the commit.
}

// patternsIn points the patterns that name folders, as seen from dir, at a copy.
func patternsIn(ctx context.Context, source checkout.Checkout, files *checkout.Copy, dir string, patterns []string) ([]string, error) {
	patterns = slices.Clone(patterns)
	for i, pattern := range patterns {
		if gobench.IsFolder(pattern) {
			if err := source.Covers(ctx, absolute(dir, pattern)); err != nil {
				return nil, err
			}
			patterns[i] = files.Path(absolute(dir, pattern))
		}
	}
	return patterns, nil
}

// describe tells the user what a side is, and records it in the text.
func (e *experiment) describe(name string, v Variant, commit string) {
	source := "the working tree"
	if commit != "" {
		source = fmt.Sprintf("%s (%.12s)", v.Revision, commit)
	}
	if settings := slices.Concat(v.Env, v.Flags); len(settings) > 0 {
		source += " with " + strings.Join(settings, " ")
	}
	e.Note(name + " is " + source)
	e.Config = append(e.Config, [2]string{name, source})
}

// withAbsolutePaths makes the build flags that name a file independent of the
// folder in which the go command runs.
func withAbsolutePaths(flags []string, dir string) []string {
	flags = slices.Clone(flags)
	for i, flag := range flags {
		name, value, joined := strings.Cut(flag, "=")
		if !slices.Contains([]string{"-pgo", "--pgo", "-modfile", "--modfile"}, name) {
			continue
		}
		at, prefix := i, name+"="
		if !joined && i+1 < len(flags) {
			at, prefix, value = i+1, "", flags[i+1]
		}
		if value != "" && value != "auto" && value != "off" {
			flags[at] = prefix + absolute(dir, value)
		}
	}
	return flags
}

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
