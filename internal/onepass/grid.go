package onepass

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/bits-and-blooms/bitset"
)

// Threads merge, share and read a grid in pieces, each of which fits a core's own cache.
const (
	cellsAPiece = 1 << 20
	wordsAPiece = cellsAPiece / 64
	wordsALine  = 8 // of the cache
	maxQueue    = 8 << 10
)

func pieceOf(words []uint64, i int) []uint64 {
	return words[i*wordsAPiece : min((i+1)*wordsAPiece, len(words))]
}

// mark has no branch that depends on the grid, so the CPU waits for many cache misses at once.
func mark(words []uint64, cells []uint32) {
	for _, cell := range cells {
		words[cell/64] |= 1 << (cell % 64)
	}
}

// An ownGrid is a small grid that one thread has to itself. It is all zeros between runs.
type ownGrid struct {
	words []uint64 // empty until it is needed

	// While the dots are few, going back to their words is quicker than going through all.
	trail     []uint32
	lostTrail bool
}

func (g *ownGrid) add(words int, cells []uint32) {
	if len(g.words) == 0 {
		g.words = slices.Grow(g.words, words)[:words]
	}
	mark(g.words, cells)
	if g.lostTrail = g.lostTrail || len(g.trail)+len(cells) > words/4; !g.lostTrail {
		g.trail = append(g.trail, cells...)
	}
}

// drain empties the grid, and returns how many dots it held.
func (g *ownGrid) drain() (dots int) {
	words := g.words
	if g.lostTrail {
		dots = int(bitset.From(words).Count())
		clear(words)
	} else {
		for _, cell := range g.trail {
			dots += bits.OnesCount64(words[cell/64])
			words[cell/64] = 0
		}
	}
	*g = ownGrid{words: words[:0], trail: g.trail[:0]}
	return dots
}

// A sharedGrid is the one grid of all threads. In a large one, nearly every mark would miss
// the cache. So cells queue up by piece, and a full queue is marked in one go, under a lock
// that costs next to nothing a cell.
type sharedGrid struct {
	words    []uint64
	pieces   []sharedPiece
	queueLen int
}

type sharedPiece struct {
	sync.Mutex
	touched bool
	fetched uint64 // keeps the compiler from dropping the loads in mark
}

func newSharedGrid(words, threads int) *sharedGrid {
	pieces := (words + wordsAPiece - 1) / wordsAPiece
	return &sharedGrid{make([]uint64, words), make([]sharedPiece, pieces), min(spareBytes/4/threads/pieces, maxQueue)}
}

func (g *sharedGrid) mark(piece int, cells []uint32) {
	p := &g.pieces[piece]
	p.Lock()
	defer p.Unlock()
	switch words := pieceOf(g.words, piece); {
	case !p.touched:
		// A fresh page that is read first and then written faults twice.
		p.touched = true
		clear(words)
	case len(cells) >= len(words)/wordsALine/4:
		// Memory delivers lines in order several times as fast as at random.
		var sum uint64
		for i := 0; i < len(words); i += wordsALine {
			sum += words[i]
		}
		p.fetched = sum
	}
	mark(g.words, cells)
}

// queues holds the cells that one thread has yet to mark in a sharedGrid.
type queues struct {
	cells []uint32 // queueLen for each piece
	lens  []int    // empty until there is a cell
}

func (q *queues) add(g *sharedGrid, cells []uint32) {
	if len(q.lens) == 0 {
		q.lens = zeroed(q.lens, len(g.pieces))
		q.cells = slices.Grow(q.cells[:0], len(g.pieces)*g.queueLen)[:len(g.pieces)*g.queueLen]
	}
	queued, lens, queueLen := q.cells, q.lens, g.queueLen
	for _, cell := range cells {
		piece := int(cell / cellsAPiece)
		n := lens[piece]
		queued[piece*queueLen+n] = cell
		if lens[piece] = n + 1; n+1 == queueLen {
			q.flush(g, piece)
		}
	}
}

func (q *queues) flush(g *sharedGrid, piece int) {
	if len(q.lens) > 0 && q.lens[piece] > 0 {
		g.mark(piece, q.cells[piece*g.queueLen:][:q.lens[piece]])
		q.lens[piece] = 0
	}
}

func (q *queues) release() { q.lens = q.lens[:0] }
