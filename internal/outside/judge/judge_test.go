package judge

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/foldhex/foldhex/internal/outside/readout"
	"github.com/foldhex/foldhex/paper"
)

func TestCompare(t *testing.T) {
	const letter = "#\n#\n#\n#\n#\n####\n"
	legible := wantOf(paper.Answer{Part1: 9, Part2: "L"}, "") // with no picture, as typed by hand
	illegible := wantOf(paper.Answer{Part1: 9, Part2: "L?", Picture: []string{"#.#"}}, "")
	for _, test := range []struct {
		output string
		want   Want
		why    string
	}{
		{"9\nL", legible, ""},
		{"9\n" + letter, legible, ""},
		{"8\nE", legible, "part 1 is 8, expected 9; part 2 is E, expected L"},
		{"9\nPart 2: E\n" + letter, legible, "part 2 is E, expected L"},
		{"9\nPart 2: L\n" + letter + "#\n", legible, "the picture differs"},
		{"9\n####\n#\n#\n#\n#\n#\n", legible, "the picture is upside down"},
		{"9\n######\n.....#\n.....#\n.....#\n", legible, "the picture differs"},
		{"9\nLE", illegible, ""},
		{"9\n#..#", illegible, "the picture differs"},
		{"9", wantOf(paper.Answer{Part1: 9}, ""), ""},
	} {
		got := Fold.Compare([]byte(test.output), Solver{}, test.want)
		if got.Why != test.why || (got.Outcome == Right) != (test.why == "") {
			t.Errorf("%q: got %s, %q; want %q", test.output, got.Outcome, got.Why, test.why)
		}
	}
}

func TestWhereTheDotsSpellNothing(t *testing.T) {
	want := wantOf(paper.Answer{Part1: 9, Picture: []string{"#.#"}}, "")
	for output, outcomes := range map[string][3]Outcome{ // for Unknown, LettersOnly and Draws
		"9\n#.#":  {Right, Right, Right},
		"9\n##":   {Wrong, Wrong, Wrong},
		"9\nLEFT": {Right, Right, Wrong},
		"9\n":     {Unreadable, Right, Unreadable},
		"8\n":     {Unreadable, Wrong, Unreadable},
	} {
		for style, outcome := range outcomes {
			if got := Fold.Compare([]byte(output), Solver{Style: Style(style)}, want); got.Outcome != outcome {
				t.Errorf("%q in style %d: got %s, want %s", output, style, got.Outcome, outcome)
			}
		}
	}
}

func TestTwoProgramsAddUp(t *testing.T) {
	s := Solver{Part2Args: []string{"second"}}
	v, err := s.eachProgram(func(s Solver) (Verdict, error) {
		v := Verdict{Outcome: Right, Times: []time.Duration{10 * time.Duration(s.Part)}}
		v.Run.Elapsed, v.Run.Peak = time.Duration(s.Part), 10-int64(s.Part)
		return v, nil
	})
	if err != nil || v.Run.Elapsed != 3 || v.Times[0] != 30 || v.Run.Peak != 9 {
		t.Errorf("got %+v, %v; want the sum of the times and the larger peak", v, err)
	}
}

func TestReadTimes(t *testing.T) {
	cases := []Case{{Want: Want{Part1: "1", Part2: "2"}}, {Want: Want{Part1: "3", Part2: "4"}}}
	v := Hex.readTimes(Solver{}, "900 1 2\n900 3 4\r\n10 1 2\n20.0 3 4\n", cases, 2)
	if v.Outcome != Right || !slices.Equal(v.Times, []time.Duration{900, 900, 10, 20}) {
		t.Errorf("got %v, %s", v.Times, v.Why)
	}
	if v := Hex.readTimes(Solver{Part: readout.Part2}, "9 2\n9 4\n9 0 2\n9 0 4\n", cases, 2); v.Outcome != Right {
		t.Errorf("part 2 alone: %s", v.Why)
	}
	for output, want := range map[string]string{
		"9 1 2\n9 3 5\n9 1 2\n9 3 4\n":  "line 2: part 2 is 5, expected 4",
		"9 1 2\n9 3 4\n":                "each of 4 paths, found 2",
		"9 1 2\n9 3 4\n-9 1 2\n9 3 4\n": "line 3 does not start",
	} {
		if v := Hex.readTimes(Solver{}, output, cases, 2); !strings.Contains(v.Why, want) {
			t.Errorf("%q: got %q, want %q", output, v.Why, want)
		}
	}
}

func TestQuoteIsShortAndInert(t *testing.T) {
	got := Quote("title", strings.Repeat("\x1b[2J\r"+strings.Repeat("x", 1000)+"\n", 100))
	if strings.ContainsAny(got, "\x1b\r") || len(got) > 2000 || !strings.Contains(got, "(84 more lines)") {
		t.Errorf("got %q", got)
	}
}

func TestComparisonEndsWithTheTimeoutOrASignal(t *testing.T) {
	stuck := func([]byte) Verdict {
		<-t.Context().Done()
		return Verdict{Outcome: Right}
	}
	var s Solver
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.compareInTime(interrupted, nil, stuck); !errors.Is(err, context.Canceled) {
		t.Errorf("after a signal: got %v", err)
	}
	synctest.Test(t, func(t *testing.T) {
		s.Timeout = time.Minute
		v, err := s.compareInTime(t.Context(), nil, func([]byte) Verdict {
			time.Sleep(time.Hour)
			return Verdict{Outcome: Right}
		})
		if v.Outcome != TooLong || err != nil {
			t.Errorf("after the timeout: got %s, %v", v.Outcome, err)
		}
		time.Sleep(time.Hour) // The comparison must end before its fake clock does.
	})
}
