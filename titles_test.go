package foldhex_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/foldhex/foldhex"
)

// firstLines checks, for every implementation, that each title is skipped with a note,
// and that each damaged line gets the error that it would get after a line of data, and advice on titles.
func firstLines(
	t *testing.T, impls []string, part1 func(foldhex.Solver, []byte) (int64, error),
	first, rest string, titles, damaged []string,
) {
	t.Helper()
	for _, impl := range impls {
		for _, title := range titles {
			notes := 0
			got, err := part1(foldhex.Solver{Impl: impl, Note: func(string) { notes++ }}, []byte(title+"\n"+first+rest))
			if got != 2 || err != nil || notes != 1 {
				t.Errorf("%s under %q: got %d with %d notes, %v; want 2 with one note", impl, title, got, notes, err)
			}
		}
		for _, line := range damaged {
			_, atTop := part1(foldhex.Solver{Impl: impl}, []byte("# Title\n"+line+"\n"+first+rest))
			_, below := part1(foldhex.Solver{Impl: impl}, []byte(first+line+"\n"+rest))
			fault, ok := errors.AsType[*foldhex.SyntaxError](atTop)
			if !ok || fault.Line != 2 || below == nil ||
				!strings.HasPrefix(atTop.Error(), below.Error()+"; if this line is a title, ") {
				t.Errorf("%s on %q: got %v before the data, and %v within it", impl, line, atTop, below)
			}
		}
	}
}

func foldPart1(s foldhex.Solver, text []byte) (int64, error) {
	answer, err := s.Fold(text)
	return answer.Part1, err
}

func hexPart1(s foldhex.Solver, text []byte) (int64, error) {
	answer, err := s.Hex(text)
	return answer.Part1, err
}

func TestFirstLinesOfASheet(t *testing.T) {
	firstLines(t, foldhex.FoldImpls(), foldPart1, "1,1\n", "2,3\nfold along x=5\n",
		[]string{"Day 13, 2021", "x,y", `"x";"y"`, "x1,y1", "# 6,10", "Folding paper", "Übung 2", "折纸", "Sheet 1,,",
			"\u00a0", "Dots: 900"},
		[]string{
			"2021 Day 13", "l0,4", "Input: 6,10", "O;4", "x\t4", "l0,-4", "l0,4,", "l0,4 (first)", "f6,10", "６,10",
			"“6,10”", "?6,10",
			"\u00a06,10", "\u00a06, 10", "\u200b6 10", "\ufeff\"6\",\"10\"", "\xa06, 10", "ï»¿6,10",
		})
}

func TestFirstLinesOfAWalk(t *testing.T) {
	firstLines(t, foldhex.HexImpls(), hexPart1, "ne\n", "ne\n",
		[]string{"The child's path", "Day 11", "moves", "dir", "The North Pole", "# input", "---", "2017", "路径",
			"Grüße", "n/a"},
		[]string{
			"N is north", "nr", "x", `"NR",`, "né", "ѕе", "north", "North-East", "south west", "northeast,south",
			"ne.ne.ne", "[ne]", "'ne','s'", "ne->s", "3n",
			"\u00a0ne", "n\u200be", "\u3164ne", "\xa0ne", "nene", "sn,en", "e", "Input: ne", "nr,ne",
		})
}

func TestAFaultFarIntoAWalkGetsNoAdviceOnTitles(t *testing.T) {
	for _, impl := range foldhex.HexImpls() {
		for _, moves := range []int{400, 87_400} { // The second fault lies just within the second chunk.
			_, err := hexPart1(foldhex.Solver{Impl: impl}, []byte(strings.Repeat("ne,", moves)+"x\n"))
			if err == nil || strings.Contains(err.Error(), "title") {
				t.Errorf("%s after %d moves: got %v", impl, moves, err)
			}
		}
	}
}

func TestAnInvisibleCharacterIsNamed(t *testing.T) {
	for character, name := range map[string]string{"\u00a0": "U+00A0", "\u200b": "U+200B", "\ufe0f": "U+FE0F",
		"\x00": "U+0000"} {
		_, foldErr := foldhex.Fold([]byte(character + "6,10\nfold along x=5\n"))
		_, hexErr := foldhex.Hex([]byte("ne,s" + character + "\n"))
		for _, err := range []error{foldErr, hexErr} {
			if err == nil || !strings.Contains(err.Error(), name) {
				t.Errorf("got %v, want it to name %s", err, name)
			}
		}
	}
}

// The end of such a title is made of the letters of moves, so on its own it would be an error.
func TestNoTitleIsCutBetweenChunks(t *testing.T) {
	title := "Title" + strings.Repeat(" news", 180) + "\n"
	for _, shift := range []int{1, 300, 600} {
		text := strings.Repeat("\n", shift) + strings.Repeat(title, 600) + "ne,ne\n"
		for _, impl := range foldhex.HexImpls() {
			if got, err := hexPart1(foldhex.Solver{Impl: impl}, []byte(text)); got != 2 || err != nil {
				t.Errorf("%s, shifted by %d: got %d, %v; want 2", impl, shift, got, err)
			}
		}
	}
}
