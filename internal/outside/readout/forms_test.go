package readout

import (
	"errors"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

// talkative holds ways to print two answers, <1> and <2>, among other things.
var talkative = []string{
	"Solving part 1\nOutput: <1>\nSolving part 2\nOutput: <2>",
	"Running part 1 with 8223 moves...\nThe answer is <1> steps.\ntook 1234\n\n" +
		"Running part 2\nParsed 8223 moves\n=> <2>\nPart 2 done",
	"Solving part 1...\nPart 1: <1>\nPart 1 took 12\nSolving part 2...\nPart 2: <2>\n",
	"Part 1\n------\n<1>\n\nPart 2\n------\n<2>\n0.003",
	"Part 1\n******\n\n<1>\nPart 2\n******\n<2>",
	"═══════\nPART ONE\n═══════\nTime: 3 ms\nRESULT: <1>\n═══════\nPART TWO\n═══════\nRESULT: <2>\nDONE",
	"## Part 1\nThere are <1> of them.\n## Part 2\nRead 900 lines\nFound: <2>",
	"Part 1 (example): 3\nPart 1: <1>\nPart 2 (example): 4\nPart 2: <2>",
	"Part 1: <1>\nPart 2: <2>\nSample part 1: 3\n[test] Part 2: 4",
	"Part 1 (test.txt): 3\nPart 1 (/home/test/input.txt): <1>\nPart 2 (900 lines): <2>",
	"Example:\nPart 1: 3\nPart 2: 4\n\nReal input:\nPart 1: <1>\nPart 2: <2>",
	"Part 1\n  example: 3\n  actual: <1>\nPart 2 on the example\n  4\nPart 2\n<2>",
	"Running tests\n3 tests passed\nPart 1: <1> (expected 720)\nPart 2: <2>",
	"Part 1: <1> (example: 3)\nPart 2: <2>",
	"Part 1\n######\n<1>\nPart 2\n######\n<2>",
	"Part 1 ------<1>\nPart 2 ------ <2>",
	"Part 1 of 2\n<1>\nPart 2/2\n<2>",
	"Part 1: how many are there?\nThere are <1>.\nPart 2: and at the end?\nIt is <2>",
	"2021/12/13 10:00:01 solving part 1\n2021/12/13 10:00:02 output: <1>\n" +
		"2021-12-13T10:00:03.5 solving part 2\nanswer = <2>",
	"Example 1\nPart 1: 3\nPart 2: 4\nMain\nPart 1: <1>\nPart 2: <2>",
	"Part 1 (testInput): 3\n###\n#.#\nPart 1: <1>\n<2>",
	"Test case #1: <1>\nTest case #1: <2>",
	"Test case #1\n<1>\n<2>",
	"Case #7\n<1>\n<2>",
	"Test #3 part 1: <1>\nTest #3 part 2: <2>",
	"Testing\nPart 1: <1>\nPart 2: <2>\nThat was the full input.\nBye",
	"Example: 3\n<1>\n<2>",
	"<1>\n<2>",
	"Part 1: <1>\n<2>",
	"Answer: <1>\nPart 2: <2>",
}

// Whatever stands in an answer's place is read, so a wrong one stays wrong.
func TestTalkativeSolvers(t *testing.T) {
	for _, form := range talkative {
		for _, asked := range []Part{Both, Part1, Part2} {
			check := func(read Reader, part1, part2 string, want Answer) {
				if !asked.Includes(Part1) {
					want.Part1 = ""
				}
				if !asked.Includes(Part2) {
					want.Part2, want.Pictures = "", nil
				}
				output := strings.NewReplacer("<1>", part1, "<2>", part2).Replace(form)
				got, err := read.Read([]byte(output), asked)
				got.Pictures = got.Pictures[:min(1, len(got.Pictures))] // the likeliest
				if err != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("part %d of\n%s\ngot %q, %v", asked, output, got, err)
				}
			}
			check(Hex, "17", "42", Answer{Part1: "17", Part2: "42"})
			check(Hex, "4", "3", Answer{Part1: "4", Part2: "3"})
			check(Fold, "17", "HZKEFJAC", Answer{Part1: "17", Part2: "HZKEFJAC"})
			check(Fold, "17", "\n"+drawn, Answer{Part1: "17", Pictures: []Picture{picture}})
		}
	}
}

