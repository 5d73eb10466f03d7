package onepass

import (
	"math/bits"

	"github.com/bits-and-blooms/bitset"

	"github.com/foldhex/foldhex/internal/solve/batch"
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/paper"
)

const (
	// maxOwnGrid is the size of the largest grid of which each thread gets a copy.
	maxOwnGrid = 2 << 20
	// spareBytes is the most that all threads together spend on such copies, or else on queues.
	spareBytes = 24 << 20
)

// A set collects dots from several threads: those in its box on a grid, and others as keys.
// No dot can be in both, so its size is the sum of theirs.
type set struct {
	box     batch.Box
	threads int
	shared  *sharedGrid // nil if each share has a grid of its own
	spare   []uint64    // memory for it, kept between runs
	layout  keyLayout
	shares  []*share

	grids [][]uint64 // once all dots are in; the first receives the others
}

// A share is one thread's part of a set.
type share struct {
	grid    ownGrid
	queues  queues
	outside [batch.Cap]paper.Dot
	inside  [batch.Cap]uint32
	keys    keyLists
	table   keyTable
}

func (s *set) words() int { return int((s.box.Area() + 63) / 64) }

func (s *set) plan(box batch.Box, dots int64, threads int, maxGrid int64) {
	s.box, s.threads, s.layout = box, threads, newKeyLayout(dots, threads)
	if bytes := 8 * int64(s.words()); bytes > maxOwnGrid || bytes > 0 && bytes*int64(threads-1) > min(spareBytes, maxGrid-bytes) {
		if cap(s.spare) < s.words() {
			s.spare = make([]uint64, s.words())
		}
		s.shared = newSharedGrid(s.spare[:s.words()], threads)
	}
}

func (sh *share) release() {
	sh.grid.release()
	sh.queues.release()
	sh.keys.release()
}

// add puts a batch into the set. The cells are those from [batch.Batch.Place].
func (sh *share) add(k kernel.Kernel, s *set, b *batch.Batch, cells []uint32) {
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
		sh.queues.add(s.shared, cells)
	} else {
		sh.grid.add(k, s.words(), cells)
	}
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
func zeroed[T any](old []T, n int) []T {
	if n > cap(old) {
		return make([]T, n)
	}
	clear(old[:n])
	return old[:n]
}

// seal ends the adding, and returns how many pieces the set has: stretches of
// the grid, then partitions of the keys. Threads can work on pieces side by side.
func (s *set) seal() (pieces int) {
	if s.shared != nil {
		s.grids = append(s.grids, s.shared.words)
	}
	for _, sh := range s.shares {
		if sh.grid.flush(s.words()); len(sh.grid.words) > 0 {
			s.grids = append(s.grids, sh.grid.words)
		}
	}
	return s.gridPieces() + s.layout.partitions()
}

func (s *set) gridPieces() int {
	if len(s.grids) == 0 {
		return 0
	}
	return (s.words() + wordsPerPiece - 1) / wordsPerPiece
}

// settle rids a piece of the dots that it holds twice, and returns its size.
func (s *set) settle(piece int, table *keyTable) int64 {
	if piece >= s.gridPieces() {
		return table.dedupe(s, piece-s.gridPieces())
	}
	if s.shared != nil {
		s.shared.mark(piece, nil) // clears it if no dot has
		for _, sh := range s.shares {
			sh.queues.flush(s.shared, piece)
		}
	}
	merged := bitset.From(pieceOf(s.grids[0], piece))
	for _, grid := range s.grids[1:] {
		merged.InPlaceUnion(bitset.From(pieceOf(grid, piece)))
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
	for i, word := range pieceOf(s.grids[0], piece) {
		for ; word != 0; word &= word - 1 {
			cell := uint32(piece*wordsPerPiece+i)*64 + uint32(bits.TrailingZeros64(word))
			buf = append(buf, paper.Dot{X: s.box.Corner.X + int32(cell%s.box.Width), Y: s.box.Corner.Y + int32(cell/s.box.Width)})
		}
		if cap(buf)-len(buf) < 64 {
			each(buf)
			buf = buf[:0]
		}
	}
	each(buf)
}
