package judge

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/internal/outside/readout"
	"github.com/foldhex/foldhex/internal/outside/runner"
)

// TrySelfTimed runs a self-timed solver once, and sends it all the cases repeats times.
// Each line of its standard input is the path of a fresh copy of an input. For
// each it reads the file, times parsing and solving it, and writes a line
//
//	NANOSECONDS PART1 PART2
//
// in which an origami's part 2 is its letters, or its rows joined by slashes.
// If every line is right, the verdict holds their times.
func (p *Puzzle) TrySelfTimed(ctx context.Context, s Solver, cases []Case, repeats int) (Verdict, error) {
	dir, err := runner.MakeScratch()
	if err != nil {
		return Verdict{}, err
	}
	defer dir.Close()
	return s.eachProgram(func(s Solver) (Verdict, error) {
		var paths strings.Builder
		for i, c := range cases {
			path := filepath.Join(string(dir), strconv.Itoa(i)+".txt")
			if err := os.WriteFile(path, c.Text, 0o600); err != nil {
				return Verdict{}, err
			}
			fmt.Fprintln(&paths, path)
		}
		compare := func(output []byte) Verdict { return p.readTimes(s, string(output), cases, repeats) }
		return s.run(ctx, []byte(strings.Repeat(paths.String(), repeats)), cases[0].Want.Refusal, compare)
	})
}

func (p *Puzzle) readTimes(s Solver, output string, cases []Case, repeats int) (v Verdict) {
	lines := strings.FieldsFunc(output, func(r rune) bool { return r == '\n' || r == '\r' })
	if paths := repeats * len(cases); len(lines) != paths {
		return unreadable("expected a line for each of %d paths, found %d", paths, len(lines))
	}
	times := make([]time.Duration, len(lines))
	for i, line := range lines {
		nanoseconds, answers, _ := strings.Cut(line, " ")
		var err error
		if times[i], err = time.ParseDuration(nanoseconds + "ns"); err != nil || times[i] < 0 {
			return unreadable("line %d does not start with a count of nanoseconds", i+1)
		}
		if v = p.Compare(asOutput(answers, s.Part), s, cases[i%len(cases)].Want); v.Outcome != Right {
			v.Why, v.Ambiguous = fmt.Sprintf("line %d: %s", i+1, v.Why), false // no --extract applies
			return v
		}
	}
	v.Times = times
	return v
}

func unreadable(format string, args ...any) Verdict {
	return Verdict{Outcome: Unreadable, Why: fmt.Sprintf(format, args...)}
}

// asOutput lays a line's answers out as an ordinary solver prints them.
func asOutput(answers string, asked readout.Part) []byte {
	part1, part2, found := strings.Cut(answers, " ")
	if asked == readout.Part2 && (!found || strings.Trim(part1, "0123456789") != "" || part1 == "") {
		part2 = answers // part 1 may be left out
	}
	return []byte("part 1: " + part1 + "\npart 2:\n" + strings.ReplaceAll(part2, "/", "\n"))
}

// Serve is the solver's side of [Puzzle.TrySelfTimed], for a built-in implementation.
func (p *Puzzle) Serve(solver foldhex.Solver, r io.Reader, w io.Writer) error {
	out, paths := bufio.NewWriter(w), bufio.NewScanner(r)
	for paths.Scan() {
		text, readErr := os.ReadFile(paths.Text())
		start := time.Now()
		answer, err := p.solve(solver, text)
		elapsed := time.Since(start)
		if err := cmp.Or(readErr, err); err != nil {
			return err
		}
		got := wantOf(answer, "")
		fmt.Fprintln(out, elapsed.Nanoseconds(), got.Part1, cmp.Or(got.Part2, strings.Join(got.Picture, "/")))
	}
	return cmp.Or(paths.Err(), out.Flush())
}
