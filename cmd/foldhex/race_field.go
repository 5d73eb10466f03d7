package main

import (
	"os"
	"slices"
	"strings"

	"github.com/google/shlex"
	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/outside/race"
	"github.com/foldhex/foldhex/internal/outside/runner"
)

// fieldFlags say who takes part in a race.
type fieldFlags struct {
	outside   outsideFlags
	solvers   []string
	selfTimed []string
	impls     []string
}

func (f *fieldFlags) register(cmd *cobra.Command, puzzle *judge.Puzzle) {
	f.outside.register(cmd)
	cmd.Flags().StringArrayVar(&f.solvers, "solver", nil, "time `NAME=COMMAND` as a whole process; may be repeated")
	cmd.Flags().StringArrayVar(&f.selfTimed, "self-timed", nil, "let `NAME=COMMAND` time itself; may be repeated")
	cmd.Flags().StringSliceVar(&f.impls, "impl", puzzle.Impls, "`names` of the built-in implementations to include")
}

// contestants returns the field. The built-ins run under each clock that an
// outside solver uses, and under both if there is none.
func (f *fieldFlags) contestants(puzzle *judge.Puzzle) ([]race.Contestant, error) {
	var field []race.Contestant
	for clock, specs := range map[race.Clock][]string{race.Process: f.solvers, race.SelfTimed: f.selfTimed} {
		if len(specs) == 0 && len(f.solvers)+len(f.selfTimed) > 0 {
			continue
		}
		heat, err := f.builtIns(puzzle, clock)
		if err != nil {
			return nil, err
		}
		for _, spec := range specs {
			c, err := f.parseSolver(spec, clock)
			if err != nil {
				return nil, err
			}
			if slices.ContainsFunc(heat, func(other race.Contestant) bool { return other.Name == c.Name }) {
				return nil, usageErrorf("two solvers are called %q", c.Name)
			}
			heat = append(heat, c)
		}
		field = append(field, heat...)
	}
	if len(field) == 0 {
		return nil, usageErrorf("there is no solver to race")
	}
	return field, nil
}

func (f *fieldFlags) builtIns(puzzle *judge.Puzzle, clock race.Clock) ([]race.Contestant, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	var heat []race.Contestant
	for _, impl := range slices.Compact(slices.Sorted(slices.Values(f.impls))) {
		if !slices.Contains(puzzle.Impls, impl) {
			return nil, usageErrorf("unknown implementation %q; choose from %s", impl, strings.Join(puzzle.Impls, ", "))
		}
		args := []string{self, puzzle.Name, "--impl", impl, "--json", runner.Placeholder}
		if clock == race.SelfTimed {
			args = []string{self, "race", puzzle.Name, "--serve", impl}
		}
		solver := judge.Solver{Command: runner.Command{Args: args, Timeout: f.outside.timeout}}
		heat = append(heat, race.Contestant{Solver: solver, Name: impl, Clock: clock, BuiltIn: true})
	}
	return heat, nil
}

// parseSolver reads NAME=COMMAND. Quotes in COMMAND group words as in a shell.
func (f *fieldFlags) parseSolver(spec string, clock race.Clock) (race.Contestant, error) {
	name, command, found := strings.Cut(spec, "=")
	if !found || !race.ValidName(name) {
		return race.Contestant{}, usageErrorf("solver %q: expected NAME=COMMAND, with a name of letters, digits and . _ + -", spec)
	}
	if os.PathSeparator == '\\' { // there a backslash is part of a path, not an escape
		command = strings.ReplaceAll(command, `\`, "/")
	}
	args, err := shlex.Split(command)
	if err != nil {
		return race.Contestant{}, usageErrorf("solver %s: %w", name, err)
	}
	solver, err := f.outside.solver(args)
	if err != nil {
		return race.Contestant{}, usageErrorf("solver %s: %w", name, err)
	}
	if clock == race.SelfTimed { // its input is the list of paths
		solver.InputName = ""
	}
	return race.Contestant{Solver: solver, Name: name, Clock: clock}, nil
}