func TestExamplesAnswerNothing(t *testing.T) {
	for _, output := range []string{
		"Part 1 (example): 17", "Part 1, sample\n17", `{"example": {"part1": 17}}`, "Part 1: failed\nchecked 17 cells",
	} {
		if got, err := Hex.Read([]byte(output), Part1); !errors.Is(err, ErrMissing) {
			t.Errorf("%q: got %q, %v", output, got, err)
		}
	}
	output := "Part 2 (example):\n###\n#.#\nPart 2:\n" + drawn + "Output: HE"
	if got, err := Fold.Read([]byte(output), Part2); err != nil || !hasPicture(got) || got.Part2 != "HE" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestEmptyLinesBetweenRows(t *testing.T) {
	gap := Picture{"#.#", "", "###"}
	for output, want := range map[string]Picture{
		strings.ReplaceAll(drawn, "\n", "\n\n"):               picture,
		strings.ReplaceAll(drawn, "\n", "\r\r\n"):             picture,
		strings.ReplaceAll(redrawn("█", " "), "\n", "\n\n\n"): picture,
		strings.Replace(drawn, "\n", "\n\n", 1):               picture,
		"*****\n" + redrawn("#", " ") + "*****\n":             picture,
		"# #\n\n\n\n###\n\n":                                  gap,
		"# #\n\n   \n\n###\n\n":                               gap,
		"# #\n\n###":                                          gap,
		"p2: # #\np2:\np2: ###":                               gap,
	} {
		got, err := Fold.Read([]byte(output), Part2)
		if err != nil || !hasThisPicture(got, want) {
			t.Errorf("%q: got %q, %v", output, got.Pictures, err)
		}
	}
	for _, output := range []string{
		strings.ReplaceAll(drawn, "\n", "\n..........\n"),
		strings.ReplaceAll(redrawn("#", " "), "\n", "\n          \n"),
	} {
		if got, _ := Fold.Read([]byte(output), Part2); hasPicture(got) {
			t.Errorf("rows without dots were dropped from\n%s", output)
		}
	}
}

func TestAmbiguityNamesTheCandidates(t *testing.T) {
	for _, test := range []struct {
		read         Reader
		output, want string
	}{
		{Hex, "Part 1: 3\nPart 2: 4\nPart 1: 17\nPart 2: 42\n", "part 1 could be any of 3, 17"},
		{Hex, "Part 1: \x1b[32m3\x1b[0m or 17\nPart 2: 4 or 42", "part 1 could be any of 3, 17"},
		{Hex, "Part 1 on 3 lines\nOutput: 17\nPart 2 on 4 lines\nOutput: 42", "part 1 could be any of 3, 17"},
		{Hex, "at 3,4\nfinal 17\nmost 42\n", "4 numbers (3, 4, 17, 42) where 2 should be"},
		{Hex, "1 2 3 4 5 6 7", "(1, 2, 3, 4, 5, 6 and 1 more)"},
		{Fold, "11\n12\n" + drawn, "2 numbers (11, 12) where 1 should be"},
		{Fold, "11\n##\n#.\nfolded:\n" + drawn, "different pictures start on lines 2 and 5"},
		{Fold, "11\nHZKEFJAC\nBLURGPEZ\n", "part 2 could be any of HZKEFJAC, BLURGPEZ"},
	} {
		_, err := test.read.Read([]byte(test.output), Both)
		if !errors.Is(err, ErrAmbiguous) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q: got %v, want %q", test.output, err, test.want)
		}
	}
}

func TestExtract(t *testing.T) {
	for pattern, want := range map[string]string{
		`= (\d+)`: "7\n9", `(\d)\+(\d)`: "3\n4", `max.*`: "max = 9",
		`(?P<part2>7)|(?P<part1>9)`: "part2:\n7\n\n\npart1:\n9",
	} {
		if got := Extract([]byte("3+4 = 7\nmax = 9\n"), regexp.MustCompile(pattern)); string(got) != want {
			t.Errorf("%s: got %q, want %q", pattern, got, want)
		}
	}
}
