package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/analysis/report"
	"github.com/foldhex/foldhex/internal/analysis/table"
	"github.com/foldhex/foldhex/internal/atomicfile"
	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/outside/race"
	"github.com/foldhex/foldhex/internal/outside/runner"
)

func newRaceCommand() *cobra.Command {
	return forEachPuzzle(&cobra.Command{
		Use:   "race",
		Short: "Time your own solvers against the built-in ones",
		Long: `Race times the built-in implementations and your solvers, on your files or on generated
inputs. It warms up, interleaves rounds in rotating order, and checks every answer. A wrong
or crashed solver is not ranked, and makes the exit status 1. Ctrl-C keeps the finished rounds.

A --solver is timed as a whole process, against the built-ins as whole processes.
` + outsideHelp + `

A --self-timed solver is ranked apart. Each line of its standard input is the path of an
input; it reads the file, times solving it, and prints "NANOSECONDS PART1 PART2" on one line.`,
		Example: `  foldhex race fold
  foldhex race hex --solver 'mine=python3 day11.py' -o race.txt`,
	}, newRacePuzzleCommand)
}

// raceOptions are the flags of one race.
type raceOptions struct {
	puzzle  *judge.Puzzle
	outside outsideFlags
	solvers map[race.Clock]*[]string
	impls   []string
	sizes   []string
	shape   string
	seed    uint64
	rounds  int
	output  string
	format  table.Format
	serve   string
}

func newRacePuzzleCommand(puzzle *judge.Puzzle) *cobra.Command {
	o := raceOptions{puzzle: puzzle, shape: puzzle.Shapes[0], format: table.Text}
	cmd := &cobra.Command{
		Use:   puzzle.Name + " [FILE...]",
		Short: "Race solvers of the " + puzzle.Name + " puzzle",
		Example: fmt.Sprintf(`  foldhex race %[1]s
  foldhex race %[1]s input.txt --solver 'py=python3 solve.py' --solver 'rust=./solve {}'
  foldhex race %[1]s --%[2]s 1e4,1e6 --impl auto --self-timed mine=./timed -o race.txt`, puzzle.Name, puzzle.Unit),
		RunE: o.run,
	}
	for _, size := range puzzle.Sizes {
		o.sizes = append(o.sizes, fmt.Sprint(size))
	}
	o.outside.register(cmd)
	addChoiceFlag(cmd, &o.shape, "shape", puzzle.Shapes, "shape of the generated inputs")
	flags := cmd.Flags()
	o.solvers = map[race.Clock]*[]string{
		race.Process:   flags.StringArray("solver", nil, "time `NAME=COMMAND` as a whole process; may be repeated"),
		race.SelfTimed: flags.StringArray("self-timed", nil, "let `NAME=COMMAND` time itself; may be repeated"),
	}
	flags.StringSliceVar(&o.impls, "impl", puzzle.Impls, "`names` of the built-in implementations to include")
	flags.StringSliceVar(&o.sizes, puzzle.Unit, o.sizes, "sizes of the generated inputs, as `counts` with commas between")
	flags.Uint64Var(&o.seed, "seed", 1, "seed of the first generated input of each size")
	flags.IntVar(&o.rounds, "rounds", 10, "timed rounds; an interval needs 6")
	flags.StringVarP(&o.output, "output", "o", "", "also write Go benchmark text to this `file`")
	flags.Var(&o.format, "format", "format of the table: text, markdown, csv, json")
	// This is how a race starts a built-in implementation as a self-timed solver.
	flags.StringVar(&o.serve, "serve", "", "")
	flags.Lookup("serve").Hidden = true
	return cmd
}

func (o *raceOptions) run(cmd *cobra.Command, files []string) error {
	if o.serve != "" {
		return race.Serve(o.puzzle, o.serve, cmd.InOrStdin(), cmd.OutOrStdout())
	}
	r, err := o.prepare(cmd, files)
	if err != nil {
		return err
	}
	if err := atomicfile.Check([]string{o.output}, files); err != nil {
		return err
	}
	bar := newProgress(cmd.ErrOrStderr(), "racing", "runs")
	r.Progress = bar.set
	results, stopped := r.Run(cmd.Context())
	bar.finish()

	results.WriteNotes(cmd.ErrOrStderr())
	if stopped != nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "foldhex: stopped after %d of %d rounds\n", results.Rounds, o.rounds)
	}
	if results.Rounds > 0 {
		err = o.publish(cmd, results)
	}
	if err = cmp.Or(err, stopped); err == nil && results.Faulty() {
		return errVerdict
	}
	return err
}

