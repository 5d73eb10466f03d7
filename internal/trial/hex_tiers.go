package trial

import (
	"fmt"
	"slices"

	"github.com/foldhex/foldhex/inputs"
)

// WedgePrefix starts the names of the six walks that each end between two directions.
const WedgePrefix = "wedge-"

// HexTiers returns the inputs of the hex walk's tiers.
func HexTiers() (all []Input) {
	const realSteps = 8223
	add := func(tier, name, about string, m Model) { all = append(all, Input{tier, name, about, m, nil}) }
	for seed := range uint64(realInputs) {
		add(Real, fmt.Sprint("puzzle-", seed+1), "", shapedWalk("puzzle", realSteps, seed+1))
	}
	// Each of these lacks something that the real inputs all have, and that the rules do not require.
	repeated := func(times int, moves ...heading) walk { return slices.Repeat(moves, times) }
	for h := range heading(len(compass)) {
		left, right := compass[h].word, compass[h.turn(1)].word
		add(Rules, WedgePrefix+left+"-"+right, "ends between "+left+" and "+right, repeated(7, h, h.turn(1), h))
	}
	for h := range heading(len(compass)) {
		toward := compass[h].word
		add(Rules, "axis-"+toward, "ends due "+toward+" of the start", repeated(5, h.turn(5), h, h.turn(1)))
	}
	add(Rules, "last-move", "the last move decides both answers", repeated(1, north, northwest, northwest))
	add(Rules, "one-move", "no comma at all", repeated(1, south))
	add(Rules, "return", "ends where it began", shapedWalk("return", 2000, 1))
	add(Rules, "orbit", "circles the start", shapedWalk("orbit", 2000, 1))
	add(Rules, "large", "200,000 moves, to a distance past 16 bits", shapedWalk("drift", 200_000, 1))
	add(Rules, "far-west", "70,000 columns to the west", repeated(35_000, southwest, northwest))
	add(Rules, "far-east", "70,000 columns to the east", repeated(35_000, southeast, northeast))
	add(Rules, "long-line", "more than 1 MiB on one line", shapedWalk("uniform", 450_000, 1))
	return append(all, awkwardSaves(all[0].Model)...)
}

func shapedWalk(shape string, steps int64, seed uint64) Model {
	text, _ := generated(inputs.HexRecipe{Steps: steps, Shape: shape, Seed: seed})
	m, _ := ParseWalk(text) // The generator writes valid text.
	return m
}
