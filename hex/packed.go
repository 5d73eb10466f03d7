package hex

import "sync"

// A PackedWalker takes four moves at a time from a table, where a [CubeWalker] takes one.
//
// It needs no distance along the way either. The distance is the largest of q, r, s, -q, -r and -s,
// so the furthest point shows in the highest value that any of these six sides takes:
//
//	move        ne  ne   s   s
//	q        0   1   2   2   2      highest 2, and of -q 0
//	r        0  -1  -2  -1   0      highest 0, and of -r 2      the walk reached 2
//	s        0   0   0  -1  -2      highest 0, and of -s 2
//
// For any four moves the table holds the last column and the highest values. Over a short stretch of
// the walk all six sides fit one word, so one addition takes the four moves (BenchmarkTrickOneWord).
//
// The zero value stands at the origin.
type PackedWalker struct {
	at       Cube
	furthest int64
	steps    int64
}

// Walk takes more moves.
func (w *PackedWalker) Walk(moves []Move) {
	w.steps += int64(len(moves))
	for table := quads(); len(moves) > 0; {
		end, highest, taken := table.walk(moves[:min(len(moves), maxStretch)])
		if taken == 0 { // Fewer than four are left, or one of them is no move.
			end = sidesZero + sidesOf(moves[0].Step())
			highest, taken = end, 1
		}
		w.advance(end, highest)
		moves = moves[taken:]
	}
}

// advance adds a stretch that started at sidesZero.
func (w *PackedWalker) advance(end, highest sides) {
	at := w.at
	w.furthest = max(w.furthest,
		highest.get(0)+at.Q, highest.get(1)+at.R, highest.get(2)+at.S,
		highest.get(3)-at.Q, highest.get(4)-at.R, highest.get(5)-at.S)
	w.at = at.Add(Cube{end.get(0), end.get(1), end.get(2)})
}

// Answer returns the answer for the moves so far.
func (w *PackedWalker) Answer() Answer {
	return Answer{Part1: w.at.Distance(), Part2: w.furthest, Steps: w.steps}
}

// sides holds q, r, s, -q, -r and -s in ten bits each. A position counts from sidesZero,
// which keeps every field positive and its top bit clear. A difference of two counts from 0.
type sides uint64

const (
	sideBits   = 10
	sideZero   = 1 << (sideBits - 2)
	maxStretch = sideZero - 8 // moves, which cannot take a side out of its field

	eachSide  sides = (1<<(6*sideBits) - 1) / (1<<sideBits - 1) // 1 in every field
	sidesZero       = eachSide * sideZero
	sidesTop        = eachSide << (sideBits - 1)
)

// sidesOf returns the difference that a step makes.
func sidesOf(step Cube) sides {
	half := step.Q + step.R<<sideBits + step.S<<(2*sideBits)
	return sides(half - half<<(3*sideBits))
}

// get returns side i of a position.
func (s sides) get(i int) int64 { return int64(s>>(i*sideBits)%(1<<sideBits)) - sideZero }

// max returns the higher of two positions on each side.
func (s sides) max(t sides) sides {
	gain := t + sidesTop - s // A field keeps its top bit if t is at least as high there.
	top := gain & sidesTop
	return s + gain&(top-top>>(sideBits-1))
}

// A quad is what four moves do: where they end, and how high each side gets on the way.
type quad struct{ end, highest sides }

// A quadTable is indexed by four moves as the digits of a number in base 6, the first one highest.
type quadTable [6 * 6 * 6 * 6]quad

var quads = sync.OnceValue(func() *quadTable {
	table := new(quadTable)
	for i := range table {
		at, highest := sidesZero, sidesZero
		for _, digit := range [4]int{i / 216, i / 36 % 6, i / 6 % 6, i % 6} {
			at += sidesOf(Move(digit).Step())
			highest = highest.max(at)
		}
		table[i] = quad{at - sidesZero, highest - sidesZero}
	}
	return table
})

// walk starts at sidesZero and takes four moves at a time, for as long as it can.
func (t *quadTable) walk(moves []Move) (end, highest sides, taken int) {
	end, highest = sidesZero, sidesZero
	for ; taken < len(moves)-3; taken += 4 {
		m := moves[taken : taken+4 : taken+4]
		if m[0] > NW || m[1] > NW || m[2] > NW || m[3] > NW {
			break
		}

		quad := &t[quadIndex(m)]
		highest = highest.max(end + quad.highest)
		end += quad.end
	}
	return end, highest, taken
}

func quadIndex(m []Move) int { return ((int(m[0])*6+int(m[1]))*6+int(m[2]))*6 + int(m[3]) }
