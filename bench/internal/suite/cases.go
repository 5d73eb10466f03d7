package suite

import (
	"fmt"

	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/paper"
)

// Cases above these sizes are large, and run only on request.
const (
	maxQuickDots  = 1e5
	maxQuickSteps = 1e6
)

// FoldCases returns a sheet of every shape at each size from 1e2 to 1e7 dots.
func FoldCases() (cases []Case[paper.Answer]) {
	for _, shape := range inputs.FoldShapes() {
		for dots := int64(1e2); dots <= 1e7; dots *= 10 {
			c := Fold(inputs.FoldRecipe{Shape: shape, Dots: dots})
			c.Sweep = shape != "puzzle" && shape != "sparse" || dots != 1e3 && dots != 1e5
			cases = append(cases, c)
		}
	}
	return cases
}

// AreaCases varies the number of dots and the sheet's area separately, since
// their ratio decides whether a grid or a list is faster.
func AreaCases() (cases []Case[paper.Answer]) {
	for dots := int64(1e2); dots <= 1e6; dots *= 10 {
		for _, cellsPerDot := range []int64{10, 100, 300, 1e3, 1e4, 1e6} {
			c := Fold(inputs.FoldRecipe{Shape: "dense", Dots: dots, Area: dots * cellsPerDot})
			c.Name = fmt.Sprintf("dots=%d/area=%d", dots, dots*cellsPerDot)
			c.Sweep = dots != 1e4 || cellsPerDot != 10 && cellsPerDot != 1e4
			cases = append(cases, c)
		}
	}
	return cases
}

// HexCases returns a walk of every shape at each size from 1e3 to 1e8 steps.
func HexCases() (cases []Case[hex.Answer]) {
	for _, shape := range inputs.HexShapes() {
		for steps := int64(1e3); steps <= 1e8; steps *= 10 {
			c := Hex(inputs.HexRecipe{Shape: shape, Steps: steps})
			c.Sweep = shape != "puzzle" && shape != "uniform" || steps != 1e4 && steps != 1e6
			cases = append(cases, c)
		}
	}
	return cases
}

// Fold returns the case of a recipe, with seeds from 1 up.
func Fold(r inputs.FoldRecipe) Case[paper.Answer] {
	return Case[paper.Answer]{
		Name:  fmt.Sprintf("shape=%s/dots=%d", r.Shape, r.Dots),
		Items: r.Dots, Item: "dot", Large: r.Dots > maxQuickDots, Equal: paper.Answer.Equal,
		Load: func(seed uint64) ([]byte, paper.Answer, error) {
			r.Seed = seed
			return r.Bytes()
		},
	}
}

// Hex returns the case of a recipe, with seeds from 1 up.
func Hex(r inputs.HexRecipe) Case[hex.Answer] {
	return Case[hex.Answer]{
		Name:  fmt.Sprintf("shape=%s/steps=%d", r.Shape, r.Steps),
		Items: r.Steps, Item: "step", Large: r.Steps > maxQuickSteps,
		Equal: func(a, b hex.Answer) bool { return a == b },
		Load: func(seed uint64) ([]byte, hex.Answer, error) {
			r.Seed = seed
			text, answer, err := r.Bytes()
			return text, hex.Answer(answer), err
		},
	}
}
