package hexwalk

import (
	"sync"

	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/internal/solve/hexwalk/simd"
)

// blocksPerBatch keeps the reader's batch of moves in the first-level cache.
const blocksPerBatch = 32

// A chunk is the part of a walk that one worker has in hand, with room for the work on it.
type chunk struct {
	simd.Text
	batch      []hex.Move                          // only the reader needs one
	candidates [simd.MaxBlocks + simd.Lanes]uint16 // blocks that may hold the furthest point
}

var chunks = sync.Pool{New: func() any { return new(chunk) }}

func newChunk() *chunk { return chunks.Get().(*chunk) }

func (c *chunk) release() {
	c.Unload() // The pool must not keep the input alive.
	chunks.Put(c)
}

// sum returns where the chunk ends, as seen from its start, and its number of moves.
func (c *chunk) sum() (end hex.Cube, moves int64) {
	all := &c.Totals()[c.Blocks()]
	q, r := int64(all.Q), int64(all.R)
	return hex.Cube{Q: q, R: r, S: -q - r}, int64(all.Moves)
}

// list passes the chunk's moves to each, in batches.
func (c *chunk) list(each func([]hex.Move)) {
	if c.batch == nil {
		c.batch = make([]hex.Move, blocksPerBatch*simd.Size)
	}
	for from := 0; from < c.Blocks(); from += blocksPerBatch {
		if moves := simd.Moves(&c.Text, from, min(from+blocksPerBatch, c.Blocks()), c.batch); len(moves) > 0 {
			each(moves)
		}
	}
}
