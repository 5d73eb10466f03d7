package testsolver

import (
	"fmt"
	"strings"
)

// The mistakes of the hex solver. Any other word gives a right solver.
const (
	Chessboard  = "chessboard"   // the larger of two axial coordinates is the distance
	Untrimmed   = "untrimmed"    // a word that is no move, such as "n\n", is skipped
	NoCRLF      = "no-crlf"      // right except on Windows line ends
	Int16       = "int16"        // coordinates have 16 bits; the fold solver has this one too
	OpenWedges  = "open-wedges"  // an end on the line between two wedges belongs to neither
	WestOffset  = "west-offset"  // q is stored with 65,536 added, to keep it positive
	EastOffset  = "east-offset"  // the same for -q
	OneMebibyte = "one-mebibyte" // the line is read into a buffer of that size
	ShortWalks  = "short-walks"  // it crashes on more than MostMoves
	Floods      = "floods"       // it prints without end on more than MostMoves
)

// MostMoves is the longest walk that some of the solvers can take.
const MostMoves = 100

func walk(text, mistake string) {
	switch long := strings.Count(text, ",") >= MostMoves; {
	case long && mistake == ShortWalks:
		act("fail", []string{"no room"})
	case long && mistake == Floods:
		act("flood", nil)
	}
	switch mistake {
	case Untrimmed:
	case NoCRLF:
		text = strings.TrimRight(text, "\n")
	case OneMebibyte:
		text = strings.TrimSpace(text[:min(len(text), 1<<20)])
	default:
		text = strings.TrimSpace(text)
	}
	steps := map[string][2]int{"n": {0, -1}, "ne": {1, -1}, "se": {1, 0}, "s": {0, 1}, "sw": {-1, 1}, "nw": {-1, 0}}
	var q, r, distance, furthest int
	for word := range strings.SplitSeq(text, ",") {
		q, r = narrow(q+steps[word][0], mistake), narrow(r+steps[word][1], mistake)
		if mistake == WestOffset && q < -1<<16 || mistake == EastOffset && q > 1<<16 {
			q = 0
		}
		distance = max(q, -q, r, -r)
		if mistake != Chessboard {
			distance = max(distance, q+r, -q-r)
		}
		furthest = max(furthest, distance)
	}
	if mistake == OpenWedges && q*r*(q+r) == 0 {
		distance = 0
	}
	fmt.Printf("Part 1: %d\nPart 2: %d\n", distance, furthest)
}

func narrow(n int, mistake string) int {
	if mistake == Int16 {
		return int(int16(n))
	}
	return n
}
