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
	"github.com/foldhex/foldhex/internal/perf/lists"
)

// WithBuiltIns returns the outside solvers together with the named implementations.
// These run under each clock that an outside solver uses, or under both if there is none.
func WithBuiltIns(p *judge.Puzzle, outside []judge.Solver, impls []string,
	timeout time.Duration) (all []judge.Solver, err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	for _, impl := range slices.Compact(slices.Sorted(slices.Values(impls))) {
		if !slices.Contains(p.Impls, impl) {
			return nil, fmt.Errorf("unknown implementation %q; choose from %s", impl, strings.Join(p.Impls, ", "))
		}
		for _, selfTimed := range []bool{false, true} {
			s := judge.Solver{Name: impl, SelfTimed: selfTimed, BuiltIn: true}
			s.Timeout, s.Args = timeout, []string{self, p.Name, "--impl", impl, "--json", runner.Placeholder}
			if selfTimed {
				s.Args = []string{self, "race", p.Name, "--serve", impl}
			}
			sameClock := func(other judge.Solver) bool { return other.SelfTimed == selfTimed }
			if len(outside) == 0 || slices.ContainsFunc(outside, sameClock) {
				all = append(all, s)
			}
		}
	}
	for _, s := range outside {
		if slices.Contains(impls, s.Name) {
			return nil, fmt.Errorf("two solvers are called %q: rename yours, or take that name out of --impl", s.Name)
		}
		all = append(all, s)
	}
	if all == nil {
		return nil, errors.New("there is no solver to race")
	}
	return all, nil
}

// Reads returns the paths that a race on these input files may read, which no output may replace.
func (r Race) Reads(files []string) []string {
	paths := slices.Concat(files, lists.Each(files, corpus.AnswerName))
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
