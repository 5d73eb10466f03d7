package race

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/internal/analysis/benchtext"
	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/outside/readout"
	"github.com/foldhex/foldhex/internal/outside/runner"
)

// Serve is the solver's side of the self-timed protocol, for a built-in
// implementation. Each line of r is the path of an input. For each, the solver
// reads the file, times parsing and solving it, and writes a line
//
//	NANOSECONDS PART1 PART2
//
// in which an origami's part 2 is its letters, or its rows joined by slashes.
// Warming up, rotating and repeating are all done by the choice of paths.
// If the implementation refuses an input for its size, the last line is "too-large".
func Serve(p *judge.Puzzle, impl string, r io.Reader, w io.Writer) error {
	out := bufio.NewWriter(w)
	paths := bufio.NewScanner(r)
	for paths.Scan() {
		text, err := os.ReadFile(paths.Text())
		if err != nil {
			return err
		}
		start := time.Now()
		result, err := p.Solve(impl, text)
		elapsed := time.Since(start)
		if errors.Is(err, foldhex.ErrTooLarge) {
			fmt.Fprintln(w, benchtext.TooLarge)
		}
		if err != nil {
			return err
		}
		answer := result()
		fmt.Fprintln(out, elapsed.Nanoseconds(), answer.Part1, cmp.Or(answer.Part2, strings.Join(answer.Picture, "/")))
	}
	return cmp.Or(paths.Err(), out.Flush())
}

// refuses asks a built-in implementation that has failed whether the input is too
// large for it, which its exit status does not tell from any other error.
func refuses(ctx context.Context, serve runner.Command, input judge.Case) bool {
	run, err := runOnPaths(ctx, serve, []judge.Case{input}, 1)
	return err == nil && string(run.Stdout) == string(benchtext.TooLarge)+"\n"
}

// After the warm-up round, a self-timed run makes enough passes over the inputs
// to time this much work, within a limit on the calls.
const (
	sampleTime  = 10 * time.Millisecond
	sampleCalls = 256
)

// askForTimes takes one self-timed sample. The solver's first half of the calls
// is checked but not timed: a new process has cold caches, and perhaps no
// compiled code yet.
func (r Race) askForTimes(ctx context.Context, b *benchmark, round int) (sample, judge.Verdict, error) {
	inputs := b.workload.inputs
	run, err := runOnPaths(ctx, b.Command, inputs, 2*b.passes)
	if verdict, failed := b.Failure(run); failed || err != nil {
		return sample{}, verdict, err
	}
	s, verdict := readTimes(r.Puzzle, b.Part, string(run.Stdout), inputs, b.passes)
	verdict.Run = run
	if round == 0 {
		b.passes = max(1, min(int(sampleTime/max(s.elapsed, 1)), sampleCalls/len(inputs)))
	}
	return s, verdict, nil
}

// runOnPaths writes fresh copies of the inputs, and sends the solver their paths so many times.
func runOnPaths(ctx context.Context, c runner.Command, inputs []judge.Case, times int) (runner.Result, error) {
	dir, err := os.MkdirTemp("", "foldhex-race-")
	if err != nil {
		return runner.Result{}, err
	}
	defer os.RemoveAll(dir)
	var paths strings.Builder
	for i, input := range inputs {
		path := filepath.Join(dir, strconv.Itoa(i)+".txt")
		if err := os.WriteFile(path, input.Text, 0o600); err != nil {
			return runner.Result{}, err
		}
		fmt.Fprintln(&paths, path)
	}
	return c.Run(ctx, []byte(strings.Repeat(paths.String(), times)))
}

// readTimes checks every line of a self-timed run, and sums the second half.
func readTimes(p *judge.Puzzle, asked readout.Part, output string, inputs []judge.Case, passes int) (sample, judge.Verdict) {
	unreadable := func(format string, args ...any) (sample, judge.Verdict) {
		return sample{}, judge.Verdict{Outcome: judge.Unreadable, Why: fmt.Sprintf(format, args...)}
	}
	s := sample{calls: passes * len(inputs)}
	lines := strings.FieldsFunc(output, func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) != 2*s.calls {
		return unreadable("expected a line for each of %d paths, found %d", 2*s.calls, len(lines))
	}
	for i, line := range lines {
		input := inputs[i%len(inputs)]
		nanoseconds, answers, _ := strings.Cut(line, " ")
		elapsed, err := time.ParseDuration(nanoseconds + "ns")
		if err != nil || elapsed < 0 {
			return unreadable("line %d does not start with a count of nanoseconds", i+1)
		}
		if verdict := p.Compare(asOutput(answers, asked), asked, input.Want); verdict.Outcome != judge.Right {
			verdict.Why = fmt.Sprintf("line %d: %s", i+1, verdict.Why)
			return sample{}, verdict
		}
		if i >= s.calls {
			s.elapsed, s.bytes = s.elapsed+elapsed, s.bytes+len(input.Text)
		}
	}
	if s.elapsed <= 0 {
		return unreadable("every time is zero; use a finer clock or larger inputs")
	}
	return s, judge.Verdict{Outcome: judge.Right}
}

// asOutput lays a line's answers out as an ordinary solver prints them.
func asOutput(answers string, asked readout.Part) []byte {
	part1, part2, found := strings.Cut(answers, " ")
	if asked == readout.Part2 && (!found || strings.Trim(part1, "0123456789") != "" || part1 == "") {
		part2 = answers // part 1 may be left out
	}
	return []byte("part 1: " + part1 + "\npart 2:\n" + strings.ReplaceAll(part2, "/", "\n"))
}
