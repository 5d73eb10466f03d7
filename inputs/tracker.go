package inputs

import (
	"slices"
	"sync"
)

const (
	maxMoveBytes   = 3 // as in "ne,"
	movesPerPhrase = 4
)

// A logbook spells out a walk and tracks its answers. It knows nothing of
// shapes and shares no code with the solvers.
//
// A cell's distance from the start is the largest of its six bearings: the
// cube coordinates q, r and s, and their negatives. So the furthest point of a
// few moves follows from where they start and how far they raise each bearing,
// and the logbook can take four moves at a time from a table.
type logbook struct {
	q, r, furthest, steps int64
}

func bearings(q, r int64) [6]int64 { return [6]int64{q, r, -q - r, -q, -r, q + r} }

// A phrase sums up as many as movesPerPhrase moves.
type phrase struct {
	text   [16]byte // each name with a comma; padded, to be copied in one store
	size   uint8
	dq, dr int8
	rise   [6]int8 // the most that each bearing gains along the way
}

func newPhrase(moves ...move) phrase {
	var p phrase
	var q, r int64
	for _, m := range moves {
		p.size += uint8(copy(p.text[p.size:], compass[m].name+","))
		q, r = q+compass[m].dq, r+compass[m].dr
		for i, gain := range bearings(q, r) {
			p.rise[i] = max(p.rise[i], int8(gain))
		}
	}
	p.dq, p.dr = int8(q), int8(r)
	return p
}

// A phrasebook holds every full phrase, indexed by its moves as base-6 digits.
type phrasebook [6 * 6 * 6 * 6]phrase

var phrases = sync.OnceValue(func() *phrasebook {
	var book phrasebook
	for i := range book {
		book[i] = newPhrase(move(i/216), move(i/36%6), move(i/6%6), move(i%6))
	}
	return &book
})

// record follows the moves and returns their text, a comma after each. It is
// built in buf, which needs room for the longest text and a phrase's padding.
func (l *logbook) record(buf []byte, moves []move) []byte {
	book := phrases()
	rest := newPhrase(moves[len(moves)-len(moves)%movesPerPhrase:]...)
	q, r, furthest, n := l.q, l.r, l.furthest, 0
	for i := 0; i < len(moves); i += movesPerPhrase {
		p := &rest
		if m := moves[i:]; len(m) >= movesPerPhrase {
			p = &book[((int(m[0])*6+int(m[1]))*6+int(m[2]))*6+int(m[3])]
		}
		*(*[len(p.text)]byte)(buf[n:]) = p.text
		n += int(p.size)
		furthest = max(furthest, max(
			int64(p.rise[0])+q, int64(p.rise[1])+r, int64(p.rise[2])-(q+r),
			int64(p.rise[3])-q, int64(p.rise[4])-r, int64(p.rise[5])+(q+r)))
		q, r = q+int64(p.dq), r+int64(p.dr)
	}
	*l = logbook{q: q, r: r, furthest: furthest, steps: l.steps + int64(len(moves))}
	return buf[:n]
}

func (l *logbook) answer() HexAnswer {
	end := bearings(l.q, l.r)
	return HexAnswer{Part1: slices.Max(end[:]), Part2: l.furthest, Steps: l.steps}
}
