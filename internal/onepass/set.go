package onepass

import (
	"math/bits"
	"sync/atomic"

	"github.com/bits-and-blooms/bitset"

	"github.com/foldhex/foldhex/internal/onepass/batch"
	"github.com/foldhex/foldhex/paper"
)

const (
	// spareGrids is the most bytes spent on giving each thread a grid of its own.
	// Past it they share one, and pay for atomic writes.
	spareGrids = 24 << 20
	// pooledGrid is the size of the largest grid that is kept for the next run.
	pooledGrid = 32 << 20
	// wordsAPiece is the size of the pieces in which threads merge and read a grid.
	wordsAPiece = 16 << 10
)

// A set collects dots from several threads: those in its box on a grid, and others as keys.
// No dot can be in both, so its size is the sum of theirs.
type set struct {
	box     batch.Box
	threads int
	shared  []uint64 // the one grid, unless each share has its own
	layout  keyLayout
	shares  []*share

	grids [][]uint64 // once all dots are in; the first receives the others
}

// A share is one thread's part of a set.
type share struct {
	grid    []uint64 // empty until it is needed
	outside [batch.Cap]paper.Dot
	inside  [batch.Cap]uint32
	marked  int64 // bits set in grid
	keys    keyLists
	table   keyTable
}

func (s *set) words() int { return int((s.box.Area() + 63) / 64) }

func (s *set) plan(box batch.Box, dots int64, threads int, maxGrid int64) {
	s.box, s.threads, s.layout = box, threads, newKeyLayout(dots, threads)
	if bytes := 8 * int64(s.words()); threads > 1 && bytes > 0 && bytes*int64(threads-1) > min(spareGrids, maxGrid-bytes) {
		s.shared = make([]uint64, s.words())
	}
}

func (sh *share) release() {
	if sh.grid, sh.marked = sh.grid[:0], 0; 8*cap(sh.grid) > pooledGrid {
		sh.grid = nil
	}
	sh.keys.release()
}

// add puts a batch into the set. The cells are those from [batch.Batch.Place].
func (sh *share) add(s *set, b *batch.Batch, cells []uint32) {
	if s.box.Area() == 0 {
		sh.keys.add(s.layout, b.Dots())
		return
	}
	if cells == nil {
		var outside []paper.Dot
		cells, outside = sh.split(s.box, b.Dots())
		sh.keys.add(s.layout, outside)
	}
	if s.shared != nil {
		markShared(s.shared, cells)
		return
	}
	if len(sh.grid) == 0 {
		sh.grid = zeroed(sh.grid, s.words())
	}
	sh.marked += mark(sh.grid, cells)
}

func (sh *share) split(box batch.Box, dots []paper.Dot) (inside []uint32, outside []paper.Dot) {
	inside, outside = sh.inside[:0], sh.outside[:0]
	for _, d := range dots {
		if cell, ok := box.Cell(d); ok {
			inside = append(inside, cell)
		} else {
			outside = append(outside, d)
		}
	}
	return inside, outside
}

// zeroed returns n zeros, in the memory of old if they fit.
func zeroed(old []uint64, n int) []uint64 {
	if n > cap(old) {
		return make([]uint64, n)
	}
	clear(old[:n])
	return old[:n]
}

// mark sets the bits of cells and returns how many were new. It has no branch
// that depends on the grid, so the CPU waits for many cache misses at once.
func mark(grid []uint64, cells []uint32) (added int64) {
	for _, cell := range cells {
		word := &grid[cell/64]
		old := *word
		*word = old | 1<<(cell%64)
		if old&(1<<(cell%64)) == 0 {
			added++
		}
	}
	return added
}

// markShared is mark for a grid that other threads write too. An atomic write waits for
// its cache miss alone, so a first loop reads the words, and keeps the cells still unmarked.
func markShared(grid []uint64, cells []uint32) {
	n := 0
	for _, cell := range cells {
		cells[n] = cell
		n += int(^atomic.LoadUint64(&grid[cell/64]) >> (cell % 64) & 1)
	}
	for _, cell := range cells[:n] {
		atomic.OrUint64(&grid[cell/64], 1<<(cell%64))
	}
}

// seal ends the adding, and returns how many pieces the set has: stretches of
// the grid, then partitions of the keys. Threads can work on pieces side by side.
func (s *set) seal() (pieces int) {
	if s.shared != nil {
		s.grids = append(s.grids, s.shared)
	}
	for _, sh := range s.shares {
		if len(sh.grid) > 0 {
			s.grids = append(s.grids, sh.grid)
		}
	}
	return s.gridPieces() + s.layout.partitions()
}

func (s *set) gridPieces() int {
	if len(s.grids) == 0 {
		return 0
	}
	return (s.words() + wordsAPiece - 1) / wordsAPiece
}

func gridPiece(grid []uint64, i int) []uint64 {
	return grid[i*wordsAPiece : min((i+1)*wordsAPiece, len(grid))]
}

// settle rids a piece of the dots that it holds twice, and returns its size.
func (s *set) settle(piece int, table *keyTable) int64 {
	if piece >= s.gridPieces() {
		return table.dedupe(s, piece-s.gridPieces())
	}
	merged := bitset.From(gridPiece(s.grids[0], piece))
	for _, grid := range s.grids[1:] {
		merged.InPlaceUnion(bitset.From(gridPiece(grid, piece)))
	}
	return int64(merged.Count())
}

// read passes the dots of a settled piece to each, some at a time, with buf as room for them.
func (s *set) read(piece int, buf []paper.Dot, each func([]paper.Dot)) {
	if partition := piece - s.gridPieces(); partition >= 0 {
		for _, sh := range s.shares {
			for _, block := range sh.keys.blocks(partition) {
				each(block)
			}
		}
		return
	}
	buf = buf[:0]
	for i, word := range gridPiece(s.grids[0], piece) {
		for ; word != 0; word &= word - 1 {
			cell := uint32(piece*wordsAPiece+i)*64 + uint32(bits.TrailingZeros64(word))
			buf = append(buf, paper.Dot{X: s.box.Corner.X + int32(cell%s.box.Width), Y: s.box.Corner.Y + int32(cell/s.box.Width)})
		}
		if cap(buf)-len(buf) < 64 {
			each(buf)
			buf = buf[:0]
		}
	}
	each(buf)
}
