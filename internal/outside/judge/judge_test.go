package judge

import (
	"regexp"
	"strings"
	"testing"

	"github.com/foldhex/foldhex/internal/outside/readout"
	"github.com/foldhex/foldhex/paper"
)

func TestCompare(t *testing.T) {
	const letter = "#\n#\n#\n#\n#\n####\n"
	legible := wantFold(paper.Answer{Part1: 9, Part2: "L"}) // with no picture, as typed by hand
	illegible := wantFold(paper.Answer{Part1: 9, Part2: "L?", Picture: []string{"#.#"}})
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
		{"9\nLE", illegible, ""},
		{"9\n#..#", illegible, "the picture differs"},
		{"9", wantFold(paper.Answer{Part1: 9}), ""},
	} {
		got := Fold.Compare([]byte(test.output), readout.Both, test.want)
		if got.Why != test.why || (got.Outcome == Right) != (test.why == "") {
			t.Errorf("%q: got %s, %q; want %q", test.output, got.Outcome, got.Why, test.why)
		}
	}
}

func TestExtract(t *testing.T) {
	for pattern, want := range map[string]string{`= (\d+)`: "7\n9", `(\d)\+(\d)`: "3\n4", `max.*`: "max = 9"} {
		s := Solver{Extract: regexp.MustCompile(pattern)}
		if got := s.extract([]byte("3+4 = 7\nmax = 9\n")); string(got) != want {
			t.Errorf("%s: got %q, want %q", pattern, got, want)
		}
	}
}

func TestQuoteIsShortAndInert(t *testing.T) {
	got := Quote("title", strings.Repeat("\x1b[2J\r"+strings.Repeat("x", 1000)+"\n", 100))
	if strings.ContainsAny(got, "\x1b\r") || len(got) > 2000 || !strings.Contains(got, "(84 more lines)") {
		t.Errorf("got %q", got)
	}
}
