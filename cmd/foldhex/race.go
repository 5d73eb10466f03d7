package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/atomicfile"
	"github.com/foldhex/foldhex/internal/outside/check"
	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/outside/race"
	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/results"
)

func newRaceCommand() *cobra.Command {
	return forEachPuzzle(&cobra.Command{
		Use:   "race",
		Short: "Time your own solvers against the built-in ones",
		Long: `Race times the built-in implementations and your solvers, on your files or on generated
inputs. It first tries your solvers on check's real-sized inputs. It then warms up, runs rounds
in rotating order, and checks every answer. A solver that is wrong anywhere is ranked nowhere.
A wrong answer or a crash makes the exit status 1. Ctrl-C keeps the finished rounds.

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
	impls   []string
	sizes   []string
	sheets  inputs.FoldRecipe // the controls of generated origami
	shapes  []string
	seed    uint64
	rounds  int
	output  string
	ranking rankingFlags
	serve   string
}

func newRacePuzzleCommand(puzzle *judge.Puzzle) *cobra.Command {
	o := raceOptions{puzzle: puzzle}
	cmd := &cobra.Command{
		Use:   puzzle.Name + " [FILE...]",
		Short: "Race solvers of the " + puzzle.Name + " puzzle",
		Example: fmt.Sprintf(`  foldhex race %[1]s
  foldhex race %[1]s input.txt --solver 'py=python3 solve.py' --solver 'rust=./solve {}'
  foldhex race %[1]s --%[2]s 1e4,1e6 --impl auto --self-timed mine=./timed -o race.txt
  foldhex race %[1]s --roster club.toml --plot race.svg`, puzzle.Name, puzzle.Unit),
		RunE: o.run,
	}
	o.outside.register(cmd)
	cmd.Flags().StringSliceVar(&o.shapes, "shape", puzzle.Shapes[:1],
		"`shapes` of the generated inputs, with commas between: "+strings.Join(puzzle.Shapes, ", "))
	completeWith(cmd, "shape", puzzle.Shapes)
	if puzzle == judge.Fold {
		addFoldControlFlags(cmd, &o.sheets)
	}
	addFormatFlag(cmd, &o.ranking.format)
	flags := cmd.Flags()
	flags.StringArrayVar(&o.outside.selfTimed, "self-timed", nil, "let `NAME=COMMAND` time itself; may be repeated")
	flags.StringSliceVar(&o.impls, "impl", puzzle.Impls, "`names` of the built-in implementations to include")
	flags.StringSliceVar(&o.sizes, puzzle.Unit, puzzle.Sizes, "sizes of the inputs, as `counts` with commas between")
	flags.Uint64Var(&o.seed, "seed", 1, "seed of the first generated input of each size")
	flags.IntVar(&o.rounds, "rounds", 10, "timed rounds; an interval needs 6")
	flags.StringVarP(&o.output, "output", "o", "", "also write Go benchmark text to this `file`")
	flags.StringVar(&o.ranking.plot, "plot", "", "draw curves against size, or ranked bars, into `OUT.svg`")
	// This is how a race starts a built-in implementation as a self-timed solver.
	flags.StringVar(&o.serve, "serve", "", "")
	flags.Lookup("serve").Hidden = true
	return cmd
}

func (o *raceOptions) run(cmd *cobra.Command, files []string) error {
	if o.serve != "" {
		return o.puzzle.Serve(foldhex.Solver{Impl: o.serve}, cmd.InOrStdin(), cmd.OutOrStdout())
	}
	r, err := o.prepare(cmd, files)
	if err != nil {
		return err
	}
	bar := newProgress(cmd.ErrOrStderr(), "racing", "runs")
	r.Progress = bar.set
	raced, stopped := r.Run(cmd.Context())
	bar.finish()

	raced.WriteNotes(cmd.ErrOrStderr())
	if stopped != nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "foldhex: stopped after %d of %d rounds\n", raced.Rounds, o.rounds)
	}
	if raced.Rounds > 0 {
		err = o.publish(cmd, raced)
	}
	return cmp.Or(err, stopped, failUnless(!raced.Faulty()))
}

func (o *raceOptions) prepare(cmd *cobra.Command, files []string) (r race.Race, err error) {
	generatorFlags := []string{o.puzzle.Unit, "shape", "seed", "merge", "repeat", "order"}
	switch given := slices.IndexFunc(generatorFlags, cmd.Flags().Changed); {
	case o.rounds < 1:
		return r, usageErrorf("--rounds must be at least 1")
	case cmd.ArgsLenAtDash() >= 0:
		return r, usageErrorf("give a solver as --solver 'NAME=COMMAND', not after --")
	case len(files) > 0 && given >= 0:
		return r, usageErrorf("--%s is for generated inputs, not for files", generatorFlags[given])
	}
	if err := o.ranking.check(); err != nil {
		return r, err
	}
	solvers, err := o.outside.solvers(cmd, o.puzzle, nil)
	if err != nil {
		return r, err
	}
	r = race.Race{Puzzle: o.puzzle, Checks: check.RealCases(o.puzzle), Rounds: o.rounds}
	if r.Solvers, err = race.WithBuiltIns(o.puzzle, solvers, o.impls, o.outside.limits.Run); err != nil {
		return r, usageError{err}
	}
	reads := append(r.Reads(files), o.outside.roster)
	if err := atomicfile.Check([]string{o.output, o.ranking.plot}, reads); err != nil {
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
	if len(o.sizes) == 0 || len(o.shapes) == 0 {
		return nil, usageErrorf("--%s and --shape must each name at least one", o.puzzle.Unit)
	}
	sizes := make([]int64, len(o.sizes))
	for i, text := range o.sizes {
		var err error
		if sizes[i], err = parseCount(text); err != nil {
			return nil, usageErrorf("--%s %q: %w", o.puzzle.Unit, text, err)
		}
		if sizes[i] < 1 || float64(sizes[i])*(1+o.sheets.Repeat) > race.MaxSize {
			return nil, usageErrorf("--%s %q: inputs are held in memory, so give 1 to %d, counting any --repeat",
				o.puzzle.Unit, text, race.MaxSize)
		}
	}
	var generators []judge.Generator
	for _, shape := range lists.Unique(o.shapes) {
		switch o.sheets.Shape = shape; {
		case !slices.Contains(o.puzzle.Shapes, shape):
			return nil, usageErrorf("--shape %q: choose from %s", shape, strings.Join(o.puzzle.Shapes, ", "))
		case o.puzzle == judge.Hex:
			generators = append(generators, judge.Walks(inputs.HexRecipe{Shape: shape}))
		default:
			generators = append(generators, judge.Sheets(o.sheets))
		}
	}
	workloads, err := race.Generated(ctx, generators, sizes, o.seed)
	if err != nil && ctx.Err() == nil { // A generator fails only for a recipe that cannot be followed.
		err = usageError{err}
	}
	return workloads, err
}

// publish saves the benchmark text if asked, and prints and plots the report on it.
func (o *raceOptions) publish(cmd *cobra.Command, raced *race.Results) error {
	text := raced.Text()
	if o.output != "" {
		if err := atomicfile.WriteBytes(o.output, text); err != nil {
			return err
		}
	}
	file, err := results.Read(bytes.NewReader(text), cmp.Or(o.output, "race"))
	if err != nil {
		return err
	}
	ranking, err := compare.Rank(o.ranking.options, file)
	if err != nil {
		return err
	}
	return o.ranking.print(cmd, ranking)
}
