package onepass

import (
	"slices"
	"sync"

	"github.com/foldhex/foldhex/internal/solve/batch"
	"github.com/foldhex/foldhex/internal/solve/kernel"
)

// Threads merge, share and read a grid in pieces, each of which fits a core's own cache.
const (
	cellsPerPiece     = 1 << 20
	wordsPerPiece     = cellsPerPiece / 64
	wordsPerCacheLine = 8 // of the cache
	maxQueue          = 8 << 10
)

func pieceOf(words []uint64, i int) []uint64 {
	return words[i*wordsPerPiece : min((i+1)*wordsPerPiece, len(words))]
}

// mark sets the bits of cells and returns how many were new. It has no branch
// that depends on the grid, so the CPU waits for many cache misses at once.
func mark(words []uint64, cells []uint32) (added int64) {
	for _, cell := range cells {
		word := &words[cell/64]
		old := *word
		*word = old | 1<<(cell%64)
		if old&(1<<(cell%64)) == 0 {
			added++
		}
	}
	return added
}

// An ownGrid is a small grid that one thread has to itself. Its first cells wait
// in a counter: if no more come, counting them there is cheaper than clearing the words.
type ownGrid struct {
	waiting batch.DistinctCounter
	words   []uint64 // empty until it is needed
	marked  int64
}

func (g *ownGrid) add(k kernel.Kernel, words int, cells []uint32) {
	if len(g.words) == 0 && g.waiting.Add(k, cells) {
		return
	}
	g.flush(words)
	g.mark(words, cells)
}

// flush marks the cells that wait.
func (g *ownGrid) flush(words int) { g.mark(words, g.waiting.Take()) }

func (g *ownGrid) mark(words int, cells []uint32) {
	if len(g.words) == 0 && len(cells) > 0 {
		g.words = zeroed(g.words, words)
	}
	g.marked += mark(g.words, cells)
}

// count returns the number of distinct cells, after which the grid is of no more use.
func (g *ownGrid) count() int64 { return g.marked + int64(g.waiting.Count()) }

func (g *ownGrid) release() {
	g.waiting.Take()
	g.words, g.marked = g.words[:0], 0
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

// newSharedGrid takes words as they are: whichever thread first marks a piece clears it.
func newSharedGrid(words []uint64, threads int) *sharedGrid {
	pieces := (len(words) + wordsPerPiece - 1) / wordsPerPiece
	return &sharedGrid{words, make([]sharedPiece, pieces), min(spareBytes/4/threads/pieces, maxQueue)}
}

func (g *sharedGrid) mark(piece int, cells []uint32) {
	p := &g.pieces[piece]
	p.Lock()
	defer p.Unlock()
	switch words := pieceOf(g.words, piece); {
	case !p.touched:
		p.touched = true
		clear(words)
	case len(cells) >= len(words)/wordsPerCacheLine/4:
		// Memory delivers lines in order several times as fast as at random.
		var sum uint64
		for i := 0; i < len(words); i += wordsPerCacheLine {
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
		piece := int(cell / cellsPerPiece)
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
