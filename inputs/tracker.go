package inputs

import (
	"slices"
	"sync"
)

const (
	maxMoveBytes  = 3 // as in "ne,"
	movesPerGroup = 4
)

// A tracker formats a walk and follows it to its answers. It knows nothing of
// shapes and shares no code with the solvers.
//
// A cell's distance from the start is the largest of six signed coordinates: the
// cube coordinates q, r and s, and their negatives. So the furthest point of a
// few moves follows from where they start and how far they raise each of the six,
// and the tracker can take four moves at a time from a table.
type tracker struct {
	q, r, furthest, steps int64
}

func signedCoordinates(q, r int64) [6]int64 { return [6]int64{q, r, -q - r, -q, -r, q + r} }

// A moveGroup sums up as many as movesPerGroup moves.
type moveGroup struct {
	text   [16]byte // each name with a comma; padded, to be copied in one store
	size   uint8
	dq, dr int8
	rise   [6]int8 // the most that each signed coordinate gains along the way
}

func newMoveGroup(moves ...move) moveGroup {
	var g moveGroup
	var q, r int64
	for _, m := range moves {
		g.size += uint8(copy(g.text[g.size:], moveTable[m].name+","))
		q, r = q+moveTable[m].dq, r+moveTable[m].dr
		for i, gain := range signedCoordinates(q, r) {
			g.rise[i] = max(g.rise[i], int8(gain))
		}
	}
	g.dq, g.dr = int8(q), int8(r)
	return g
}

// A groupTable holds every full group, indexed by its moves as base-6 digits.
type groupTable [6 * 6 * 6 * 6]moveGroup

var fullGroups = sync.OnceValue(func() *groupTable {
	var groups groupTable
	for i := range groups {
		groups[i] = newMoveGroup(move(i/216), move(i/36%6), move(i/6%6), move(i%6))
	}
	return &groups
})

// record follows the moves and returns their text, a comma after each. It is
// built in buf, which needs room for the longest text and a group's padding.
func (t *tracker) record(buf []byte, moves []move) []byte {
	groups := fullGroups()
	rest := newMoveGroup(moves[len(moves)-len(moves)%movesPerGroup:]...)
	q, r, furthest, n := t.q, t.r, t.furthest, 0
	for i := 0; i < len(moves); i += movesPerGroup {
		g := &rest
		if m := moves[i:]; len(m) >= movesPerGroup {
			g = &groups[((int(m[0])*6+int(m[1]))*6+int(m[2]))*6+int(m[3])]
		}
		*(*[len(g.text)]byte)(buf[n:]) = g.text
		n += int(g.size)
		furthest = max(furthest, max(
			int64(g.rise[0])+q, int64(g.rise[1])+r, int64(g.rise[2])-(q+r),
			int64(g.rise[3])-q, int64(g.rise[4])-r, int64(g.rise[5])+(q+r)))
		q, r = q+int64(g.dq), r+int64(g.dr)
	}
	*t = tracker{q: q, r: r, furthest: furthest, steps: t.steps + int64(len(moves))}
	return buf[:n]
}

func (t *tracker) answer() HexAnswer {
	end := signedCoordinates(t.q, t.r)
	return HexAnswer{Part1: slices.Max(end[:]), Part2: t.furthest, Steps: t.steps}
}
