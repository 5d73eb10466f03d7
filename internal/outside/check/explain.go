package check

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/corpus"
	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/outside/readout"
	"github.com/foldhex/foldhex/internal/outside/runner"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/trial"
)

func (c Check) resultLine(t input, v judge.Verdict) string {
	mark, remarks := "FAIL", []string{t.from.About, v.Why}
	if v.Outcome == judge.Right {
		mark = "ok"
	} else if c.warnsOnly(t.from.Tier) {
		mark = "warn"
	}
	remarks = slices.DeleteFunc(remarks, func(s string) bool { return s == "" })
	line := fmt.Sprintf("  %-4s  %-16s  %s", mark, render.Printable(t.Name), strings.Join(remarks, ": "))
	return strings.TrimRight(line, " ")
}

func summary(ran, failed, warned int) string {
	line := "PASS: " + render.Plural(ran, "input")
	if failed > 0 {
		line = fmt.Sprintf("FAIL: %d of %s", failed, render.Plural(ran, "input"))
	}
	if warned > 0 {
		line += ", with " + render.Plural(warned, "warning")
	}
	return line
}

const (
	inputAdvice = `The input is on standard input. If the solver takes a path, put {} in the command;
if it opens a file of a fixed name, give that with --input-name.
In a roster that is the key input-name, or embeds for a file that is compiled in.`
	outputAdvice = `Answers are read from standard output: bare, or on lines such as "Part 1: 17".
--part names the one part that a solver answers, and --extract picks answers out of other text.
A roster has keys of the same names.`
)

// miscalled returns advice for a solver that failed every real input, if the likely cause is how
// it is called or how its output is read, and otherwise "". Further tiers would then show nothing new.
func miscalled(failures []failure) (advice string) {
	first := failures[0].verdict
	answered := func(f failure) bool { return f.verdict.Outcome == judge.Wrong }
	differs := func(f failure) bool {
		return !answered(f) || f.verdict.Got.Part1 != first.Got.Part1 || f.verdict.Got.Part2 != first.Got.Part2
	}
	switch {
	case !slices.ContainsFunc(failures, differs) && first.Got.Part1+first.Got.Part2 != "":
		return "the same answer to every real input; is the solver reading its own copy?\n" + inputAdvice
	case slices.ContainsFunc(failures, answered):
		return ""
	case first.Outcome == judge.TooLong || first.Outcome == judge.Unreadable && len(first.Run.Stdout) > 0:
		return "no answer could be read for any real input.\n" + outputAdvice
	}
	return "no answer to any real input.\n" + inputAdvice
}

// explain shrinks a failure, saves it and prints it.
func (c Check) explain(ctx context.Context, w io.Writer, original failure) error {
	f, err := c.shrink(ctx, original)
	if err != nil {
		return err
	}
	repeat, err := c.store(f.input)
	if err != nil {
		return fmt.Errorf("saving the failing input (--save names the folder): %w", err)
	}
	hint, err := c.newlineHint(ctx, f)
	if err != nil {
		return err
	}
	title := render.Printable(f.Name)
	if len(f.Text) < len(original.Text) {
		title += ", shrunk"
	}
	fmt.Fprintf(w, "%s: %s\n", title, f.verdict.Why)
	fmt.Fprint(w, judge.Quote("input", string(f.Text)), judge.Quote("expected", describe(f.Want, c.Solver.Part)))
	fmt.Fprintln(w, f.verdict.Evidence()+hint+repeat)
	return nil
}

// newlineHint tells if the input's final newline causes the failure, which a quoted input cannot show.
func (c Check) newlineHint(ctx context.Context, f failure) (string, error) {
	if f.from.Tier == trial.Awkward || f.verdict.Stopped() || f.Want.Refusal {
		return "", nil
	}
	f.Text = trial.NoFinalNewline(f.Text)
	verdict, err := c.Puzzle.Try(ctx, c.Solver, f.Case)
	if err != nil || verdict.Outcome != judge.Right {
		return "", err
	}
	return "  It is right without the input's final newline, which real inputs have.\n", nil
}

func describe(want judge.Want, asked readout.Part) string {
	if want.Refusal {
		return "an exit status other than 0, and no crash"
	}
	var lines []string
	if asked.Includes(readout.Part1) {
		lines = append(lines, "part 1: "+want.Part1)
	}
	if asked.Includes(readout.Part2) {
		lines = append(append(lines, "part 2: "+want.Part2), want.Picture...)
	}
	return strings.Join(lines, "\n")
}

// store saves an input with its answer file, so that the folder is a corpus.
// It returns the lines that say how to run it again.
func (c Check) store(t input) (repeat string, err error) {
	if c.SaveTo == "" {
		return "  To keep this input, give --save a folder outside the solvers' own.\n", nil
	}
	dir := filepath.Join(c.SaveTo, c.Puzzle.Name)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	// The tier in the name keeps a shrunk input from replacing the user's original.
	path := filepath.Join(dir, t.from.Tier+"-"+strings.TrimSuffix(t.Name, filepath.Ext(t.Name))+".txt")
	private := t.from.Tier == Corpus
	repeat = "  repeat with:\n    " + render.Printable(c.repeatCommand(path)) + "\n"
	return repeat, corpus.Write(path, private, func(w io.Writer) (corpus.AnswerFile, error) {
		_, err := w.Write(t.Text)
		return t.Want.File, err
	})
}

// repeatCommand returns a shell command that runs the solver on a saved input.
func (c Check) repeatCommand(path string) string {
	again := []string{"foldhex", "check", c.Puzzle.Name, "--tier", Corpus, "--corpus", filepath.Dir(path)}
	if c.Solver.Folder != nil {
		return render.ShellWords(append(again, "--roster", c.Roster, "--only", c.Solver.Name)...)
	}
	if c.Solver.InputName != "" { // A command that copied the input to that name could overwrite the user's own.
		again = append(again, "--input-name", c.Solver.InputName)
		if c.Solver.Part != readout.Both {
			again = append(again, "--part", fmt.Sprint(c.Solver.Part))
		}
		if c.Solver.Extract != nil {
			again = append(again, "--extract", c.Solver.Extract.String())
		}
		return render.ShellWords(slices.Concat(again, []string{"--"}, c.Solver.Args)...)
	}
	withPath := strings.NewReplacer(runner.Placeholder, path)
	args := lists.Each(c.Solver.Args, withPath.Replace)
	if slices.Equal(args, c.Solver.Args) {
		return render.ShellWords(args...) + " < " + render.ShellWords(path)
	}
	return render.ShellWords(args...)
}
