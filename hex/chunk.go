package hex

import (
	"sync"

	"github.com/foldhex/foldhex/hex/internal/block"
)

// blocksPerBatch keeps the reader's batch of moves in the first-level cache.
const blocksPerBatch = 32

// A chunk is the part of a walk that one worker has in hand, with room for the work on it.
type chunk struct {
	block.Text
	batch      []Move                                // only the reader needs one
	candidates [block.MaxBlocks + block.Lanes]uint16 // blocks that may hold the furthest point
}

var chunks = sync.Pool{New: func() any { return new(chunk) }}

func newChunk() *chunk { return chunks.Get().(*chunk) }

func (c *chunk) release() {
	c.Unload() // The pool must not keep the input alive.
	chunks.Put(c)
}

// sum returns where the chunk ends, as seen from its start, and its number of moves.
func (c *chunk) sum() (end Cube, moves int64) {
	all := &c.Totals()[c.Blocks()]
	q, r := int64(all.Q), int64(all.R)
	return Cube{q, r, -q - r}, int64(all.Moves)
}

func placeOf(copied bool) block.Place {
	if copied {
		return block.Cache
	}
	return block.Memory
}
