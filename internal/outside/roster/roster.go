// Package roster reads a list of solvers for check and race: a TOML file with one [[solver]] table for each.
package roster

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/outside/readout"
	"github.com/foldhex/foldhex/internal/outside/runner"
	"github.com/foldhex/foldhex/internal/perf/filetree"
)

// Limits are the time limits of one run and of one build. Zero is none.
type Limits struct{ Run, Build time.Duration }

// An entry is one [[solver]] table.
type entry struct {
	Name      string       `toml:"name"`
	Puzzle    string       `toml:"puzzle"`
	Dir       string       `toml:"dir"`
	Build     string       `toml:"build"`
	Run       string       `toml:"run"`
	Part1     string       `toml:"part1"`
	Part2     string       `toml:"part2"`
	Part      readout.Part `toml:"part"`
	Extract   string       `toml:"extract"`
	InputName string       `toml:"input-name"`
	Embeds    string       `toml:"embeds"`
	SelfTimed bool         `toml:"self-timed"`

	lines keyLines
}

// Read returns the solvers that a roster enters for a puzzle. It checks the
// whole file and runs nothing. Whoever runs a solver closes its Folder.
func Read(name, puzzle string, limits Limits) ([]judge.Solver, error) {
	text, readErr := os.ReadFile(name)
	base, err := filepath.Abs(filepath.Dir(name))
	if err := cmp.Or(readErr, err); err != nil {
		return nil, err
	}
	solvers, err := parse(text, base, puzzle, limits)
	if err != nil {
		return nil, fmt.Errorf("%s:%w", name, err)
	}
	return solvers, nil
}

func parse(text []byte, base, puzzle string, limits Limits) ([]judge.Solver, error) {
	entries, err := decode(text)
	if err != nil {
		return nil, err
	}
	if len(entries) == 0 {
		return nil, errorAt(1, "no solvers: expected a [[solver]] table for each")
	}
	var solvers []judge.Solver
	named := map[string]int{}
	for _, e := range entries {
		if err := e.validate(); err != nil {
			return nil, err
		}
		if first, taken := named[e.Name]; taken {
			return nil, e.errorf("name", "the name is repeated from line %d", first)
		}
		named[e.Name] = e.lines.of("name")
		s, err := e.solver(base, limits)
		if err != nil {
			return nil, err
		}
		if e.Puzzle == "" || e.Puzzle == puzzle {
			solvers = append(solvers, s)
		}
	}
	return solvers, nil
}

func (e entry) errorf(key, format string, args ...any) error {
	return errorAt(e.lines.of(key), "solver %.60q: %s", e.Name, fmt.Sprintf(format, args...))
}

// validate refuses keys that are missing, or that contradict each other.
func (e entry) validate() error {
	byPart := e.Part1 != "" || e.Part2 != ""
	switch {
	case strings.TrimSpace(e.Name) == "":
		return errorAt(e.lines.of("name"), "this solver has no name")
	case !slices.Contains([]string{"", judge.Fold.Name, judge.Hex.Name}, e.Puzzle):
		return e.errorf("puzzle", `found the puzzle %.40q, expected "fold" or "hex"`, e.Puzzle)
	case e.Run == "" && !byPart:
		return e.errorf("run", "no command: expected run, or part1 and part2")
	case e.Run != "" && byPart:
		return e.errorf("run", "part1 and part2 stand in place of run; give one or the other")
	case e.Part < readout.Both || e.Part > readout.Part2:
		return e.errorf("part", `found the part %d, expected 1, 2 or "both"`, e.Part)
	case e.Part != readout.Both && byPart:
		return e.errorf("part", "part goes with run; part1 and part2 say which part they answer")
	case e.Embeds != "" && e.InputName != "":
		return e.errorf("embeds", "embeds and input-name both say where the input goes; give one")
	case e.Embeds != "" && (!filepath.IsLocal(e.Embeds) || filepath.Clean(e.Embeds) == "."):
		return e.errorf("embeds", "embeds must name a file inside dir, since dir is what is copied")
	case e.SelfTimed && e.Embeds+e.InputName+e.Extract != "":
		return e.errorf("self-timed", "a self-timed solver has a fixed protocol, with no embeds, input-name or extract")
	}
	if err := runner.ValidateInputName(e.InputName); err != nil {
		return e.errorf("input-name", "%v", err)
	}
	return nil
}

func (e entry) solver(base string, limits Limits) (s judge.Solver, err error) {
	commands := map[string][]string{}
	for _, c := range [][2]string{{"build", e.Build}, {"run", e.Run}, {"part1", e.Part1}, {"part2", e.Part2}} {
		if key, command := c[0], c[1]; command != "" {
			if commands[key], err = runner.Split(command); err != nil {
				return s, e.errorf(key, "%s: %v", key, err)
			}
		}
	}
	s = judge.Solver{Name: e.Name, Part: e.Part, SelfTimed: e.SelfTimed}
	s.Command = runner.Command{Args: commands["run"], Timeout: limits.Run, Folder: &runner.Folder{
		Dir: filetree.Resolve(base, e.Dir), Build: runner.Command{Args: commands["build"], Timeout: limits.Build},
		Input: e.InputName + e.Embeds, Embeds: e.Embeds != "",
	}}
	switch {
	case e.Part1 != "" && e.Part2 != "":
		s.Args, s.Part2Args = commands["part1"], commands["part2"]
	case e.Part1 != "":
		s.Args, s.Part = commands["part1"], readout.Part1
	case e.Part2 != "":
		s.Args, s.Part = commands["part2"], readout.Part2
	}
	if e.Extract != "" {
		if s.Extract, err = regexp.Compile(e.Extract); err != nil {
			return s, e.errorf("extract", "extract: %v", err)
		}
	}
	return s, nil
}
