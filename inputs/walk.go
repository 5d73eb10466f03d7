package inputs

import (
	"slices"
	"sync"
)

const (
	shapePuzzle  = "puzzle"
	shapeUniform = "uniform"
	shapeDrift   = "drift"
	shapeReturn  = "return"
	shapeOrbit   = "orbit"
)

const (
	movesPerDraw    = 8  // choosers fill whole groups of this many moves
	movesPerHeading = 64 // a turning walk holds its heading for so many moves
	movesPerBatch   = 1024 * movesPerHeading
	orbitRadius     = 25
)

// A move is a direction, numbered clockwise from 0 for north.
type move = byte

const (
	directions = 6
	noMove     = directions // fills up the last leg of a batch
)

var moveTable = [directions]struct {
	text   string
	dq, dr int64
}{{"n,", 0, -1}, {"ne,", +1, -1}, {"se,", +1, 0}, {"s,", 0, +1}, {"sw,", -1, +1}, {"nw,", -1, 0}}

func opposite(m move) move { return (m + directions/2) % directions }

// A segment is a part of a walk whose moves are all chosen in one way.
type segment struct {
	steps int64
	// choose fills its argument, whose length is a multiple of movesPerDraw,
	// with the next moves.
	choose func([]move)
}

// fill takes the segment's next moves for a batch, and reports whether there were any.
func (s *segment) fill(b *moveBatch) bool {
	n := int(min(s.steps, movesPerBatch))
	b.moves = resized(b.moves, (n+movesPerDraw-1)/movesPerDraw*movesPerDraw)
	clear(b.moves) // Wide stores take this memory back from another core's cache far faster than choose would.
	s.choose(b.moves)
	b.moves, s.steps = b.moves[:n], s.steps-int64(n)
	return n > 0
}

func planSegments(shape string, steps int64, rng random) []segment {
	switch shape {
	case shapeUniform:
		return []segment{{steps, rng.uniformMoves}}
	case shapeDrift:
		heading := rng.below(headings)
		return []segment{{steps, drifting(distributions()[heading], rng.next())}}
	case shapeReturn:
		return outAndBack(steps, rng)
	case shapeOrbit:
		return []segment{{steps, orbiting(rng)}}
	default:
		return []segment{{steps, turning(steps, rng)}}
	}
}

// uniformMoves spends 16 random bits on each move. Opposite moves get exactly
// equal shares of them, so even the longest walk has no drift.
func (r *random) uniformMoves(moves []move) {
	rng := *r
	for ; len(moves) >= 4; moves = moves[4:] {
		x := rng.next()
		moves[0] = move(x & 0xffff * directions >> 16)
		moves[1] = move(x >> 16 & 0xffff * directions >> 16)
		moves[2] = move(x >> 32 & 0xffff * directions >> 16)
		moves[3] = move(x >> 48 * directions >> 16)
	}
	*r = rng
}

// orbiting walks uniformly, but turns round where a move would pass orbitRadius.
// Its position is a byte for each signed coordinate, whose top bit is set just past the radius.
func orbiting(rng random) func([]move) {
	var steps [8]int64
	for m := range move(directions) {
		steps[m] = packed(courseOf(m).gain)
	}
	position := int64((0x7f - orbitRadius) * eachByte)
	return func(moves []move) {
		rng.uniformMoves(moves)
		at := position
		for i, m := range moves {
			if at += steps[m%8]; at&(0x80*eachByte) != 0 {
				moves[i] = opposite(m)
				at -= 2 * steps[m%8]
			}
		}
		position = at
	}
}

// A distribution gives the move for each value of a random byte. It favours the moves near a heading.
type distribution [256]move

const (
	headingsPerMove = 16
	headings        = directions * headingsPerMove

	// baseEntries is how many entries of a distribution each move has whatever the heading. With 13,
	// a turning walk repeats 41% of its steps, as real inputs do.
	baseEntries = 13
)

// distributions holds one for each heading. The two moves on either side of the
// heading share all but the base entries, the nearer move getting more.
var distributions = sync.OnceValue(func() *[headings]distribution {
	const base = directions * baseEntries
	var all [headings]distribution
	for heading := range all {
		before, past := heading/headingsPerMove, heading%headingsPerMove
		turned := (len(distribution{}) - base) * past / headingsPerMove
		for entry := range all[heading] {
			m := before
			if entry < base {
				m = entry
			} else if entry < base+turned {
				m = before + 1
			}
			all[heading][entry] = move(m % directions)
		}
	}
	return &all
})

// draw spends one random byte on each move.
func (d *distribution) draw(r *random, moves []move) {
	rng := *r
	for i := 0; i <= len(moves)-movesPerDraw; i += movesPerDraw {
		m, x := moves[i:i+movesPerDraw], rng.next()
		m[0] = d[byte(x)]
		m[1] = d[byte(x>>8)]
		m[2] = d[byte(x>>16)]
		m[3] = d[byte(x>>24)]
		m[4] = d[byte(x>>32)]
		m[5] = d[byte(x>>40)]
		m[6] = d[byte(x>>48)]
		m[7] = d[byte(x>>56)]
	}
	*r = rng
}

// drifting draws every move from one distribution. Equal seeds pick equal entries.
func drifting(d distribution, seed uint64) func([]move) {
	rng := random(seed)
	return func(moves []move) { d.draw(&rng, moves) }
}

// outAndBack drifts away, then picks the same entries of a distribution that has
// the opposite move in each. Every step is undone without having been stored.
// An odd length gets a triangle at the far end.
func outAndBack(steps int64, rng random) []segment {
	out := distributions()[rng.below(headings)]
	seed := rng.next()
	var back distribution
	for entry, m := range out {
		back[entry] = opposite(m)
	}
	triangle := segment{steps % 2 * 3, func(moves []move) { copy(moves, []move{0, 2, 4}) }}
	half := (steps - triangle.steps) / 2
	return []segment{{half, drifting(out, seed)}, triangle, {half, drifting(back, seed)}}
}

// puzzleHeadings holds the puzzle shape's heading at each twelfth of its length: a
// widening spiral, then a turn toward home. It is fitted so that a walk of
// 8,223 steps is about 1,500 cells out at 83% of its length and ends near 760.
var puzzleHeadings = [...]int64{6, 62, 107, 130, 138, 151, 194, 212, 234, 247, 257, 277, 287}

// turning follows the puzzle shape's headings, rotated and perhaps mirrored by the seed.
func turning(steps int64, rng random) func([]move) {
	rotation, mirrored := rng.below(directions)*headingsPerMove, rng.below(2) == 1
	all := distributions()
	var done int64
	return func(moves []move) {
		for part := range slices.Chunk(moves, movesPerHeading) {
			heading := (headingAt(done, steps) + rotation) % headings
			if mirrored {
				heading = (headings - heading) % headings
			}
			all[heading].draw(&rng, part)
			done += movesPerHeading
		}
	}
}

// headingAt interpolates the heading after done of the walk's steps.
func headingAt(done, steps int64) int64 {
	const fine = 256
	at := done * int64(len(puzzleHeadings)-1) * fine / steps
	i, past := at/fine, at%fine
	return (puzzleHeadings[i]*(fine-past) + puzzleHeadings[i+1]*past) / fine
}
