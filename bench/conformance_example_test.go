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
func ExampleTestHexAnswers() {
	steps := map[string][2]int64{"n": {0, -1}, "ne": {1, -1}, "se": {1, 0}, "s": {0, 1}, "sw": {-1, 1}, "nw": {-1, 0}}
	solve := func(text []byte) (hex.Answer, error) {
		var answer hex.Answer
		var q, r int64
		for move := range strings.SplitSeq(strings.TrimSpace(string(text)), ",") {
			q, r = q+steps[move][0], r+steps[move][1]
			answer.Part1 = max(q, -q, r, -r) // It should also look at q+r.
			answer.Part2 = max(answer.Part2, answer.Part1)
			answer.Steps++
		}
		return answer, nil
	}
	fmt.Println(bench.TestHexAnswers(solve))
	// Output:
	// the solver fails on 7 of 25 kinds of input, first on this:
	// shrunk from puzzle-3
	// input: "nw,n\n"
	// Part1: got 1, want 2
	// Part2: got 1, want 2
	// It also fails on: wedge-se-s, wedge-nw-n, last-move, return, orbit, large
}
