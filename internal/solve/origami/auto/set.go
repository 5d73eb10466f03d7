package auto

import (
	"context"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/solve/origami/simd"
	"github.com/foldhex/foldhex/paper"
)

// A set collects dots from several threads: those in its box on a grid, and others as keys.
// No dot can be in both, so its size is the sum of theirs.
type set struct {
	box    simd.Box
	shared *sharedGrid // nil if each share has a grid of its own
	keys   keyPlan
	shares []*share

	size        int64 // of what the passes so far have counted
	gridCounted bool  // The first pass counts all of it.
	counted     bool
}

// A share is one thread's part of a set.
type share struct {
	grid   ownGrid
	queues queues
	keys   keyLists
	inside [simd.Cap]uint32
}

func (s *set) words() int { return int((s.box.Area() + 63) / 64) }

func (s *set) release() {
	s.resetShares()
	clear(s.shares)
	s.box, s.shared, s.shares = simd.Box{}, nil, s.shares[:0]
	s.size, s.gridCounted, s.counted = 0, false, false
}

func (s *set) resetShares() {
	for _, sh := range s.shares {
		sh.grid.reset()
		if len(sh.queues.open)+len(sh.keys.open) > 0 {
			sh.queues.reset()
			sh.keys.reset()
		}
	}
}

// add puts a worker's batch into its share. The cells are those from [simd.Batch.Place].
func (s *set) add(w *worker, sh *share, cells []uint32) {
	k := w.solver.kernel
	if s.counted {
		return
	}
	if cells == nil {
		outside := w.batch.Dots()
		if s.box.Area() > 0 {
			cells, outside = split(s.box, outside, sh.inside[:0], w.dots[:0])
		}
		sh.keys.add(k, &s.keys, &w.table, viewAs[uint64](outside), viewAs[uint64](w.dots[:]))
	}
	switch {
	case len(cells) == 0 || s.gridCounted:
	case s.shared != nil:
		s.shared.add(k, &sh.queues, cells)
	default:
		sh.grid.add(s.words(), cells)
	}
}

// split appends the cells of the dots in box to inside, and the other dots to outside.
func split(box simd.Box, dots []paper.Dot, inside []uint32, outside []paper.Dot) ([]uint32, []paper.Dot) {
	for _, d := range dots {
		if cell, ok := box.Cell(d); ok {
			inside = append(inside, cell)
		} else {
			outside = append(outside, d)
		}
	}
	return inside, outside
}

// tookKeys reports whether any dot of this pass was offered as a key.
func (s *set) tookKeys() bool {
	return slices.ContainsFunc(s.shares, func(sh *share) bool { return len(sh.keys.open) > 0 })
}

// heldKeys returns how many keys the shares hold together, and the most that one does.
func (s *set) heldKeys() (all, most int64) {
	for _, sh := range s.shares {
		all, most = all+sh.keys.held, max(most, sh.keys.held)
	}
	return all, most
}

// count ends a pass: it adds the distinct dots that the set holds to its size, and to the picture unless that is nil.
// The work comes in parts that threads can do side by side: pieces of the grid, then partitions of the keys.
func (s *solver) count(ctx context.Context, set *set, to *picture) error {
	var pieces, partitions int
	switch {
	case set.gridCounted:
	case set.shared == nil && s.threads == 1 && to == nil:
		set.size += set.shares[0].grid.marked // There is nothing to merge or to read.
	default:
		pieces = piecesOf(set.words())
	}
	held, most := set.heldKeys()
	if held > 0 {
		partitions = set.keys.partitions()
	}
	if err := s.countParts(ctx, set, pieces, partitions, to); err != nil {
		return err
	}

	set.resetShares()
	// The next range is as wide as should nearly fill the fullest share.
	growth := min(max(0.9*float64(set.keys.limit)/float64(most+1), 1), 4)
	set.gridCounted, set.counted = true, !set.keys.wanted.advance(growth)
	return nil
}

func (s *solver) countParts(ctx context.Context, set *set, pieces, partitions int, to *picture) error {
	if s.threads == 1 { // Spreading would allocate.
		for part := 0; part < pieces+partitions && ctx.Err() == nil; part++ {
			set.size += set.countPart(s.workers[0], part, pieces, to)
		}
		return ctx.Err()
	}
	var size atomic.Int64
	err := s.spread(ctx, pieces+partitions, func(w *worker, part int) error {
		size.Add(set.countPart(w, part, pieces, to))
		return nil
	})
	set.size += size.Load()
	return err
}

func (s *set) countPart(w *worker, part, pieces int, to *picture) int64 {
	if part >= pieces {
		return s.countPartition(w.solver.kernel, &w.table, part-pieces, to)
	}
	words := s.finishPiece(w.solver.kernel, part)
	if to != nil {
		s.readPiece(part, words, w.dots[:0], to)
	}
	return countBits(words)
}

func (s *set) countPartition(k kernel.Kernel, t *keyTable, partition int, to *picture) int64 {
	t.blocks = t.blocks[:0]
	for _, sh := range s.shares {
		t.blocks = sh.keys.take(t.blocks, &s.keys, partition, s.keys.wanted.span())
	}
	held, _ := s.heldKeys()
	mean := held / int64(s.keys.partitions())
	if to == nil {
		return t.distinct(k, t.blocks, mean, nil)
	}
	return t.distinct(k, t.blocks, mean, func(keys []uint64) { to.add(viewAs[paper.Dot](keys)) })
}

// finishPiece returns the words of a piece with the cells of all threads, or none if it has no cell.
func (s *set) finishPiece(k kernel.Kernel, piece int) (merged []uint64) {
	if s.shared != nil {
		return s.shared.finish(k, piece, s.shares)
	}
	for _, sh := range s.shares {
		words := sh.grid.piece(piece)
		if len(merged) == 0 {
			merged = words
			continue
		}
		for i, word := range words {
			merged[i] |= word
		}
	}
	return merged
}

// readPiece adds the dots of a piece to a picture, with buf as room for some at a time.
func (s *set) readPiece(piece int, words []uint64, buf []paper.Dot, to *picture) {
	for i, word := range words {
		for ; word != 0; word &= word - 1 {
			cell := uint32(piece*slabWords+i)*64 + uint32(bits.TrailingZeros64(word))
			x, y := int32(cell%s.box.Width), int32(cell/s.box.Width)
			buf = append(buf, paper.Dot{X: s.box.Corner.X + x, Y: s.box.Corner.Y + y})
		}
		if cap(buf)-len(buf) < 64 {
			to.add(buf)
			buf = buf[:0]
		}
	}
	to.add(buf)
}
