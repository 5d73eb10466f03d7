package testsolver

import (
	"fmt"
	"slices"
	"strings"
)

// The mistakes that the solvers can make. Any other word gives a right solver.
const (
	Chessboard = "chessboard"  // hex: the larger of two axial coordinates is the distance
	Untrimmed  = "untrimmed"   // hex: a word that is no move, such as "n\n", is skipped
	HalfExtent = "half-extent" // fold: the sheet's size is taken from the dots
	UpsideDown = "upside-down" // fold: y grows upward
	Int16      = "int16"       // both: coordinates have 16 bits
	NoCRLF     = "no-crlf"     // hex: right except on Windows line ends
)

func walk(text, mistake string) {
	switch mistake {
	case Untrimmed:
	case NoCRLF:
		text = strings.TrimRight(text, "\n")
	default:
		text = strings.TrimSpace(text)
	}
	steps := map[string][2]int{"n": {0, -1}, "ne": {1, -1}, "se": {1, 0}, "s": {0, 1}, "sw": {-1, 1}, "nw": {-1, 0}}
	var q, r, distance, furthest int
	for word := range strings.SplitSeq(text, ",") {
		q, r = narrow(q+steps[word][0], mistake), narrow(r+steps[word][1], mistake)
		distance = max(q, -q, r, -r)
		if mistake != Chessboard {
			distance = max(distance, q+r, -q-r)
		}
		furthest = max(furthest, distance)
	}
	fmt.Printf("Part 1: %d\nPart 2: %d\n", distance, furthest)
}

func narrow(n int, mistake string) int {
	if mistake == Int16 {
		return int(int16(n))
	}
	return n
}

type dots map[[2]int]bool

func fold(text, mistake string) {
	sheet, folded := dots{}, false
	for line := range strings.Lines(text) {
		var x, y, at int
		var axis rune
		if _, err := fmt.Sscanf(line, "%d,%d", &x, &y); err == nil {
			sheet[[2]int{narrow(x, mistake), narrow(y, mistake)}] = true
		} else if _, err := fmt.Sscanf(line, "fold along %c=%d", &axis, &at); err == nil {
			sheet = sheet.fold(int(axis-'x'), at, mistake)
			if !folded {
				fmt.Println(len(sheet))
			}
			folded = true
		}
	}
	sheet.draw(mistake)
}

func (d dots) fold(axis, at int, mistake string) dots {
	edge := 2 * at
	if mistake == HalfExtent {
		_, edge = d.extent(axis)
	}
	folded := dots{}
	for dot := range d {
		dot[axis] = min(dot[axis], edge-dot[axis])
		folded[dot] = true
	}
	return folded
}

func (d dots) extent(axis int) (low, high int) {
	for dot := range d {
		low, high = min(low, dot[axis]), max(high, dot[axis])
	}
	return low, high
}

func (d dots) draw(mistake string) {
	left, right := d.extent(0)
	top, bottom := d.extent(1)
	var rows []string
	for y := top; y <= bottom; y++ {
		row := []byte(strings.Repeat(".", right-left+1))
		for dot := range d {
			if dot[1] == y {
				row[dot[0]-left] = '#'
			}
		}
		rows = append(rows, string(row))
	}
	if mistake == UpsideDown {
		slices.Reverse(rows)
	}
	fmt.Println(strings.Join(rows, "\n"))
}
