package check

import (
	"fmt"
	"strings"
)

// The mistakes of the hex solver. Any other word gives a right solver.
const (
	chessboard  = "chessboard"   // the larger of two axial coordinates is the distance
	untrimmed   = "untrimmed"    // a word that is no move, such as "n\n", is skipped
	noCRLF      = "no-crlf"      // right except on Windows line ends
	sixteenBits = "int16"        // coordinates have 16 bits; the fold solver has this one too
	openWedges  = "open-wedges"  // an end on the line between two wedges belongs to neither
	westOffset  = "west-offset"  // q is stored with 65,536 added, to keep it positive
	eastOffset  = "east-offset"  // the same for -q
	oneMebibyte = "one-mebibyte" // the line is read into a buffer of that size
)

func walk(text, mistake string) {
	switch mistake {
	case untrimmed:
	case noCRLF:
		text = strings.TrimRight(text, "\n")
	case oneMebibyte:
		text = strings.TrimSpace(text[:min(len(text), 1<<20)])
	default:
		text = strings.TrimSpace(text)
	}
	steps := map[string][2]int{"n": {0, -1}, "ne": {1, -1}, "se": {1, 0}, "s": {0, 1}, "sw": {-1, 1}, "nw": {-1, 0}}
	var q, r, distance, furthest int
	for word := range strings.SplitSeq(text, ",") {
		q, r = narrow(q+steps[word][0], mistake), narrow(r+steps[word][1], mistake)
		if mistake == westOffset && q < -1<<16 || mistake == eastOffset && q > 1<<16 {
			q = 0
		}
		distance = max(q, -q, r, -r)
		if mistake != chessboard {
			distance = max(distance, q+r, -q-r)
		}
		furthest = max(furthest, distance)
	}
	if mistake == openWedges && q*r*(q+r) == 0 {
		distance = 0
	}
	fmt.Printf("Part 1: %d\nPart 2: %d\n", distance, furthest)
}

func narrow(n int, mistake string) int {
	if mistake == sixteenBits {
		return int(int16(n))
	}
	return n
}
