package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex/internal/analysis/report"
	"github.com/foldhex/foldhex/internal/analysis/table"
	"github.com/foldhex/foldhex/internal/atomicfile"
	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/outside/race"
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
	puzzle *judge.Puzzle
	field  fieldFlags
	sizes  []string
	shape  string
	seed   uint64
	rounds int
	output string
	format table.Format
	serve  string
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
	for _, size := range race.DefaultSizes(puzzle) {
		o.sizes = append(o.sizes, fmt.Sprint(size))
	}
	o.field.register(cmd, puzzle)
	addChoiceFlag(cmd, &o.shape, "shape", puzzle.Shapes, "shape of the generated inputs")
	flags := cmd.Flags()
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
	var saved *atomicfile.File
	if o.output != "" { // a bad path should fail before the race, not after it
		if saved, err = atomicfile.Create(o.output); err != nil {
			return err
		}
		defer saved.Discard()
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
		err = o.publish(results, saved, cmd.OutOrStdout(), cmd.ErrOrStderr())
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
	if r.Contestants, err = o.field.contestants(o.puzzle); err != nil {
		return r, err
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
	return race.Generated(ctx, o.puzzle, o.shape, sizes, o.seed)
}

// publish saves the benchmark text if asked, and prints the report on it.
func (o *raceOptions) publish(results *race.Results, saved *atomicfile.File, stdout, stderr io.Writer) error {
	var text bytes.Buffer
	if err := results.WriteText(&text); err != nil {
		return err
	}
	if saved != nil {
		if _, err := saved.Write(text.Bytes()); err != nil {
			return err
		}
		if err := saved.Commit(); err != nil {
			return err
		}
	}
	ranking, err := report.Read(&text, cmp.Or(o.output, "race"))
	if err != nil {
		return err
	}
	for _, note := range ranking.Notes {
		fmt.Fprintln(stderr, "foldhex:", note)
	}
	return ranking.Write(stdout, o.format)
}
