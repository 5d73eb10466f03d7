package sparse_test

import (
	"context"
	"fmt"

	"github.com/foldhex/foldhex/paper"
	"github.com/foldhex/foldhex/sparse"
)

func ExampleSorted() {
	sheet := paper.Sheet{
		Dots:  []paper.Dot{{X: 1, Y: 0}, {X: 3, Y: 1}, {X: 3, Y: 0}},
		Folds: []paper.Fold{{Axis: paper.X, Line: 2}},
	}
	answer, err := sparse.Sorted(context.Background(), sheet)
	fmt.Println(answer.Part1, answer.Picture, err)
	// Output: 2 [.# .#] <nil>
}
