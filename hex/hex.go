// Package hex solves the hex walk: moves from the origin of a flat-topped hex grid.
//
//	  \ n  /
//	nw +--+ ne
//	  /    \
//	-+      +-
//	  \    /
//	sw +--+ se
//	  / s  \
//
// [AxialWalker] is the plain reference. [CubeWalker] and then [PackedWalker] each add one idea.
// To solve text, call package foldhex.
package hex

import "fmt"

// A Cube is a cell, or the difference of two, in cube coordinates: Q + R + S is 0.
type Cube struct{ Q, R, S int64 }

// Add returns c moved by d.
func (c Cube) Add(d Cube) Cube { return Cube{c.Q + d.Q, c.R + d.R, c.S + d.S} }

// Distance returns the fewest moves that lead from the origin to c.
func (c Cube) Distance() int64 { return (abs(c.Q) + abs(c.R) + abs(c.S)) >> 1 }

func abs(v int64) int64 { return max(v, -v) }

// A Move is a step to one of the six neighbours.
type Move uint8

// The moves, clockwise from north.
const (
	N Move = iota
	NE
	SE
	S
	SW
	NW
)

var moveNames = [...]string{N: "n", NE: "ne", SE: "se", S: "s", SW: "sw", NW: "nw"}

var steps = [...]Cube{N: {0, -1, 1}, NE: {1, -1, 0}, SE: {1, 0, -1}, S: {0, 1, -1}, SW: {-1, 1, 0}, NW: {-1, 0, 1}}

// String returns the move as an input spells it.
func (m Move) String() string {
	if m > NW {
		return fmt.Sprintf("Move(%d)", uint8(m))
	}
	return moveNames[m]
}

// Step returns what the move adds to a position. A value that is no move adds nothing.
func (m Move) Step() Cube {
	if m > NW {
		return Cube{}
	}
	return steps[m]
}

// An Answer is the solution of both parts.
type Answer struct {
	// Part1 is the distance at the end of the walk.
	Part1 int64 `json:"part1"`
	// Part2 is the greatest distance reached.
	Part2 int64 `json:"part2"`
	// Steps is the number of moves.
	Steps int64 `json:"steps"`
}