func (o *raceOptions) prepare(cmd *cobra.Command, files []string) (r race.Race, err error) {
	r = race.Race{Puzzle: o.puzzle, Rounds: o.rounds}
	switch changed := cmd.Flags().Changed; {
	case o.rounds < 1:
		return r, usageErrorf("--rounds must be at least 1")
	case cmd.ArgsLenAtDash() >= 0:
		return r, usageErrorf("give a solver as --solver 'NAME=COMMAND', not after --")
	case len(files) > 0 && (changed(o.puzzle.Unit) || changed("shape") || changed("seed")):
		return r, usageErrorf("--%s, --shape and --seed are for generated inputs, not for files", o.puzzle.Unit)
	}
	for clock, specs := range o.solvers {
		for _, spec := range *specs {
			c, err := o.parseSolver(spec, clock)
			if err != nil {
				return r, err
			}
			r.Contestants = append(r.Contestants, c)
		}
	}
	if r.Contestants, err = race.WithBuiltIns(o.puzzle, r.Contestants, o.impls, o.outside.timeout); err != nil {
		return r, usageError{err}
	}
	if len(files) > 0 {
		r.Workloads, err = race.Files(o.puzzle, files)
	} else {
		r.Workloads, err = o.generate(cmd.Context())
	}
	return r, err
}

func (o *raceOptions) generate(ctx context.Context) (map[race.Clock][]race.Workload, error) {
	if len(o.sizes) == 0 {
		return nil, usageErrorf("--%s names no size", o.puzzle.Unit)
	}
	sizes := make([]int64, len(o.sizes))
	for i, text := range o.sizes {
		var err error
		if sizes[i], err = parseCount(text); err != nil {
			return nil, usageErrorf("--%s %q: %w", o.puzzle.Unit, text, err)
		}
		if sizes[i] < 1 || sizes[i] > race.MaxSize {
			return nil, usageErrorf("--%s %q: a race holds its inputs in memory, and takes from 1 to %d", o.puzzle.Unit, text, race.MaxSize)
		}
	}
	if o.puzzle == judge.Fold {
		return race.Generated(ctx, judge.Sheets(inputs.FoldRecipe{Shape: o.shape}), sizes, o.seed)
	}
	return race.Generated(ctx, judge.Walks(inputs.HexRecipe{Shape: o.shape}), sizes, o.seed)
}

// parseSolver reads NAME=COMMAND.
func (o *raceOptions) parseSolver(spec string, clock race.Clock) (c race.Contestant, err error) {
	name, command, found := strings.Cut(spec, "=")
	if !found || !race.ValidName(name) {
		return c, usageErrorf("solver %q: expected NAME=COMMAND, with a name of letters, digits and . _ + -", spec)
	}
	args, err := runner.Split(command)
	if err == nil {
		c.Solver, err = o.outside.solver(args)
	}
	if err != nil {
		return c, usageErrorf("solver %s: %w", name, err)
	}
	if c.Name, c.Clock = name, clock; clock == race.SelfTimed { // its input is the list of paths
		c.InputName = ""
	}
	return c, nil
}

// publish saves the benchmark text if asked, and prints the report on it.
func (o *raceOptions) publish(cmd *cobra.Command, results *race.Results) error {
	var text bytes.Buffer
	if err := results.WriteText(&text); err != nil {
		return err
	}
	if o.output != "" {
		if err := atomicfile.WriteBytes(o.output, text.Bytes()); err != nil {
			return err
		}
	}
	ranking, err := report.Read(&text, cmp.Or(o.output, "race"))
	if err != nil {
		return err
	}
	printBenchmarkNotes(cmd, ranking.Notes)
	return ranking.Write(cmd.OutOrStdout(), o.format)
}
