package trial

import (
	"slices"

	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/inputs"
)

type hexGroup = builder[hex.Answer]

// Hex is the hex walk.
var Hex = Puzzle[hex.Answer]{
	tiers: HexTiers, parse: ParseWalk, sized: walkText, alphabet: "nsew", separator: ",",
	blame: wordStart, // of the word that is no move
}

// HexGroups returns the hex walk's conformance suite, beginning with the stored cases.
func HexGroups(cases []Trial[hex.Answer]) []Group[hex.Answer] {
	return []Group[hex.Answer]{
		{"cases", cases},
		Hex.group("distances", shortWalks),
		Hex.group("generated", generatedWalks),
		Hex.group("long runs", longRuns),
		Hex.group("furthest point", furthestPoints),
		Hex.group("vector boundaries", walksAroundVectors),
		Hex.group("chunk boundaries", walksAroundChunks),
		Hex.group("awkward text", awkwardWalks),
		Hex.group("bad bytes", walksWithBadBytes),
		Hex.group("bad words", walksWithBadWords),
		Hex.group("errors in later chunks", walksWithLateErrors),
		Hex.group("limits", walksAtLimits),
	}
}

// shortWalks are every walk of up to three moves, and random walks near the start.
func shortWalks(g *hexGroup) {
	const radius = 40
	walks := []walk{{}}
	for i := 0; len(walks[i]) < 3; i++ {
		for h := range heading(len(compass)) {
			walks = append(walks, slices.Concat(walks[i], walk{h}))
		}
	}
	for range 200 {
		walks = append(walks, tethered(g.rng, 1+g.rng.IntN(2000), 1+g.rng.Int64N(radius)))
	}
	for i, w := range walks[1:] {
		g.add(w, "walk %d", i)
	}
}

func generatedWalks(g *hexGroup) {
	for _, shape := range inputs.HexShapes() {
		for seed, steps := range []int64{2, 100, 8223, 8223, 300_000} {
			text, answer := generated(inputs.HexRecipe{Steps: steps, Shape: shape, Seed: uint64(seed)})
			g.accept(text, hex.Answer(answer), "shape %s, %d steps, seed %d", shape, steps, seed)
		}
	}
}

// longRuns overflow sums that are kept in 8 or 16 bits for too long.
func longRuns(g *hexGroup) {
	for h := range heading(len(compass)) {
		for _, steps := range []int{127, 128, 129, 255, 256, 257, 4096, 1<<16 + 1} {
			w := slices.Concat(straight(h, steps), straight(h.turn(3), steps/2))
			g.add(w, "%d times %s, half way back", steps, compass[h].word)
		}
	}
}

// furthestPoints set a record, by one cell and for one step, at every place in
// a block. A solver that skips blocks by a bound misses it if the bound is one out.
func furthestPoints(g *hexGroup) {
	add := func(h heading, reach, delay int) {
		out, back := straight(h, reach), straight(h.turn(3), reach)
		idle := slices.Repeat(walk{h.turn(1), h.turn(4)}, delay/2)
		// The walk lingers at the old record, so that some block ends there too.
		level := slices.Repeat(walk{h.turn(2), h.turn(5)}, 300)
		w := slices.Concat(out, level, back, idle, out, walk{h, h.turn(3)}, back, out, level, back)
		g.add(w, "%d times %s, one more after %d idle", reach, compass[h].word, delay)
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
		g.add(w, "record at step %d", step)
	}
	for _, radius := range []int64{1, 25, 150} {
		w := tethered(g.rng, chunkSize, radius)
		g.add(w, "three chunks within %d cells", radius)
	}
}
