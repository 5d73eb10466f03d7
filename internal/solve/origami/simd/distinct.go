package simd

import "github.com/foldhex/foldhex/internal/solve/kernel"

// A claim is 32 bits: the hash of a cell, whose top picks the slot, and then the cell's position.
const (
	slotBits     = 12
	positionBits = 11
	counterCap   = 1 << positionBits
	maxCounted   = 1 << (32 - positionBits) // cells in a box
	hashFactor   = 0x13c6ef                 // It is odd, so a hash stands for its cell.
)

// A distinctCounter counts the distinct ones among a few cells, in a table that needs no clearing.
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
type distinctCounter struct {
	cells [counterCap + 2*lanes]uint32
	table [1 << slotBits]uint32
	n     int
}

// count empties the counter, and returns how many of its cells were distinct.
func (c *distinctCounter) count(k kernel.Kernel) (distinct int) {
	for c.n > 0 {
		won, undecided := distinctRound(k, c)
		distinct, c.n = distinct+won, undecided
	}
	return distinct
}

// distinctPortable does one round, and moves the undecided cells' hashes to the front.
func distinctPortable(cells []uint32, table *[1 << slotBits]uint32) (won, undecided int) {
	for i, cell := range cells {
		claim := cell*(hashFactor<<positionBits) + uint32(i)
		cells[i], table[claim>>(32-slotBits)] = claim, claim
	}
	for _, claim := range cells {
		difference := claim ^ table[claim>>(32-slotBits)]
		cells[undecided] = claim >> positionBits
		// Both tests are the sign of a subtraction, so that no branch depends on the cells.
		won += int((uint64(difference) - 1) >> 63)
		undecided += int((counterCap - 1 - uint64(difference)) >> 63)
	}
	return won, undecided
}
