package inputs

import (
	"iter"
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
	movesPerStretch = 64 // a turning walk holds its heading this long
	movesPerBatch   = 2048 * movesPerStretch
	orbitRadius     = 25
)

// A move is a direction, numbered clockwise from 0 for north.
type move uint8

const directions = 6

var compass = [directions]struct {
	name   string
	dq, dr int64
}{{"n", 0, -1}, {"ne", +1, -1}, {"se", +1, 0}, {"s", 0, +1}, {"sw", -1, +1}, {"nw", -1, 0}}

func (m move) opposite() move { return (m + directions/2) % directions }

// A leg is a part of a walk whose moves are all chosen in one way.
type leg struct {
	steps int64
	// choose fills its argument, whose length is a multiple of movesPerDraw,
	// with the next moves.
	choose func([]move)
}

// batches yields the leg's moves. While the caller has one batch, another thread chooses the next.
func (l leg) batches() iter.Seq[[]move] {
	return func(yield func([]move) bool) {
		fill := func(batch []move, left int64) []move {
			n := int(min(left, movesPerBatch))
			drawn := (n + movesPerDraw - 1) / movesPerDraw * movesPerDraw
			batch = slices.Grow(batch[:0], drawn)
			l.choose(batch[:drawn])
			return batch[:n]
		}
		var chooser sync.WaitGroup
		defer chooser.Wait()
		var batch []move
		next := fill(nil, l.steps)
		for left := l.steps; left > 0; left -= movesPerBatch {
			chooser.Wait()
			batch, next = next, batch
			if later := left - movesPerBatch; later > 0 {
				chooser.Go(func() { next = fill(next, later) })
			}
			if !yield(batch) {
				return
			}
		}
	}
}

func planLegs(shape string, steps int64, rng random) []leg {
	switch shape {
	case shapeUniform:
		return []leg{{steps, rng.uniformMoves}}
	case shapeDrift:
		heading := rng.below(headings)
		return []leg{{steps, drifting(dice()[heading], rng.next())}}
	case shapeReturn:
		return outAndBack(steps, rng)
	case shapeOrbit:
		return []leg{{steps, orbiting(rng)}}
	default:
		return []leg{{steps, turning(steps, rng)}}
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

// orbiting walks uniformly, but turns round where a move would cross the rim.
// Its position is a byte for each bearing, whose top bit is set just past the rim.
func orbiting(rng random) func([]move) {
	const eachBearing = 0x010101010101
	var steps [8]int64
	for m, d := range compass {
		for _, gain := range bearings(d.dq, d.dr) {
			steps[m] = steps[m]<<8 + gain
		}
	}
	position := int64((0x7f - orbitRadius) * eachBearing)
	return func(moves []move) {
		rng.uniformMoves(moves)
		at := position
		for i, m := range moves {
			if at += steps[m%8]; at&(0x80*eachBearing) != 0 {
				moves[i] = m.opposite()
				at -= 2 * steps[m%8]
			}
		}
		position = at
	}
}

// A die has a move on each of its 256 faces, and is loaded toward a heading.
type die [256]move

const (
	headingsPerMove = 16
	headings        = directions * headingsPerMove

	// strayFaces is how many faces each move has whatever the heading. With 13,
	// a turning walk repeats 41% of its steps, as real inputs do.
	strayFaces = 13
)

// dice holds a die for each heading. The two moves on either side of the
// heading share the faces that are not stray, the nearer move getting more.
var dice = sync.OnceValue(func() *[headings]die {
	const stray = directions * strayFaces
	var all [headings]die
	for heading := range all {
		before, past := heading/headingsPerMove, heading%headingsPerMove
		turned := (len(die{}) - stray) * past / headingsPerMove
		for face := range all[heading] {
			m := before
			if face < stray {
				m = face
			} else if face < stray+turned {
				m = before + 1
			}
			all[heading][face] = move(m % directions)
		}
	}
	return &all
})

// roll spends one random byte on each move.
func (d *die) roll(rng *random, moves []move) {
	for ; len(moves) >= movesPerDraw; moves = moves[movesPerDraw:] {
		x := rng.next()
		moves[0], moves[1], moves[2], moves[3] = d[byte(x)], d[byte(x>>8)], d[byte(x>>16)], d[byte(x>>24)]
		moves[4], moves[5], moves[6], moves[7] = d[byte(x>>32)], d[byte(x>>40)], d[byte(x>>48)], d[byte(x>>56)]
	}
}

// drifting rolls one die for ever. Equal seeds roll equal faces.
func drifting(d die, seed uint64) func([]move) {
	rng := random(seed)
	return func(moves []move) { d.roll(&rng, moves) }
}

// outAndBack drifts away, then rolls the same faces on a die that has the
// opposite move on each. Every step is undone without having been stored. An
// odd length gets a triangle at the far end.
func outAndBack(steps int64, rng random) []leg {
	out := dice()[rng.below(headings)]
	seed := rng.next()
	var back die
	for face, m := range out {
		back[face] = m.opposite()
	}
	triangle := leg{steps % 2 * 3, func(moves []move) { copy(moves, []move{0, 2, 4}) }}
	half := (steps - triangle.steps) / 2
	return []leg{{half, drifting(out, seed)}, triangle, {half, drifting(back, seed)}}
}

// course is the puzzle shape's heading at each twelfth of its length: a
// widening spiral, then a turn toward home. It is fitted so that a walk of
// 8,223 steps is about 1,500 cells out at 83% of its length and ends near 760.
var course = [...]int64{6, 62, 107, 130, 138, 151, 194, 212, 234, 247, 257, 277, 287}

// turning follows the course, rotated and perhaps mirrored by the seed.
func turning(steps int64, rng random) func([]move) {
	rotation, mirrored := rng.below(directions)*headingsPerMove, rng.below(2) == 1
	all := dice()
	var done int64
	return func(moves []move) {
		for stretch := range slices.Chunk(moves, movesPerStretch) {
			heading := (courseAt(done, steps) + rotation) % headings
			if mirrored {
				heading = (headings - heading) % headings
			}
			all[heading].roll(&rng, stretch)
			done += movesPerStretch
		}
	}
}

// courseAt interpolates the heading after done of the walk's steps.
func courseAt(done, steps int64) int64 {
	const fine = 256
	at := done * int64(len(course)-1) * fine / steps
	i, past := at/fine, at%fine
	return (course[i]*(fine-past) + course[i+1]*past) / fine
}
