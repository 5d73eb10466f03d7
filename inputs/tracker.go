package inputs

import (
	"encoding/binary"
	"slices"
	"sync"
)

const (
	maxMoveBytes  = 3 // as in "ne,"
	movesPerGroup = 4
	movesPerLeg   = 120 // so that no coordinate changes by more than seven bits can hold
	eachByte      = 0x010101010101
)

// A course sums up some moves. It knows nothing of shapes and shares no code with the solvers.
//
// A cell's distance from the start is the largest of six signed coordinates: the cube coordinates
// q, r and s, and their negatives. What moves do to those does not depend on where they start,
// so the parts of a walk can be summed up apart, and then joined.
type course struct {
	gain [6]int64 // of each signed coordinate, from the start to the end
	rise [6]int64 // the most that each gains on the way
}

func courseOf(m move) (c course) {
	q, r := moveTable[m].dq, moveTable[m].dr
	c.gain = [6]int64{q, r, -q - r, -q, -r, q + r}
	for i, gain := range c.gain {
		c.rise[i] = max(gain, 0)
	}
	return c
}

// extend adds the moves of next at the end.
func (c *course) extend(next *course) {
	for i := range c.gain {
		c.rise[i] = max(c.rise[i], c.gain[i]+next.rise[i])
		c.gain[i] += next.gain[i]
	}
}

// packed gives each of six small numbers a byte of one word, so that one addition adds them all.
func packed(numbers [6]int64) (word int64) {
	for i, n := range numbers {
		word += n << (8 * i)
	}
	return word
}

// A moveGroup is the text and the packed course of a few moves.
type moveGroup struct {
	text       [movesPerGroup * maxMoveBytes]byte // each name with a comma
	size       uint32
	gain, rise int64
}

// groupIndex takes four moves, one a byte, and gives each three bits.
func groupIndex(moves uint32) uint32 {
	pairs := (moves | moves>>5) & 0x003f003f
	return (pairs | pairs>>10) & 0xfff
}

// moveGroups holds every group at its index.
var moveGroups = sync.OnceValue(func() *[1 << 12]moveGroup {
	var groups [1 << 12]moveGroup
	for index := range groups {
		var c course
		g := &groups[index]
		for i := range movesPerGroup {
			if m := move(index >> (3 * i) & 7); m < directions {
				g.size += uint32(copy(g.text[g.size:], moveTable[m].text))
				c.extend(new(courseOf(m)))
			}
		}
		g.gain, g.rise = packed(c.gain), packed(c.rise)
	}
	return &groups
})

// A moveBatch is a part of a walk on its way to being text.
type moveBatch struct {
	moves  []move
	text   []byte // a comma follows each move
	course course
}

// record formats the moves and sums them up.
func (b *moveBatch) record() {
	moves := b.moves
	for len(moves)%movesPerLeg != 0 {
		moves = append(moves, noMove)
	}
	b.moves = moves[:len(b.moves)] // The next batch reuses the room.
	b.text, b.course = resized(b.text, len(moves)*maxMoveBytes+len(legText{})), course{}
	n, groups := 0, moveGroups()
	for leg := range slices.Chunk(moves, movesPerLeg) {
		n += recordLeg((*legText)(b.text[n:]), (*[movesPerLeg]move)(leg), groups, &b.course)
	}
	b.text = b.text[:n]
}

// A legText has room for a group at any offset below 512, so a masked offset needs no bounds check.
type legText [512 + len(moveGroup{}.text)]byte

// recordLeg writes the text of a leg to buf, returns its length, and extends c by them.
// A coordinate's lag is how far it is below its highest value so far.
func recordLeg(buf *legText, moves *[movesPerLeg]move, groups *[1 << 12]moveGroup, c *course) (n int) {
	const topBits = 0x80 * eachByte
	var gain, lag int64
	for i := 0; i <= len(moves)-movesPerGroup; i += movesPerGroup {
		g := &groups[groupIndex(binary.LittleEndian.Uint32(moves[i:i+movesPerGroup]))]
		*(*[len(g.text)]byte)(buf[n&511:][:len(g.text)]) = g.text
		n += int(g.size)

		// In each byte, lag becomes max(lag, rise) − gain. A top bit outlasts the subtraction where lag is the larger.
		excess := lag + (topBits - g.rise)
		larger := excess & topBits
		lag = excess&(larger-larger>>7) + (g.rise - g.gain)
		gain += g.gain
	}
	var leg course
	for i := range leg.gain {
		leg.rise[i] = (gain + lag) >> (8 * i) & 0xff
		leg.gain[i] = leg.rise[i] - lag>>(8*i)&0xff
	}
	c.extend(&leg)
	return n
}
