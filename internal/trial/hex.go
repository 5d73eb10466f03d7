package trial

import (
	"fmt"
	"slices"

	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/inputs"
)

type hexTrial = Trial[hex.Answer]

// Hex is the hex walk.
var Hex = Puzzle[hex.Answer]{HexTiers, ParseWalk, func(m Model) hex.Answer { return m.(walk).answer() }}

// HexGroups returns the hex walk's conformance suite, beginning with the stored cases.
func HexGroups(cases []Trial[hex.Answer]) []Group[hex.Answer] {
	return []Group[hex.Answer]{
		{"cases", cases},
		{"distances", shortWalks()},
		{"generated", generatedWalks()},
		{"long runs", longRuns()},
		{"furthest point", furthestPoints()},
		{"vector boundaries", walksAroundVectors()},
		{"chunk boundaries", walksAroundChunks()},
		{"awkward text", awkwardWalks()},
		{"bad bytes", walksWithBadBytes()},
		{"bad words", walksWithBadWords()},
		{"errors in later chunks", walksWithLateErrors()},
		{"limits", walksAtLimits()},
	}
}

// shortWalks are every walk of up to three moves, and random walks near the start.
func shortWalks() (trials []hexTrial) {
	const radius = 40
	walks := []walk{{}}
	for i := 0; len(walks[i]) < 3; i++ {
		for h := range heading(len(compass)) {
			walks = append(walks, slices.Concat(walks[i], walk{h}))
		}
	}
	rng := seeded(1)
	for range 200 {
		walks = append(walks, tethered(rng, 1+rng.IntN(2000), 1+rng.Int64N(radius)))
	}
	for i, w := range walks[1:] {
		trials = append(trials, w.trial("walk %d", i))
	}
	return trials
}

func generatedWalks() (trials []hexTrial) {
	for _, shape := range inputs.HexShapes() {
		for seed, steps := range []int64{2, 100, 8223, 8223, 300_000} {
			text, answer := generated(inputs.HexRecipe{Steps: steps, Shape: shape, Seed: uint64(seed)})
			name := fmt.Sprintf("shape %s, %d steps, seed %d", shape, steps, seed)
			trials = append(trials, answered(name, text, hex.Answer(answer)))
		}
	}
	return trials
}

// longRuns overflow sums that are kept in 8 or 16 bits for too long.
func longRuns() []hexTrial {
	var trials []hexTrial
	for h := range heading(len(compass)) {
		for _, steps := range []int{127, 128, 129, 255, 256, 257, 4096, 1<<16 + 1} {
			w := slices.Concat(straight(h, steps), straight(h.turn(3), steps/2))
			trials = append(trials, w.trial("%d times %s, half way back", steps, compass[h].word))
		}
	}
	return trials
}

// furthestPoints set a record, by one cell and for one step, at every place in
// a block. A solver that skips blocks by a bound misses it if the bound is one out.
func furthestPoints() []hexTrial {
	var trials []hexTrial
	add := func(h heading, reach, delay int) {
		out, back := straight(h, reach), straight(h.turn(3), reach)
		idle := slices.Repeat(walk{h.turn(1), h.turn(4)}, delay/2)
		// The walk lingers at the old record, so that some block ends there too.
		level := slices.Repeat(walk{h.turn(2), h.turn(5)}, 300)
		w := slices.Concat(out, level, back, idle, out, walk{h, h.turn(3)}, back, out, level, back)
		trials = append(trials, w.trial("%d times %s, one more after %d idle", reach, compass[h].word, delay))
	}
	for delay := 0; delay < 300; delay += 2 {
		for _, reach := range []int{2, 33, 700} {
			add(heading(0).turn(delay/2+reach), reach+delay/12%2, delay)
		}
	}
	// Moves north and south take two bytes, which puts the record at a known offset.
	for step := chunkSize/2 - 2; step <= chunkSize/2+2; step++ {
		reach := 50 + step%2
		w := slices.Concat(
			straight(north, reach-1), straight(south, reach-1), slices.Repeat(walk{north, south}, (step-3*reach+2)/2),
			straight(north, reach), straight(south, reach))
		trials = append(trials, w.trial("record at step %d", step))
	}
	rng := seeded(2)
	for _, radius := range []int64{1, 25, 150} {
		w := tethered(rng, chunkSize, radius)
		trials = append(trials, w.trial("three chunks within %d cells", radius))
	}
	return trials
}
