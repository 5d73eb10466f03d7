package trial

import (
	"fmt"
	"slices"

	"github.com/foldhex/foldhex/inputs"
)

// WedgePrefix starts the names of the six walks that each end between two directions.
const WedgePrefix = "wedge-"

// HexTiers returns the plans of the hex walk's tiers.
func HexTiers() (plans []Plan) {
	const realSteps = 8223
	for seed := range uint64(realInputs) {
		input := shapedWalk("puzzle", realSteps, seed+1)
		plans = append(plans, Plan{Real, fmt.Sprint("puzzle-", seed+1), "", input, nil})
	}
	// Each of these lacks something that the real inputs all have, and that the rules do not require.
	rule := func(name, about string, input func() Model) {
		plans = append(plans, Plan{Rules, name, about, input, nil})
	}
	repeated := func(times int, moves ...heading) func() Model {
		return func() Model { return slices.Repeat(walk(moves), times) }
	}
	for h := range heading(len(compass)) {
		left, right := compass[h].word, compass[h.turn(1)].word
		rule(WedgePrefix+left+"-"+right, "ends between "+left+" and "+right, repeated(7, h, h.turn(1), h))
	}
	for h := range heading(len(compass)) {
		toward := compass[h].word
		rule("axis-"+toward, "ends due "+toward+" of the start", repeated(5, h.turn(5), h, h.turn(1)))
	}
	rule("last-move", "the last move decides both answers", repeated(1, north, northwest, northwest))
	rule("one-move", "no comma at all", repeated(1, south))
	rule("return", "ends where it began", shapedWalk("return", 2000, 1))
	rule("orbit", "circles the start", shapedWalk("orbit", 2000, 1))
	rule("large", "200,000 moves, to a distance past 16 bits", shapedWalk("drift", 200_000, 1))
	rule("far-west", "70,000 columns to the west", repeated(35_000, southwest, northwest))
	rule("far-east", "70,000 columns to the east", repeated(35_000, southeast, northeast))
	rule("long-line", "more than 1 MiB on one line", shapedWalk("uniform", 450_000, 1))
	return append(plans, awkwardSaves(plans[0].Make)...)
}

func shapedWalk(shape string, steps int64, seed uint64) func() Model {
	return func() Model {
		text, _ := generated(inputs.HexRecipe{Steps: steps, Shape: shape, Seed: seed})
		m, _ := ParseWalk(text) // The generator writes valid text.
		return m
	}
}
