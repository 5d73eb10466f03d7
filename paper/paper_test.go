package paper_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/foldhex/foldhex/paper"
)

func ExampleFold_Apply() {
	fold := paper.Fold{Axis: paper.X, Line: 2}
	fmt.Println(fold.Apply(paper.Dot{X: 3, Y: 1}), fold.Apply(paper.Dot{X: 7, Y: 0}))
	// Output: {1 1} {-3 0}
}

func ExampleNewAnswer() {
	dots := []paper.Dot{{X: -1, Y: 0}, {X: 1, Y: 1}}
	text, _ := json.Marshal(paper.NewAnswer(2, slices.Values(dots)))
	fmt.Println(string(text))
	// Output: {"part1":2,"part2":null,"dots":2,"origin":[-1,0],"picture":["#..","..#"]}
}

func TestPictureLimitIsExact(t *testing.T) {
	for corner, drawn := range map[paper.Dot]bool{
		{X: 999, Y: 999}: true, {X: 1000, Y: 999}: false, {X: 999_999}: true, {X: 1_000_000}: false,
		{X: paper.MaxCoordinate, Y: paper.MaxCoordinate}: false,
	} {
		if a := paper.NewAnswer(1, slices.Values([]paper.Dot{corner})); (a.Picture != nil) != drawn {
			t.Errorf("a dot at %v gave %d rows", corner, len(a.Picture))
		}
	}
}

func TestAnswerSurvivesJSON(t *testing.T) {
	for _, want := range []paper.Answer{
		{Part1: 1 << 40, Part2: " L?", Dots: 2, Picture: []string{"#."}},
		{Part1: 2, Dots: 2, Origin: paper.Dot{X: -paper.MaxCoordinate, Y: -1}},
	} {
		var got paper.Answer
		text, err := json.Marshal(want)
		if err == nil {
			err = json.Unmarshal(text, &got)
		}
		if err != nil || !got.Equal(want) {
			t.Errorf("%s came back as %v, %v", text, got, err)
		}
	}
}

func TestValidateRefusesWhatNoFileCouldSay(t *testing.T) {
	dots, folds := []paper.Dot{{}}, []paper.Fold{{}}
	if err := (paper.Sheet{Dots: dots, Folds: folds}).Validate(); err != nil {
		t.Error(err)
	}
	for name, sheet := range map[string]paper.Sheet{
		"no dots":       {Folds: folds},
		"no folds":      {Dots: dots},
		"many folds":    {Dots: dots, Folds: make([]paper.Fold, paper.MaxFolds+1)},
		"negative dot":  {Dots: []paper.Dot{{Y: -1}}, Folds: folds},
		"negative fold": {Dots: dots, Folds: []paper.Fold{{Line: -1}}},
		"third axis":    {Dots: dots, Folds: []paper.Fold{{Axis: 2}}},
	} {
		if sheet.Validate() == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}
