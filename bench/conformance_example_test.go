package bench_test

import (
	"fmt"
	"maps"
	"strings"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/bench"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/paper"
)

// An implementation of your own. This one takes each dot through all the folds
// before it looks at the next.
func ExampleTestFold() {
	solve := func(text []byte) (paper.Answer, error) {
		sheet, err := foldhex.ParseSheet(text)
		if err != nil {
			return paper.Answer{}, err
		}
		first, last := map[paper.Dot]bool{}, map[paper.Dot]bool{}
		for _, dot := range sheet.Dots {
			first[sheet.Folds[0].Apply(dot)] = true
			for _, fold := range sheet.Folds {
				dot = fold.Apply(dot)
			}
			last[dot] = true
		}
		return paper.NewAnswer(int64(len(first)), maps.Keys(last)), nil
	}
	fmt.Println(bench.TestFold(solve))
	// Output: <nil>
}

// A solver with a common mistake: it measures distance as on a chessboard.
func ExampleTestHex() {
	solve := func(text []byte) (hex.Answer, error) {
		moves, err := foldhex.ParseMoves(text)
		answer := hex.Answer{Steps: int64(len(moves))}
		var at hex.Cube
		for _, move := range moves {
			at = at.Add(move.Step())
			answer.Part1 = max(at.Q, -at.Q, at.R, -at.R) // should be at.Distance()
			answer.Part2 = max(answer.Part2, answer.Part1)
		}
		return answer, err
	}
	report := strings.Split(bench.TestHex(solve).Error(), "\n")
	fmt.Println(report[0])
	fmt.Println(strings.TrimSpace(report[1]))
	// Output:
	// cases: wedge-c.txt: got {Part1:1 Part2:1 Steps:2}, want {Part1:2 Part2:2 Steps:2}
	// input: "se,s\n"
}
