package race

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/outside/runner"
)

// WithBuiltIns returns everyone who takes part: the outside solvers, and the named
// implementations under each clock that one of those uses, or under both if there is none.
func WithBuiltIns(p *judge.Puzzle, outside []Contestant, impls []string, timeout time.Duration) ([]Contestant, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	var all []Contestant
	for _, impl := range slices.Compact(slices.Sorted(slices.Values(impls))) {
		if !slices.Contains(p.Impls, impl) {
			return nil, fmt.Errorf("unknown implementation %q; choose from %s", impl, strings.Join(p.Impls, ", "))
		}
		serve := runner.Command{Args: []string{self, "race", p.Name, "--serve", impl}, Timeout: timeout}
		solve := runner.Command{Args: []string{self, p.Name, "--impl", impl, "--json", runner.Placeholder}, Timeout: timeout}
		for clock, command := range map[Clock]runner.Command{Process: solve, SelfTimed: serve} {
			if outside == nil || slices.ContainsFunc(outside, func(c Contestant) bool { return c.Clock == clock }) {
				all = append(all, Contestant{judge.Solver{Command: command}, impl, clock, &serve})
			}
		}
	}
	for _, c := range outside {
		if slices.ContainsFunc(all, func(other Contestant) bool { return other.Name == c.Name && other.Clock == c.Clock }) {
			return nil, fmt.Errorf("two solvers are called %q", c.Name)
		}
		all = append(all, c)
	}
	if all == nil {
		return nil, errors.New("there is no solver to race")
	}
	return all, nil
}
