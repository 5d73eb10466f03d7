package check

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/outside/runner"
	"github.com/foldhex/foldhex/internal/testutil/testsolver"
	"github.com/foldhex/foldhex/paper"
)

func TestMain(m *testing.M) {
	testsolver.Main()
	os.Exit(m.Run())
}

func newCheck(t *testing.T, puzzle *judge.Puzzle, mistake string) Check {
	solver := judge.Solver{Command: runner.Command{Args: testsolver.Args(puzzle.Name, mistake)}}
	return Check{Puzzle: puzzle, Solver: solver, SaveTo: t.TempDir()}
}

func run(t *testing.T, c Check, wantPass bool, wantText string) {
	t.Helper()
	var out strings.Builder
	if result, err := c.Run(t.Context(), &out); err != nil || (result.Verdict == Pass) != wantPass || !strings.Contains(out.String(), wantText) {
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
		{judge.Hex, testsolver.Chessboard, Real, "shrunk to", true},
		{judge.Hex, testsolver.Chessboard, Rules, "FAIL  wedge-se-s", true},
		{judge.Hex, testsolver.Untrimmed, Rules, "right without the input's final newline", true},
		{judge.Fold, testsolver.HalfExtent, Rules, "FAIL  short-of-edge", true},
		{judge.Fold, testsolver.UpsideDown, Real, "the picture is upside down", true},
		{judge.Fold, testsolver.Int16, Rules, "FAIL  wide", true},
		{judge.Hex, testsolver.Int16, Rules, "FAIL  large", false},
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
	c := newCheck(t, judge.Hex, testsolver.Chessboard)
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
			step := map[string][2]int{"n": {0, -1}, "ne": {1, -1}, "se": {1, 0}, "s": {0, 1}, "sw": {-1, 1}, "nw": {-1, 0}}[move]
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
	c := newCheck(t, judge.Hex, testsolver.NoCRLF)
	c.Only = Awkward
	run(t, c, true, "warn  crlf")
	c.Strict = true
	run(t, c, false, "FAIL  crlf")
}

func TestSaveIsNotBlamedForAnotherFault(t *testing.T) {
	c := newCheck(t, judge.Fold, testsolver.UpsideDown)
	c.Only = Awkward
	run(t, c, true, "Windows line ends: fails, but so does the same input saved plainly")
}

// Outside the awkward tier a solver may assume distinct dots, none on a fold
// line, and no overhang. That must hold all the way down.
func TestSheetsKeepTheRules(t *testing.T) {
	for _, p := range foldPlans() {
		if p.tier == Awkward || p.name == "large" {
			continue
		}
		m := p.make()
		for more := true; more; {
			if fault := brokenRule(m.(sheet)); fault != "" {
				t.Fatalf("%s at %s: %s", p.name, m.size(), fault)
			}
			more = false
			for m = range m.smaller() {
				more = true
				break
			}
		}
	}
}

func brokenRule(s sheet) string {
	if len(s.moved(func(d paper.Dot) paper.Dot { return d }).Dots) != len(s.Dots) {
		return "a dot is repeated"
	}
	for _, f := range s.Folds {
		if slices.ContainsFunc(s.Dots, func(d paper.Dot) bool { return [2]int32{d.X, d.Y}[f.Axis] == f.Line }) {
			return "a dot is on a fold line"
		}
		if s = s.moved(f.Apply); s.Validate() != nil {
			return "a fold overhangs"
		}
	}
	return ""
}

func TestWhatTheRulesTierSpells(t *testing.T) {
	other := map[string]string{
		"fewer-letters": "LEG", "wider-picture": strings.Join(realMessages[1:], ""),
		"taller-picture": "", "no-letters": "", "empty-row": "", "margins": "",
	}
	for _, p := range foldPlans() {
		if p.tier != Rules {
			continue
		}
		want, found := other[p.name]
		if !found {
			want = realMessages[0]
		}
		if got := p.trial(judge.Fold); got.Want.Part2 != want || got.Want.Picture == nil {
			t.Errorf("%s spells %q in %d rows, want %q", p.name, got.Want.Part2, len(got.Want.Picture), want)
		}
	}
}
