package sparse

import "github.com/foldhex/foldhex/internal/bounds"

// creases is the folds of one axis, prepared for folding many coordinates.
//
// If they start with a run that repeats (see [bounds.Span.Period]), one remainder brings a coordinate
// into the first period, where only the last fold of the run moves it. The run then costs the same at any length.
type creases struct {
	period uint32 // of the run that the folds start with, or 0 if there is none
	lines  []int32
}

// newCreases prepares the folds along lines for coordinates in s.
func newCreases(s bounds.Span, lines []int32) creases {
	period, rest := s.Period(lines)
	return creases{uint32(period), rest}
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
