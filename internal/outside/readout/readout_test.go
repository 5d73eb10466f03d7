package readout

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var hexOutputs = []string{
	"17\n42\n", "17 42", "(17, 42)\n", "[17,42]", "17.0\r\n042\r\n", "\ufeff17\n42",
	"\xff\xfe1\x007\x00\n\x004\x002\x00",
	"Part 1: 17\nPart 2: 42\n", "Part 2: 42\nPart 1: 17\n", "part1=17 part2=42", "p1 17, p2 42",
	"Part One: 17\nPart Two: 42", "Part A: 17\nPart B: 42", "Part I: 17\nPart II: 42",
	"--- Part 1 ---\n17\n\n--- Part 2 ---\n42\n", "17 (part 1)\n42 (part 2)", "1: 17\n2: 42",
	"Answer 1: 17\nAnswer 2: 42", "First star: 17\nSecond star: 42", "11a: 17\n11b: 42", "11 (p1): 17\n11 (p2): 42",
	"Advent of Code 2017, Day 11\n17\n42\nTime: 0.003", "day11_part1 17\nday11_part2 42",
	"2017 Day 11\n  Part 1: \x1b[1;32m17\x1b[0m (1.5ms)\n  Part 2: 42 (took 3 µs)\nread 8223 moves",
	"The child is 17 steps away, and was 42 steps away at most.", "Furthest: 42\nFinal: 17",
	`{"steps": 9, "part2": 42, "part1": "17"}`, `{"day": {"partOne": 17, "partTwo": 42, "part1_ms": 3}}`,
	"Test case #1: 17\n42", "Test case #1: 17 42",
	"Teil 1: 17\nTeil 2: 42", "Solution 1 17\nSolution 2 - 42",
	"{ part1: 17, part2: 42 }", "{'part_1': 17, 'part_2': 42}",
}

func TestHex(t *testing.T) {
	for _, output := range hexOutputs {
		if got, err := Hex.Read([]byte(output), Both); err != nil || got.Part1 != "17" || got.Part2 != "42" {
			t.Errorf("%q: got %+v, %v", output, got, err)
		}
	}
}

func TestOnePart(t *testing.T) {
	for _, output := range []string{"42", "Answer: 42", "Part 2: 42", "Part 1: 17\nPart 2: 42", "Result 42\n12 ms"} {
		if got, err := Hex.Read([]byte(output), Part2); err != nil || got.Part1 != "" || got.Part2 != "42" {
			t.Errorf("%q: got %+v, %v", output, got, err)
		}
	}
}

// Each of these holds a 1 and a 2, and none answers 1 and 2.
func TestStrayNumbersAnswerNothing(t *testing.T) {
	for output, want := range map[string]error{
		"Part 1:\nPart 2:\n":                   ErrMissing,
		"Part 1: none\nPart 2: none":           ErrMissing,
		"Part 1: 1\nread 2 moves":              ErrMissing,
		"Part 1: 1\nPart 2:\nread 2 moves":     ErrMissing,
		"Part 1: 1 ms\nPart 2: 2 ms":           ErrMissing,
		"Teil 1:\nTeil 2: ?":                   ErrMissing,
		"Solution 1 failed\nSolution 2 failed": ErrMissing,
		"x1 y2":                                ErrMissing,
		`{"q": 1, "r": 2}`:                     ErrMissing,
		"1 2 3":                                ErrAmbiguous,
		"1\n2 seconds":                         ErrAmbiguous,
		"Part 1: 1 or 5\nPart 2: 2":            ErrAmbiguous,
		"Part 1: 1\nPart 2: 2\nPart 1: 5":      ErrAmbiguous,
		`{"part1": [1, 5], "part2": 2}`:        ErrAmbiguous,
		"Part 1: 1\nPart 2: 2,345":             ErrAmbiguous,
		"Part 1: 5\nPart 2: 7":                 nil,
		"Part 1: -1\nPart 2: 2.5":              nil,
	} {
		got, err := Hex.Read([]byte(output), Both)
		if !errors.Is(err, want) || got.Part1 == "1" || got.Part2 == "2" {
			t.Errorf("%q: got %+v, %v; want error %v", output, got, err, want)
		}
	}
}

const drawn = "#..#.####.\n#..#....#.\n####...#..\n#..#..#...\n#..#.#....\n#..#.####.\n"

var picture = Crop(strings.Fields(drawn))

func redrawn(ink, blank string) string {
	return strings.NewReplacer("#", ink, ".", blank).Replace(drawn)
}

func eachRow(format, rows string) string {
	return regexp.MustCompile(`(?m)^.+$`).ReplaceAllString(rows, format)
}

