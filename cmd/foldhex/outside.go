package main

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/outside/roster"
	"github.com/foldhex/foldhex/internal/outside/runner"
	"github.com/foldhex/foldhex/internal/perf/render"
)

// outsideHelp tells, for check and race alike, how a user's solver is run.
const outsideHelp = `The solver gets the input on standard input, and its path wherever the command has {}.
For a solver that opens a file of a fixed name, give --input-name. No shell is involved.
It may print bare numbers, labels such as "Part 1:", or JSON, and for origami the letters
or a picture in any two characters.

A --roster is a TOML file of solvers, each with its own folder, build and command:

  [[solver]]
  name = "rust"
  dir = "aoc"
  build = "cargo build --release"
  run = "target/release/day13 {}"

Further keys are puzzle, part, part1, part2, extract, input-name, embeds and self-timed.
A roster runs commands: read one from a stranger first.`

// outsideFlags say which of the user's solvers to run, and how.
type outsideFlags struct {
	roster    string
	named     []string // NAME=COMMAND
	selfTimed []string // the same; only race has this flag
	only      []string
	inputName string
	part      string
	extract   string
	limits    roster.Limits
}

func (f *outsideFlags) register(cmd *cobra.Command) {
	f.part = "both"
	addChoiceFlag(cmd, &f.part, "part", []string{"1", "2", "both"}, "which part the solver answers")
	flags := cmd.Flags()
	flags.StringVar(&f.roster, "roster", "", "build and run the solvers in this TOML `file`")
	flags.StringArrayVar(&f.named, "solver", nil, "run `NAME=COMMAND` as a whole process; may be repeated")
	flags.StringArrayVar(&f.only, "only", nil, "of your solvers, run only the one of this `name`; may be repeated")
	flags.StringVar(&f.inputName, "input-name", "", "run in a scratch folder, with the input at this relative `path`")
	flags.StringVar(&f.extract, "extract", "", "of the output, read only this `regexp`'s matches, or their groups")
	flags.DurationVar(&f.limits.Run, "timeout", 10*time.Second, "time limit for one run; 0 is none")
	flags.DurationVar(&f.limits.Build, "build-timeout", 10*time.Minute, "time limit for one build; 0 is none")
}

// solvers returns those of the roster, of the flags and of the command after --, if any.
func (f *outsideFlags) solvers(cmd *cobra.Command, puzzle *judge.Puzzle, command []string) ([]judge.Solver, error) {
	if f.limits.Run < 0 || f.limits.Build < 0 {
		return nil, usageErrorf("--timeout and --build-timeout cannot be negative")
	}
	given, err := f.fromCommandLine(command)
	if err != nil {
		return nil, usageError{err}
	}
	var solvers []judge.Solver
	if f.roster != "" {
		if given == nil && slices.ContainsFunc([]string{"part", "input-name", "extract"}, cmd.Flags().Changed) {
			return nil, usageErrorf("--part, --input-name and --extract do not apply to a roster; use its keys")
		}
		if solvers, err = roster.Read(f.roster, puzzle.Name, f.limits); err != nil {
			return nil, err
		} else if len(solvers)+len(given) == 0 {
			return nil, usageErrorf("%s enters no solver for %s", f.roster, puzzle.Name)
		}
	}
	for _, s := range given {
		// The flags may enter one program twice, to time itself and to be timed.
		if slices.ContainsFunc(solvers, func(other judge.Solver) bool {
			return other.Name == s.Name && (other.Folder != nil || other.SelfTimed == s.SelfTimed)
		}) {
			return nil, usageErrorf("two solvers are called %q", s.Name)
		}
		solvers = append(solvers, s)
	}
	for _, name := range f.only {
		if !slices.ContainsFunc(solvers, func(s judge.Solver) bool { return s.Name == name }) {
			return nil, usageErrorf("no solver of this puzzle is called %q", name)
		}
	}
	leftOut := func(s judge.Solver) bool { return f.only != nil && !slices.Contains(f.only, s.Name) }
	return slices.DeleteFunc(solvers, leftOut), nil
}

func (f *outsideFlags) fromCommandLine(command []string) (solvers []judge.Solver, err error) {
	s := judge.Solver{Command: runner.Command{InputName: f.inputName, Timeout: f.limits.Run}}
	_ = s.Part.UnmarshalText([]byte(f.part)) // The flag takes only what this does.
	if f.extract != "" {
		if s.Extract, err = regexp.Compile(f.extract); err != nil {
			return nil, fmt.Errorf("--extract: %w", err)
		}
	}
	if len(command) > 0 {
		s.Name, s.Args = render.ShellWords(command...), command
		if err := s.Validate(); err != nil {
			return nil, err
		}
		solvers = append(solvers, s)
	}
	for i, spec := range slices.Concat(f.named, f.selfTimed) {
		if i == len(f.named) {
			s.SelfTimed, s.InputName, s.Extract = true, "", nil // Its input is a list of paths.
		}
		name, words, found := strings.Cut(spec, "=")
		// A name with a slash is more likely a command whose name was forgotten, as in "./solve --part=1".
		if !found || strings.TrimSpace(name) == "" || strings.Contains(name, "/") {
			return nil, fmt.Errorf("solver %q: expected NAME=COMMAND, with no slash in the name", spec)
		}
		s.Name = name
		s.Args, err = runner.Split(words)
		if err := cmp.Or(err, s.Validate()); err != nil {
			return nil, fmt.Errorf("solver %q: %w", name, err)
		}
		solvers = append(solvers, s)
	}
	return solvers, nil
}

// forEachPuzzle completes a command that has a subcommand for each puzzle.
func forEachPuzzle(parent *cobra.Command, newCommand func(*judge.Puzzle) *cobra.Command) *cobra.Command {
	parent.Args, parent.RunE = cobra.ArbitraryArgs, needSubcommand
	for _, puzzle := range []*judge.Puzzle{judge.Fold, judge.Hex} {
		cmd := newCommand(puzzle)
		cmd.Long = parent.Long
		parent.AddCommand(cmd)
	}
	return parent
}
