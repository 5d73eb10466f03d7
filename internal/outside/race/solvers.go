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
		for _, selfTimed := range []bool{false, true} {
			s := judge.Solver{Name: impl, SelfTimed: selfTimed, Command: runner.Command{Timeout: timeout}}
			s.Args = []string{self, p.Name, "--impl", impl, "--json", runner.Placeholder}
			if selfTimed {
				s.Args = []string{self, "race", p.Name, "--serve", impl}
			}
			sameClock := func(other judge.Solver) bool { return other.SelfTimed == selfTimed }
			if len(outside) == 0 || slices.ContainsFunc(outside, sameClock) {
				all = append(all, Solver{s, true})
			}
		}
	}
	for _, s := range outside {
		if slices.Contains(impls, s.Name) {
			return nil, fmt.Errorf("two solvers are called %q: rename yours, or take that name out of --impl", s.Name)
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