func foldOutputs() []string {
	outputs := []string{
		"Part 1: 11\nPart 2:\n" + drawn,
		"Part 1: 11\nPart 2: " + drawn,
		"11\nPart 2:\n\n" + drawn + "\nDONE\n",
		"Part 1: 11\nPart 2: " + strings.ReplaceAll(redrawn("#", " "), "\n", "\n        "),
		"13 (p1): 11\n" + eachRow("13 (p2): $0", redrawn("#", " ")),
		"Part 1: 11\n##\n.#\nPart 2: see below\n" + drawn,
		"==========\n" + drawn + "==========\nAfter 1 fold: 11",
		"11\n" + strings.ReplaceAll(
			eachRow("[$0]", redrawn("'#', ", "' ', ")),
			", ]",
			"]",
		),
		"11\n" + eachRow(" [$0]", redrawn("1 ", "0 ")),
		"11\n█  █ ▀▀▀█\n█▀▀█  ▄▀\n█  █ █▄▄▄\n",
		`{"part1": 11, "part2": null, "dots": 26, "origin": [0, 0], "picture": ["` + strings.Join(
			strings.Fields(drawn),
			`", "`,
		) + `"]}`,
		`{"part1": 11, "part2": "` + strings.ReplaceAll(drawn, "\n", `\n`) + `"}`,
	}
	for _, cells := range [][2]string{
		{"#", "."}, {"#", " "}, {"█", " "}, {"█", "░"}, {"X", "_"}, {"*", "-"},
		{"o", " "}, {"8", " "}, {"1", "0"}, {".", " "},
		{"⬜", "⬛"}, {"🎄", "  "}, {"##", ".."}, {"██", "  "}, {"# ", ". "}, {"# ", "  "}, {"\x1b[1m#\x1b[0m", " "},
	} {
		outputs = append(outputs, "11\n"+redrawn(cells[0], cells[1]))
	}
	return outputs
}

func hasPicture(a Answer) bool { return hasThisPicture(a, picture) }

func hasThisPicture(a Answer, want Picture) bool {
	return slices.ContainsFunc(a.Pictures, func(p Picture) bool { return slices.Equal(p, want) })
}

func TestFoldPictures(t *testing.T) {
	for _, output := range foldOutputs() {
		if got, err := Fold.Read(
			[]byte(output),
			Both,
		); err != nil || got.Part1 != "11" || got.Part2 != "" ||
			!hasPicture(got) {
			t.Errorf("%s\ngot %+v, %v", output, got, err)
		}
	}
}

func TestOtherPicturesAreNotTaken(t *testing.T) {
	for _, output := range []string{redrawn(".", "#"), strings.Replace(drawn, "#", ".", 1), drawn + "#\n"} {
		if got, err := Fold.Read([]byte(output), Part2); err != nil || hasPicture(got) {
			t.Errorf("%s\ngot %+v, %v", output, got, err)
		}
	}
	if _, err := Fold.Read([]byte(drawn+"or else\n##\n#.\n"), Part2); !errors.Is(err, ErrAmbiguous) {
		t.Errorf("two pictures: got %v", err)
	}
}

func TestFoldLetters(t *testing.T) {
	for _, output := range []string{
		"11\nHZKEFJAC", "11 HZKEFJAC", "Part 1: 11\nPart 2: hzkefjac", "11\nThe code is HZKEFJAC.",
		`{"part1": 11, "part2": "HZKEFJAC"}`, "part 1: 11\npart 2: HZKEFJAC (3 ms)\n" + drawn,
	} {
		if got, err := Fold.Read([]byte(output), Both); err != nil || got.Part1 != "11" || got.Part2 != "HZKEFJAC" {
			t.Errorf("%q: got %+v, %v", output, got, err)
		}
	}
	for output, want := range map[string]error{
		"11\n": ErrMissing, "11\nHZKEFJAC\nBLURGPEZ": ErrAmbiguous, "11\n12\n" + drawn: ErrAmbiguous,
	} {
		if _, err := Fold.Read([]byte(output), Both); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", output, err, want)
		}
	}
}

// FuzzRead checks that any output gives a whole answer or one of the package's errors.
func FuzzRead(f *testing.F) {
	for _, output := range slices.Concat(hexOutputs, foldOutputs(), talkative) {
		f.Add([]byte(output), uint8(Both))
	}
	f.Fuzz(func(t *testing.T, output []byte, part uint8) {
		asked := Part(part % 3)
		for _, read := range []Reader{Hex, Fold} {
			got, err := read.Read(output, asked)
			if err != nil {
				if !errors.Is(err, ErrMissing) && !errors.Is(err, ErrAmbiguous) && !errors.Is(err, ErrTooLong) {
					t.Fatalf("unexpected error %v", err)
				}
				continue
			}
			if (got.Part1 != "") != asked.Includes(Part1) ||
				(got.Part2 != "" || got.Pictures != nil) != asked.Includes(Part2) {
				t.Fatalf("asked for part %d, got %+v", asked, got)
			}
			for _, p := range got.Pictures {
				if strings.Trim(strings.Join(p, ""), "#.") != "" || !slices.Equal(p, Crop(p)) {
					t.Fatalf("malformed picture %q", p)
				}
			}
		}
	})
}
