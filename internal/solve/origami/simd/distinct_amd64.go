//go:build !purego

package simd

import "github.com/foldhex/foldhex/internal/solve/kernel"

// A claim is 32 bits: the hash of a cell, whose top picks the slot, and then the cell's position.
const (
	slotBits     = 12
	positionBits = 11
	counterCap   = 1 << positionBits
	maxCounted   = 1 << (32 - positionBits) // cells in a box
	lanes        = 16
)

// A DistinctCounter counts the distinct ones among a few cells, in a table that needs no clearing.
//
// In a round, every cell writes a claim to its slot: its hash and its position.
// Then each looks at what is left there, which is always a claim of this round:
//
//	cell      a         b           a        c
//	slot      5         5           5        2
//	finds     3rd, a    3rd, a      3rd, a   4th, c
//	so it is  a repeat  undecided   counted  counted
//
// The undecided go through another round with new hashes. Each round counts at least one cell.
type DistinctCounter struct {
	cells [counterCap + lanes]uint32
	table [1 << slotBits]uint32
	n     int
}

// CountedCells returns the most cells of a box in which a counter can take so many dots, or 0.
func CountedCells(k kernel.Kernel, dots int64) int64 {
	if k != kernel.AVX512 || dots > counterCap {
		return 0
	}
	return maxCounted
}

// Add takes all of cells, which are below limit, or none if they do not fit or the kernel has no counter.
func (t *DistinctCounter) Add(k kernel.Kernel, cells []uint32, limit int) bool {
	if int64(limit) > CountedCells(k, int64(t.n+len(cells))) {
		return false
	}
	t.n += copy(t.cells[t.n:], cells)
	return true
}

// Take empties the counter, and returns its cells until the next call.
func (t *DistinctCounter) Take() []uint32 {
	cells := t.cells[:t.n]
	t.n = 0
	return cells
}

// Count empties the counter, and returns how many of its cells were distinct.
func (t *DistinctCounter) Count() (distinct int) {
	for t.n > 0 {
		won, undecided := distinctAVX512(&t.cells[0], &t.table[0], t.n)
		distinct, t.n = distinct+won, undecided
	}
	return distinct
}

// distinctAVX512 does one round, and moves the undecided cells' hashes to the front.
//
//go:noescape
func distinctAVX512(cells, table *uint32, n int) (won, undecided int)
