package hex

import (
	"bytes"

	"github.com/foldhex/foldhex/hex/internal/block"
	"github.com/foldhex/foldhex/internal/scan"
	"github.com/foldhex/foldhex/internal/solve/kernel"
)

// A leg is the part of a walk that one chunk holds.
//
// Finding the furthest point needs few of its blocks looked into. A walk of m moves
// from distance a to distance b cannot get further than (a + b + m) / 2:
//
//	a = 10, b = 12, m = 8:   out for 5 moves to 15, and back for 3
//
// So the blocks' end points raise the best first, and only blocks that could
// still beat it are searched.
type leg struct {
	end   Cube // as seen from the leg's start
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

// measure finds the leg's end and its number of moves, and reports whether text is valid.
func (l *leg) measure(k kernel.Kernel, text []byte, from block.Place) bool {
	l.kernel, l.text = k, text
	if len(text) == 0 || !block.CanStart(text[0]) {
		return l.measureSlowly()
	}
	whole := (len(text) - 1) / block.Size
	l.blocks, l.tail = whole+1, commas
	copy(l.tail[:], text[whole*block.Size:])
	if !block.Totals(k, text, from, l.totals[:whole+1]) ||
		!block.Totals(k, l.tail[:], block.Cache, l.totals[whole:whole+2]) {
		return l.measureSlowly()
	}
	l.end, l.moves = l.before(l.blocks), int64(l.totals[l.blocks].Moves)
	return true
}

func (l *leg) measureSlowly() bool {
	l.blocks, l.moves, l.end, l.low, l.high = 0, 0, Cube{}, Cube{}, Cube{}
	return l.batch.parse(l.text, func(moves []Move) {
		at, low, high := l.end, l.low, l.high
		for _, m := range moves {
			at = at.Add(m.Step())
			low = Cube{min(low.Q, at.Q), min(low.R, at.R), min(low.S, at.S)}
			high = Cube{max(high.Q, at.Q), max(high.R, at.R), max(high.S, at.S)}
		}
		l.end, l.low, l.high = at, low, high
		l.moves += int64(len(moves))
	})
}

// before returns where block i starts, as seen from the leg's start.
func (l *leg) before(i int) Cube {
	q, r := int64(l.totals[i].Q), int64(l.totals[i].R)
	return Cube{q, r, -q - r}
}

// furthest returns the greatest distance of the leg if it starts at start, or best if that is more.
func (l *leg) furthest(start Cube, best int64) int64 {
	if l.blocks == 0 {
		low, high := start.Add(l.low), start.Add(l.high)
		return max(best, high.Q, high.R, high.S, -low.Q, -low.R, -low.S)
	}

	const mostSamples = 16
	for i := l.blocks; i > 0; i -= max(shortestStretch, l.blocks/mostSamples) {
		best = max(best, start.Add(l.before(i)).Distance())
	}

	// The bound holds for a stretch of blocks as well, and rules most out in one go.
	// Stretches grow while it does, and shrink where it does not.
	var suspects suspects
	to, toDistance := l.blocks, start.Add(l.end).Distance()
	for stretch := shortestStretch; to > 0; {
		from := max(0, to-stretch)
		fromDistance := start.Add(l.before(from)).Distance()
		switch {
		case l.bound(from, to, fromDistance, toDistance) <= best:
			stretch *= 2
		case stretch > shortestStretch:
			stretch /= 2
			continue
		default:
			for i := to - 1; i >= from; i-- {
				distance := start.Add(l.before(i)).Distance()
				best = max(best, distance)
				suspects.blocks[suspects.n] = i
				if l.bound(i, i+1, distance, toDistance) > best {
					suspects.n++
				}
				toDistance = distance
			}
			if suspects.n > len(suspects.blocks)-shortestStretch {
				best = l.search(&suspects, start, best)
			}
		}
		to, toDistance = from, fromDistance
	}
	return l.search(&suspects, start, best)
}

// bound returns a distance that the blocks from..to-1 cannot pass, given those at their ends.
func (l *leg) bound(from, to int, fromDistance, toDistance int64) int64 {
	return (fromDistance + toDistance + int64(l.totals[to].Moves-l.totals[from].Moves)) >> 1
}

const (
	shortestStretch = 8 // blocks
	maxSuspects     = 8 * block.Lanes
)

// suspects lists blocks that may beat the best distance.
type suspects struct {
	blocks [maxSuspects]int
	n      int
}

// search raises best to the greatest distance inside the suspects, and empties their list.
func (l *leg) search(s *suspects, start Cube, best int64) int64 {
	var (
		texts   [maxSuspects]*block.Text
		reaches [maxSuspects]block.Reach
	)
	padded := (s.n + block.Lanes - 1) / block.Lanes * block.Lanes
	for j := range padded {
		texts[j] = &l.tail
		if j < s.n && s.blocks[j] < l.blocks-1 {
			texts[j] = (*block.Text)(l.text[s.blocks[j]*block.Size:])
		}
	}
	block.Reaches(l.kernel, texts[:padded], reaches[:])
	for j, i := range s.blocks[:s.n] {
		at, reach := start.Add(l.before(i)), &reaches[j]
		best = max(best,
			max(int64(reach[0])+at.Q, int64(reach[1])-at.Q),
			max(int64(reach[2])+at.R, int64(reach[3])-at.R),
			max(int64(reach[4])-at.S, int64(reach[5])+at.S))
	}
	s.n = 0
	return best
}
