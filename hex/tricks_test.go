package hex

import "sync"

type wideQuad struct {
	end     [3]int8
	highest [6]int8
}

var wideQuads = sync.OnceValue(func() *[len(quadTable{})]wideQuad {
	table := new([len(quadTable{})]wideQuad)
	for i, quad := range quads() {
		for side := range 6 {
			table[i].highest[side] = int8((sidesZero + quad.highest).get(side))
		}
		for side := range 3 {
			table[i].end[side] = int8((sidesZero + quad.end).get(side))
		}
	}
	return table
})

// WalkWithSixNumbers is PackedWalker with each side in a number of its own.
// It takes valid moves, in a multiple of four.
func WalkWithSixNumbers(moves []Move) Answer {
	var at Cube
	var furthest int64
	for m, table := moves, wideQuads(); len(m) >= 4; m = m[4:] {
		quad := &table[quadIndex(m)]
		high := &quad.highest
		furthest = max(furthest, max(int64(high[0])+at.Q, int64(high[1])+at.R, int64(high[2])+at.S,
			int64(high[3])-at.Q, int64(high[4])-at.R, int64(high[5])-at.S))
		at = at.Add(Cube{int64(quad.end[0]), int64(quad.end[1]), int64(quad.end[2])})
	}
	return Answer{Part1: at.Distance(), Part2: furthest, Steps: int64(len(moves))}
}
