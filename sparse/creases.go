package sparse

import "github.com/foldhex/foldhex/internal/bounds"

// creases is the folds of one axis, prepared for folding many coordinates.
//
// Folds that each halve the sheet, as the puzzle's do, pleat it into a pattern that repeats:
//
//	before             0 1 2 3 4 5 6 7 8 9 10
//	after x=5, x=2     0 1 2 1 0 . 0 1 2 1 0      the dot on the line x=5 lands on -1
//
// One remainder brings a coordinate into the first period, where only the last fold of the run moves it.
// So such a run costs the same however many folds it has.
type creases struct {
	period uint32 // of the run that the folds start with, or 0 if there is none
	lines  []int32
}

// newCreases prepares the folds along lines for coordinates in s.
func newCreases(s bounds.Span, lines []int32) creases {
	// The pattern holds from -1 to the mirror image of -1 in the first line.
	if len(lines) == 0 || s.Low < -1 || int64(s.High) > 2*int64(lines[0])+1 {
		return creases{lines: lines}
	}
	var period uint32
	for len(lines) > 1 && int64(lines[0]) == 2*int64(lines[1])+1 {
		period, lines = uint32(lines[0])+1, lines[1:]
	}
	return creases{period, lines}
}

// fold returns where the folds leave the coordinate v.
func (c creases) fold(v int32) int32 {
	folded := int64(v) // A mirror image needs more than 32 bits.
	if c.period != 0 {
		folded = int64(uint32(v+1)%c.period) - 1
	}
	for _, line := range c.lines {
		folded = min(folded, 2*int64(line)-folded)
	}
	return int32(folded)
}
