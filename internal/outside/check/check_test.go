package check

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/outside/runner"
	"github.com/foldhex/foldhex/internal/trial"
)

func TestMain(m *testing.M) {
	// Under the race detector a solver would else linger for a second.
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	testscript.Main(m, map[string]func(){"solver": func() { // PUZZLE MISTAKE
		text, _ := io.ReadAll(os.Stdin) // A part of the input would give a wrong answer.
		solve := map[string]func(text, mistake string){"fold": fold, "hex": walk}[os.Args[1]]
		solve(strings.TrimPrefix(string(text), "\ufeff"), os.Args[2])
	}})
}

func newCheck(t *testing.T, puzzle *judge.Puzzle, mistake string) Check {
	solver := judge.Solver{Command: runner.Command{Args: []string{"solver", puzzle.Name, mistake}}}
	return Check{Puzzle: puzzle, Solver: solver, SaveTo: t.TempDir()}
}

func run(t *testing.T, c Check, wantPass bool, wantText string) {
	t.Helper()
	var out strings.Builder
	if result, err := c.Run(
		t.Context(),
		&out,
	); err != nil || (result.Verdict == Pass) != wantPass ||
		!strings.Contains(out.String(), wantText) {
		t.Fatalf("%s, %v; want a pass to be %v, and %q in:\n%s", result.Verdict, err, wantPass, wantText, &out)
	}
}

func TestRightSolversPass(t *testing.T) {
	for _, puzzle := range []*judge.Puzzle{judge.Fold, judge.Hex} {
		c := newCheck(t, puzzle, "none")
		c.Strict = true
		run(t, c, true, "PASS")
		if saved, _ := os.ReadDir(c.SaveTo); len(saved) > 0 {
			t.Errorf("saved %v", saved)
		}
	}
}

func TestPublishedMistakes(t *testing.T) {
	for _, test := range []struct {
		puzzle              *judge.Puzzle
		mistake, tier, text string
		small               bool // it shrinks to at most three moves or dots
	}{
		{judge.Hex, chessboard, trial.Real, ", shrunk: part 1 is", true},
		{judge.Hex, chessboard, trial.Rules, "FAIL  wedge-se-s", true},
		{judge.Hex, untrimmed, trial.Rules, "right without the input's final newline", true},
		{judge.Fold, halfExtent, trial.Rules, "FAIL  short-of-edge", true},
		{judge.Fold, upsideDown, trial.Real, "the picture is upside down", true},
		{judge.Fold, sixteenBits, trial.Rules, "FAIL  wide", true},
		{judge.Hex, sixteenBits, trial.Rules, "FAIL  large", false},
	} {
		t.Run(test.puzzle.Name+"/"+test.mistake+"/"+test.tier, func(t *testing.T) {
			t.Parallel()
			c := newCheck(t, test.puzzle, test.mistake)
			c.Only = test.tier
			run(t, c, false, test.text)

			// What was saved is a corpus that this solver fails and a right one passes.
			c.Corpus, c.Only = filepath.Join(c.SaveTo, test.puzzle.Name), Corpus
			saved, err := test.puzzle.ReadCorpus(c.Corpus)
			if err != nil || len(saved) != 1 {
				t.Fatalf("saved %d inputs, %v", len(saved), err)
			}
			commas := map[*judge.Puzzle]int{judge.Hex: 2, judge.Fold: 3}[test.puzzle]
			if test.small && strings.Count(string(saved[0].Text), ",") > commas {
				t.Errorf("shrunk only to %q", saved[0].Text)
			}
			if v, err := test.puzzle.Try(t.Context(), c.Solver, saved[0]); err != nil || v.Outcome != judge.Wrong {
				t.Errorf("on the saved input: %s, %v", v.Outcome, err)
			}
			c.Solver = newCheck(t, test.puzzle, "none").Solver
			run(t, c, true, "PASS: 1 input")
		})
	}
}

func TestCopyOfAUsersInputIsPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("files have no modes there")
	}
	c := newCheck(t, judge.Hex, chessboard)
	c.Corpus, c.Only = t.TempDir(), Corpus
	for name, text := range map[string]string{"a.txt": "se,s", "a.json": `{"part1": 2, "part2": 2}`} {
		if err := os.WriteFile(filepath.Join(c.Corpus, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for range 2 { // The second run replaces files that anyone may read.
		run(t, c, false, "repeat with")
		for _, name := range []string{"corpus-a.txt", "corpus-a.json"} {
			saved := filepath.Join(c.SaveTo, "hex", name)
			if info, err := os.Stat(saved); err != nil || info.Mode() != 0o600 {
				t.Fatalf("%s: %v, %v", name, info, err)
			}
			if err := os.Chmod(saved, 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// The hex distance is the largest of six terms. A solver that forgets any one is wrong on a real case.
func TestRealCasesEndInEveryWedge(t *testing.T) {
	decides := map[int]bool{}
	for _, c := range RealCases(judge.Hex) {
		var q, r int
		for move := range strings.SplitSeq(strings.TrimSpace(string(c.Text)), ",") {
			step := map[string][2]int{
				"n": {0, -1}, "ne": {1, -1}, "se": {1, 0}, "s": {0, 1}, "sw": {-1, 1}, "nw": {-1, 0},
			}[move]
			q, r = q+step[0], r+step[1]
		}
		if terms := []int{q, r, q + r, -q, -r, -q - r}; q*r*(q+r) != 0 {
			decides[slices.Index(terms, slices.Max(terms))] = true
		}
	}
	if len(decides) != 6 {
		t.Errorf("only these terms decide an answer: %v", decides)
	}
}

func TestAwkwardTierWarnsUnlessStrict(t *testing.T) {
	c := newCheck(t, judge.Hex, noCRLF)
	c.Only = trial.Awkward
	run(t, c, true, "warn  crlf")
	c.Strict = true
	run(t, c, false, "FAIL  crlf")
}

func TestSaveIsNotBlamedForAnotherFault(t *testing.T) {
	c := newCheck(t, judge.Fold, upsideDown)
	c.Only = trial.Awkward
	run(t, c, true, "Windows line ends: fails, but so does the same input saved plainly")
}
