//go:build !purego

package batch

import "github.com/foldhex/foldhex/internal/solve/kernel"

const (
	slotBits = 12
	// counterCap is at most 1<<slotBits, since a claim has that many bits for its cell's position.
	counterCap = 2 * Cap
	// stagger keeps a counter's lists from being whole pages apart, where a load
	// from one would wait for the stores to another.
	stagger = 80
)

// A DistinctCounter counts the distinct ones among a few cells, in a table that needs no clearing.
//
// In a round, every cell writes a claim to its slot: its position, and the bits of its hash that the
// slot does not tell. Then each looks at what is left there, which is always a claim of this round:
//
//	cell      a         b           a        c
//	slot      5         5           5        2
//	finds     3rd, a    3rd, a      3rd, a   4th, c
//	so it is  a repeat  undecided   counted  counted
//
// The undecided play the next round with new hashes. Each round counts at least one cell.
type DistinctCounter struct {
	cells, slots, claims [counterCap + stagger]uint32
	table                [1<<slotBits + 1]uint32 // The last slot is for a vector's unused elements.
	n                    int
}

// Add takes all of cells or, if they do not fit or the kernel has no counter, none.
func (t *DistinctCounter) Add(k kernel.Kernel, cells []uint32) bool {
	if k != kernel.AVX512 || t.n+len(cells) > counterCap {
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
		won, undecided := distinctAVX512(&t.cells[0], &t.slots[0], &t.claims[0], &t.table[0], t.n)
		distinct, t.n = distinct+won, undecided
	}
	return distinct
}

// distinctAVX512 plays one round, and moves the undecided cells' hashes to the front.
//
//go:noescape
func distinctAVX512(cells, slots, claims, table *uint32, n int) (won, undecided int)
