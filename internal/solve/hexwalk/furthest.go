package hexwalk

import (
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/internal/solve/hexwalk/simd"
)

// Finding the furthest point needs few of a chunk's blocks looked into. A walk of m moves
// from distance a to distance b cannot get further than (a + b + m) / 2:
//
//	a = 10, b = 12, m = 8:   out for 5 moves to 15, and back for 3
//
// So the blocks' end points raise the best distance first, and only blocks that could
// still beat it are searched.

const (
	maxSamples      = 16 // end points that are looked at first
	shortestStretch = 4  // blocks that are ruled out together before each is tried alone
)

// furthest returns the greatest distance of the chunk if it starts at start, or best if that is more.
func (c *chunk) furthest(start hex.Cube, best int64) int64 {
	totals, blocks := c.Totals(), c.Blocks()
	for i, step := blocks, max(2*shortestStretch, blocks/maxSamples); i > 0; i -= step {
		best = max(best, distanceAfter(start, &totals[i]))
	}
	var n int
	// Near the start even a = b = 0 leaves the bound of an average block above the best.
	if best < int64(totals[blocks].Moves/int32(2*blocks)) {
		n = c.listAll()
	} else {
		n, best = c.listCandidates(start, best)
	}
	if n == 0 {
		return best
	}
	for ; n%simd.Lanes != 0; n++ {
		c.candidates[n] = c.candidates[0]
	}
	e := c.Extent(c.candidates[:n])
	return max(best,
		int64(e[0])+start.Q, int64(e[1])-start.Q,
		int64(e[2])+start.R, int64(e[3])-start.R,
		int64(e[4])-start.S, int64(e[5])+start.S)
}

// listAll makes every block a candidate, and returns their number.
func (c *chunk) listAll() int {
	all := c.candidates[:c.Blocks()]
	for i := range all {
		all[i] = uint16(i)
	}
	return len(all)
}

// listCandidates lists the blocks that the bound cannot rule out, and raises best to the end points that it meets.
// The bound holds for a stretch of blocks too. Stretches grow while it rules them out, and shrink where it does not.
func (c *chunk) listCandidates(start hex.Cube, best int64) (n int, raised int64) {
	totals, to := c.Totals(), c.Blocks()
	toDistance := distanceAfter(start, &totals[to])
	for stretch := 2 * shortestStretch; to > 0; {
		from := max(0, to-stretch)
		fromDistance := distanceAfter(start, &totals[from])
		switch {
		case bound(fromDistance, toDistance, totals[to].Moves-totals[from].Moves) <= best:
			stretch *= 2
		case stretch > shortestStretch:
			stretch /= 2
			continue
		default:
			for i := to - 1; i >= from; i-- {
				distance := distanceAfter(start, &totals[i])
				best = max(best, distance)
				c.candidates[n] = uint16(i) // Kept only if n moves on.
				if bound(distance, toDistance, totals[i+1].Moves-totals[i].Moves) > best {
					n++
				}
				toDistance = distance
			}
		}
		to, toDistance = from, fromDistance
	}
	return n, best
}

// bound returns a distance that so many moves cannot pass, given the distances before and after them.
func bound(before, after int64, moves int32) int64 { return (before + after + int64(moves)) >> 1 }

// distanceAfter returns the distance of the cell that the moves lead to from start.
func distanceAfter(start hex.Cube, moves *simd.Total) int64 {
	q, r := start.Q+int64(moves.Q), start.R+int64(moves.R)
	return max(abs(q), abs(r), abs(q+r))
}

func abs(v int64) int64 { return max(v, -v) }
