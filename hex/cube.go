package hex

import "sync"

// A CubeWalker takes its steps from a table, four at a time, so no branch depends on the moves.
//
// It needs no distance along the way either. The distance is the largest of q, r, s, -q, -r and -s,
// so the furthest point shows in the highest value that any of these six sides takes:
//
//	move        ne  ne   s   s
//	q        0   1   2   2   2      highest 2, and of -q 0
//	r        0  -1  -2  -1   0      highest 0, and of -r 2      the walk reached 2
//	s        0   0   0  -1  -2      highest 0, and of -s 2
//
// For any four moves the table holds the last column and the highest values. Over a short
// stretch of the walk all six sides fit one word, so one addition takes the four moves.
//
// The zero value stands at the origin.
type CubeWalker struct {
	at       Cube
	furthest int64
	steps    int64
}

// Walk takes more moves.
func (w *CubeWalker) Walk(moves []Move) {
	w.steps += int64(len(moves))
	for table := quads(); len(moves) > 0; {
		end, highest, taken := table.walk(moves[:min(len(moves), maxStretch)])
		if taken == 0 { // Fewer than eight are left, or one of them is no move.
			end = sidesZero + sidesOf(moves[0].Step())
			highest, taken = end, 1
		}
		at := w.at
		w.furthest = max(w.furthest,
			highest.get(0)+at.Q, highest.get(1)+at.R, highest.get(2)+at.S,
			highest.get(3)-at.Q, highest.get(4)-at.R, highest.get(5)-at.S)
		w.at = at.Add(Cube{end.get(0), end.get(1), end.get(2)})
		moves = moves[taken:]
	}
}

// Answer returns the answer for the moves so far.
func (w *CubeWalker) Answer() Answer {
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
// Its length is rounded up to a power of two, so that indexing it needs no bounds check.
type quadTable [2048]quad

var quads = sync.OnceValue(func() *quadTable {
	table := new(quadTable)
	for i := range 6 * 6 * 6 * 6 {
		at, highest := sidesZero, sidesZero
		for _, digit := range [4]int{i / 216, i / 36 % 6, i / 6 % 6, i % 6} {
			at += sidesOf(Move(digit).Step())
			highest = highest.max(at)
		}
		table[i] = quad{at - sidesZero, highest - sidesZero}
	}
	return table
})

// walk starts at sidesZero and takes two quads at a time, for as long as it can.
func (t *quadTable) walk(moves []Move) (end, highest sides, taken int) {
	const eachByte = 0x0101010101010101
	end, highest = sidesZero, sidesZero
	for ; taken < len(moves)-7; taken += 8 {
		word := eightMoves((*[8]Move)(moves[taken : taken+8 : taken+8]))
		if (word|(word+2*eachByte))&(0xf8*eachByte) != 0 {
			break // A byte is 6 or more.
		}
		// One multiplication joins each two neighbouring digits, and the next each two of those.
		twos := (word * (6<<8 + 1) >> 8) & 0x00ff00ff00ff00ff
		fours := twos * (36<<16 + 1)
		first, second := &t[(fours>>16)%uint64(len(t))], &t[(fours>>48)%uint64(len(t))]
		highest = highest.max(end + first.highest)
		end += first.end
		highest = highest.max(end + second.highest)
		end += second.end
	}
	return end, highest, taken
}

// eightMoves compiles to one load.
func eightMoves(m *[8]Move) uint64 {
	return uint64(m[0]) | uint64(m[1])<<8 | uint64(m[2])<<16 | uint64(m[3])<<24 |
		uint64(m[4])<<32 | uint64(m[5])<<40 | uint64(m[6])<<48 | uint64(m[7])<<56
}
