package readout

import (
	"errors"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"
)

// scale divides the sizes in these tests, and the budget with them, except in a full run.
func scale() int {
	if os.Getenv("FOLDHEX_FULL") != "" {
		return 1
	}
	return 64
}

func readScaled(read Reader, output string) (Answer, error) {
	return read.search(&search{spent: budget - budget/scale()}, output)
}

func TestFloodsAreRefused(t *testing.T) {
	for _, piece := range []string{"Part 1: 2\n", "2\n", "123456789 ", "p1 ", "test 1\n", "#\nno 1\n"} {
		for _, read := range []Reader{Hex, Fold} {
			output := strings.Repeat(piece, 3*budget/scale()/2/len(piece))
			if got, err := readScaled(read, output); !errors.Is(err, ErrTooLong) {
				t.Errorf("many times %q: got %q, %v", piece, got, err)
			}
		}
	}
	// The second answer comes after the last match that Extract keeps.
	output := Extract([]byte("17 42"+strings.Repeat("x", maxLines/4)+"5"), regexp.MustCompile(`(\d+)|(x)|(y)|(z)`))
	if got, err := Hex.Read(output, Both); !errors.Is(err, ErrTooLong) {
		t.Errorf("too many matches: got %q, %v", got, err)
	}
}

func TestLongLogsAndPicturesAreRead(t *testing.T) {
	log := strings.Repeat("step 123 leads to pos 45,-67\n", budget/scale()/20)
	for _, output := range []string{
		log + "Part 1: 17\n" + log + "Part 2: 42\n" + log,
		strings.Repeat("ne,", budget/scale()) + "\n17\n42",
	} {
		if got, err := readScaled(Hex, output); err != nil || got.Part1 != "17" || got.Part2 != "42" {
			t.Errorf("%.20q: got %q, %v", output, got, err)
		}
	}
	cells := 1_000_000 / scale()
	for _, rows := range []int{1, cells} {
		output := "17\n" + strings.Repeat(strings.Repeat("█", cells/rows)+"\n", rows)
		if got, err := readScaled(Fold, output); err != nil || len(got.Pictures[0]) != rows {
			t.Errorf("a picture of %d rows: %v", rows, err)
		}
	}
}

func TestQuickTestMissesNoLabel(t *testing.T) {
	pieces := strings.Split("P|pt|Part|a|B|ii|0|1|2|One|two|11|13|day|ans|Answer|solution|result|"+
		"ſtar|puzzle|tasK|problem|first|second|half|silver|gold|is| | | |_|#|.|-|:|=|(|)|[|]|/", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		var line string
		for range 1 + random.IntN(5) {
			line += pieces[random.IntN(len(pieces))]
		}
		if !mayHaveLabel(line) && label().MatchString(line) {
			t.Fatalf("%q has a label", line)
		}
	}
}
