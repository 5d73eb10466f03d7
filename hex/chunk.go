package hex

import (
	"bytes"

	"github.com/foldhex/foldhex/hex/internal/block"
	"github.com/foldhex/foldhex/internal/scan"
	"github.com/foldhex/foldhex/internal/solve/kernel"
)

// A chunk is the part of a walk that one chunk holds.
//
// Finding the furthest point needs few of its blocks looked into. A walk of m moves
// from distance a to distance b cannot get further than (a + b + m) / 2:
//
//	a = 10, b = 12, m = 8:   out for 5 moves to 15, and back for 3
//
// So the blocks' end points raise the best first, and only blocks that could
// still beat it are searched.
type chunk struct {
	end   Cube // as seen from the chunk's start
	moves int64

	kernel kernel.Kernel
	text   []byte
	blocks int                                        // the last of them is tail
	tail   block.Text                                 // the end of text, padded with commas
	totals [scan.ChunkSize/block.Size + 1]block.Total // before each block, and after the last

	// Where the kernels decline the text, blocks is 0 and the general reader finds these.
	low, high Cube
	batch     moveBatch
}

var commas = block.Text(bytes.Repeat([]byte{','}, len(block.Text{})))

// measure finds the chunk's end and its number of moves, and reports whether text is valid.
func (c *chunk) measure(k kernel.Kernel, text []byte, from block.Place) bool {
	c.kernel, c.text = k, text
	if len(text) == 0 || !block.CanStart(text[0]) {
		return c.measureSlowly()
	}
	whole := (len(text) - 1) / block.Size
	c.blocks, c.tail = whole+1, commas
	copy(c.tail[:], text[whole*block.Size:])
	if !block.Totals(k, text, from, c.totals[:whole+1]) ||
		!block.Totals(k, c.tail[:], block.Cache, c.totals[whole:whole+2]) {
		return c.measureSlowly()
	}
	c.end, c.moves = c.before(c.blocks), int64(c.totals[c.blocks].Moves)
	return true
}

func (c *chunk) measureSlowly() bool {
	c.blocks, c.moves, c.end, c.low, c.high = 0, 0, Cube{}, Cube{}, Cube{}
	return c.batch.parse(c.text, func(moves []Move) {
		at, low, high := c.end, c.low, c.high
		for _, m := range moves {
			at = at.Add(m.Step())
			low = Cube{min(low.Q, at.Q), min(low.R, at.R), min(low.S, at.S)}
			high = Cube{max(high.Q, at.Q), max(high.R, at.R), max(high.S, at.S)}
		}
		c.end, c.low, c.high = at, low, high
		c.moves += int64(len(moves))
	})
}

// before returns where block i starts, as seen from the chunk's start.
func (c *chunk) before(i int) Cube {
	q, r := int64(c.totals[i].Q), int64(c.totals[i].R)
	return Cube{q, r, -q - r}
}

// furthest returns the greatest distance of the chunk if it starts at start, or best if that is more.
func (c *chunk) furthest(start Cube, best int64) int64 {
	if c.blocks == 0 {
		low, high := start.Add(c.low), start.Add(c.high)
		return max(best, high.Q, high.R, high.S, -low.Q, -low.R, -low.S)
	}

	const mostSamples = 16
	for i := c.blocks; i > 0; i -= max(shortestStretch, c.blocks/mostSamples) {
		best = max(best, start.Add(c.before(i)).Distance())
	}

	// The bound holds for a stretch of blocks as well, and rules most out in one go.
	// Stretches grow while it does, and shrink where it does not.
	var candidates candidates
	to, toDistance := c.blocks, start.Add(c.end).Distance()
	for stretch := shortestStretch; to > 0; {
		from := max(0, to-stretch)
		fromDistance := start.Add(c.before(from)).Distance()
		switch {
		case c.bound(from, to, fromDistance, toDistance) <= best:
			stretch *= 2
		case stretch > shortestStretch:
			stretch /= 2
			continue
		default:
			for i := to - 1; i >= from; i-- {
				distance := start.Add(c.before(i)).Distance()
				best = max(best, distance)
				candidates.blocks[candidates.n] = i
				if c.bound(i, i+1, distance, toDistance) > best {
					candidates.n++
				}
				toDistance = distance
			}
			if candidates.n > len(candidates.blocks)-shortestStretch {
				best = c.search(&candidates, start, best)
			}
		}
		to, toDistance = from, fromDistance
	}
	return c.search(&candidates, start, best)
}

// bound returns a distance that the blocks from..to-1 cannot pass, given those at their ends.
func (c *chunk) bound(from, to int, fromDistance, toDistance int64) int64 {
	return (fromDistance + toDistance + int64(c.totals[to].Moves-c.totals[from].Moves)) >> 1
}

const (
	shortestStretch = 8 // blocks
	maxCandidates   = 8 * block.Lanes
)

// candidates lists blocks that may beat the best distance.
type candidates struct {
	blocks [maxCandidates]int
	n      int
}

// search raises best to the greatest distance inside the candidates, and empties their list.
func (c *chunk) search(s *candidates, start Cube, best int64) int64 {
	var (
		texts   [maxCandidates]*block.Text
		reaches [maxCandidates]block.Reach
	)
	padded := (s.n + block.Lanes - 1) / block.Lanes * block.Lanes
	for j := range padded {
		texts[j] = &c.tail
		if j < s.n && s.blocks[j] < c.blocks-1 {
			texts[j] = (*block.Text)(c.text[s.blocks[j]*block.Size:])
		}
	}
	block.Reaches(c.kernel, texts[:padded], reaches[:])
	for j, i := range s.blocks[:s.n] {
		at, reach := start.Add(c.before(i)), &reaches[j]
		best = max(best,
			max(int64(reach[0])+at.Q, int64(reach[1])-at.Q),
			max(int64(reach[2])+at.R, int64(reach[3])-at.R),
			max(int64(reach[4])-at.S, int64(reach[5])+at.S))
	}
	s.n = 0
	return best
}
