package bench_test

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/bench"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/paper"
)

// onlyClean makes a right solver one that knows no other spelling, and that appends to its input.
func onlyClean[A any](clean string, solve func([]byte) (A, error)) func([]byte) (A, error) {
	isClean := regexp.MustCompile(clean).Match
	return func(text []byte) (A, error) {
		if !isClean(text) {
			panic("unexpected text")
		}
		return solve(append(text, '\n'))
	}
}

func TestAnswersNeedOnlyCleanText(t *testing.T) {
	t.Parallel()
	if err := bench.TestFoldAnswers(onlyClean(`^(\d+,\d+\n)+\n(fold along [xy]=\d+\n)+$`, foldhex.Fold)); err != nil {
		t.Error(err)
	}
	if err := bench.TestHexAnswers(onlyClean(`^[ns][ew]?(,[ns][ew]?)*\n$`, foldhex.Hex)); err != nil {
		t.Error(err)
	}
}

func TestFailuresCanBeRead(t *testing.T) {
	const oneDot = `input: "\d+,\d+\\n\\nfold along y=6\\n"\n`
	fold := func(change func(*paper.Answer)) func() error {
		return func() error { return bench.TestFoldAnswers(misanswering(change)) }
	}
	for name, test := range map[string]struct {
		run  func() error
		want string
	}{
		"one field": {fold(func(a *paper.Answer) { a.Part1++ }), oneDot + `Part1: got 2, want 1\nIt also fails`},
		"a row": {
			fold(func(a *paper.Answer) { slices.Reverse(a.Picture) }),
			oneDot + `Picture: row 0: got "\.*#", .*\nIt`,
		},
		"only the parts": {
			fold(func(a *paper.Answer) { *a = paper.Answer{Part1: a.Part1, Part2: a.Part2} }),
			oneDot + `Dots: got 0, want 1\nPicture: got a height of 0, want \d\n.*paper.NewAnswer`,
		},
		"a panic": {
			fold(func(a *paper.Answer) { a.Picture[1000] = "" }),
			oneDot + `panic at conformance_report_test.go:\d+: runtime error: index out of range`,
		},
		"no steps": {func() error {
			return bench.TestHexAnswers(func(text []byte) (hex.Answer, error) {
				answer, err := foldhex.Hex(text)
				return hex.Answer{Part1: answer.Part1, Part2: answer.Part2}, err
			})
		}, `input: "[nsew]+\\n"\nSteps: got 0, want 1\n.*number of moves`},
		"an error that quotes a long input": {func() error {
			return bench.TestFoldAnswers(func(text []byte) (paper.Answer, error) {
				if strings.Count(string(text), "fold") > 80 {
					return paper.Answer{}, errors.New(string(text))
				}
				return foldhex.Fold(text)
			})
		}, `(?s)shrunk from many-folds.*bytes in all\nwant an answer, got the error: \d+,\d+\\n`},
		"a parser that the whole suite refuses": {func() error {
			return bench.TestHex(func(text []byte) (hex.Answer, error) {
				answer, _ := foldhex.Hex(text)
				return answer, nil
			})
		}, `input: ""\ngot an answer, want an error with "no moves"\n.*TestHexAnswers`},
		"nothing right in the whole suite": {func() error {
			nothing := func([]byte) (paper.Answer, error) { return paper.Answer{}, nil }
			return foldSubject.Check(foldSubject.groups(), nothing)
		}, `fails on 16 of 16 kinds`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			err := test.run()
			if err == nil || !regexp.MustCompile(test.want).MatchString(err.Error()) {
				t.Fatalf("got\n%v\nwant %s", err, test.want)
			}
			lines := strings.Split(err.Error(), "\n")
			if len(lines) > 20 || slices.ContainsFunc(lines, func(line string) bool { return len(line) > 110 }) {
				t.Errorf("too long:\n%v", err)
			}
		})
	}
}
