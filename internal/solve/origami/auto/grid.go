package auto

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/foldhex/foldhex/internal/solve/kernel"
)

// Threads merge, share and read a grid in pieces of one slab, which fits a core's own cache.
const (
	pieceBits         = 20
	cellsPerPiece     = 1 << pieceBits
	wordsPerCacheLine = 8
)

func piecesOf(words int) int { return (words + slabWords - 1) / slabWords }

// An ownGrid is a small grid that one thread has to itself.
type ownGrid struct {
	words  []uint64 // empty until it is needed
	marked int64
}

func (g *ownGrid) add(words int, cells []uint32) {
	if len(g.words) == 0 {
		g.words = zeroed(g.words, words)
	}
	g.marked += markAndCount(g.words, cells)
}

// markAndCount sets the bits of cells and returns how many were new. It has no
// branch that depends on the grid, so the CPU waits for many cache misses at once.
func markAndCount(words []uint64, cells []uint32) (added int64) {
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

// piece returns the words of a piece, or none if the grid has no cell.
func (g *ownGrid) piece(i int) []uint64 {
	return g.words[min(i*slabWords, len(g.words)):min((i+1)*slabWords, len(g.words))]
}

func (g *ownGrid) reset() { g.words, g.marked = g.words[:0], 0 }

// A sharedGrid is the one grid of all threads. In a large one, nearly every mark would miss
// the cache. So cells queue up by piece, and a queue is marked in one go.
//
// The longer the queues, the fewer times each piece is fetched. A thread that has used up its blocks
// gets more by marking the next piece in turn. That piece has waited longest, so its queue is
// twice as long as the average: queues that were marked when full would need twice the memory.
type sharedGrid struct {
	slabs      *slabList
	pieces     []sharedPiece
	blockCells int
	maxBlocks  int // for one thread to make
	turn       atomic.Uint64
}

type sharedPiece struct {
	sync.Mutex
	words   *slab // nil until it is first marked
	queue   [][]uint32
	queued  atomic.Bool // lets a thread pass an empty queue without the lock
	fetched uint64      // keeps the compiler from dropping the loads in mark
}

func newSharedGrid(slabs *slabList, words, threads int, queueBytes int64) *sharedGrid {
	g := &sharedGrid{slabs: slabs, pieces: make([]sharedPiece, piecesOf(words))}
	perThread := queueBytes / int64(threads)
	g.blockCells = blockBytes(perThread/4/int64(len(g.pieces))) / 4
	g.maxBlocks = int(perThread) / 4 / g.blockCells
	return g
}

// queues holds the blocks that one thread is filling for a sharedGrid.
type queues struct {
	buckets[uint32]
	made int // blocks
}

func (g *sharedGrid) add(k kernel.Kernel, q *queues, cells []uint32) {
	if len(q.open) == 0 {
		q.start(len(g.pieces))
		q.made = 0
	}
	q.add(k, bucketHash{1, pieceBits}, cells, func(piece int, full []uint32) []uint32 {
		if full != nil {
			g.pieces[piece].enqueue(full)
			// Should other threads empty every queue first, this one makes a block more.
			for tries := 0; len(q.free) == 0 && q.made >= g.maxBlocks && tries < len(g.pieces); tries++ {
				q.free = g.markQueue(k, int(g.turn.Add(1)%uint64(len(g.pieces))), q.free)
			}
		}
		if len(q.free) == 0 {
			q.made++
		}
		return q.newBlock(g.slabs, g.blockCells)
	})
}

func (p *sharedPiece) enqueue(block []uint32) {
	p.Lock()
	defer p.Unlock()
	p.queue = append(p.queue, block)
	p.queued.Store(true)
}

// markQueue empties the queue of a piece, and appends its blocks to free.
func (g *sharedGrid) markQueue(k kernel.Kernel, piece int, free [][]uint32) [][]uint32 {
	p := &g.pieces[piece]
	if !p.queued.Load() {
		return free
	}
	p.Lock()
	defer p.Unlock()
	switch {
	case p.words == nil:
		p.words = g.slabs.take()
		clear(p.words[:])
	case len(p.queue)*g.blockCells >= slabWords/wordsPerCacheLine/4:
		// Memory delivers lines in order several times as fast as at random.
		var sum uint64
		for i := 0; i < slabWords; i += wordsPerCacheLine {
			sum += p.words[i]
		}
		p.fetched = sum
	}
	for i, block := range p.queue {
		mark(k, p.words, block, p.queue[min(i+1, len(p.queue)-1)])
	}
	free, p.queue = append(free, p.queue...), p.queue[:0]
	p.queued.Store(false)
	return free
}

// finish marks what is left of a piece once all cells are in, and returns its words, if any.
func (g *sharedGrid) finish(k kernel.Kernel, piece int, shares []*share) []uint64 {
	p := &g.pieces[piece]
	for _, sh := range shares {
		if cells := sh.queues.take(piece); len(cells) > 0 {
			p.enqueue(cells)
		}
	}
	if g.markQueue(k, piece, p.queue[:0]); p.words == nil {
		return nil
	}
	return p.words[:]
}

func countBits(words []uint64) (n int64) {
	for _, word := range words {
		n += int64(bits.OnesCount64(word))
	}
	return n
}
