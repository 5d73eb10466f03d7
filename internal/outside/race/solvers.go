package race

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/foldhex/foldhex/internal/corpus"
	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/outside/runner"
)

// A Solver is a built-in or an outside solver, under one clock.
type Solver struct {
	judge.Solver
	builtIn bool
}

func (s Solver) clock() Clock {
	if s.SelfTimed {
		return SelfTimed
	}
	return Process
}

// WithBuiltIns returns the outside solvers together with the named implementations.
// These run under each clock that an outside solver uses, or under both if there is none.
func WithBuiltIns(p *judge.Puzzle, outside []judge.Solver, impls []string, timeout time.Duration) ([]Solver, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	var all []Solver
	for _, impl := range slices.Compact(slices.Sorted(slices.Values(impls))) {
		if !slices.Contains(p.Impls, impl) {
			return nil, fmt.Errorf("unknown implementation %q; choose from %s", impl, strings.Join(p.Impls, ", "))
		}
		serve := judge.Solver{Name: impl, SelfTimed: true}
		serve.Command = runner.Command{Args: []string{self, "race", p.Name, "--serve", impl}, Timeout: timeout}
		solve := judge.Solver{Name: impl}
		solve.Command = runner.Command{Args: []string{self, p.Name, "--impl", impl, "--json", runner.Placeholder}, Timeout: timeout}
		for _, builtIn := range []judge.Solver{solve, serve} {
			if len(outside) == 0 || slices.ContainsFunc(outside, func(s judge.Solver) bool { return s.SelfTimed == builtIn.SelfTimed }) {
				all = append(all, Solver{builtIn, true})
			}
		}
	}
	for _, s := range outside {
		if slices.Contains(impls, s.Name) {
			return nil, fmt.Errorf("two solvers are called %q: rename yours, or leave the built-in one out of --impl", s.Name)
		}
		all = append(all, Solver{Solver: s})
	}
	if all == nil {
		return nil, errors.New("there is no solver to race")
	}
	return all, nil
}

// Reads returns the paths that a race on these input files may read, which no output may replace.
func (r Race) Reads(files []string) (paths []string) {
	for _, name := range files {
		paths = append(paths, name, corpus.AnswerName(name))
	}
	for _, c := range r.Solvers {
		words, dir := slices.Concat(c.Args, c.Part2Args), "."
		if f := c.Folder; f != nil {
			words, dir = slices.Concat(words, f.Build.Args, []string{f.Input}), f.Dir
		}
		for _, word := range words {
			if !filepath.IsAbs(word) {
				word = dir + string(filepath.Separator) + word // uncleaned, so that "-" is no longer standard input
			}
			paths = append(paths, word)
		}
	}
	return paths
}
