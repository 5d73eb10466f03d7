package simd

import "github.com/foldhex/foldhex/paper"

// minWave is the fewest folds that a wave takes less time for than folding does.
const minWave = 6

// Lines holds some folds in order, by axis. The axes do not affect each other.
type Lines struct {
	// at holds the positions of the folds.
	at    [2][]int32
	steps [2][]step
}

// A step is a fold, and perhaps a run of further folds that each halve exactly what the one before left.
// Such a run is a triangle wave, whose cost does not depend on the number of its folds:
//
//	v                         -1  0  1  2  3  4  5  6  7  8  9 10 11
//	after folds at 5, then 2  -1  0  1  2  1  0 -1  0  1  2  1  0 -1      period 6
type step struct {
	line               int32
	period, reciprocal uint32 // Both are 0 without a run. The reciprocal is 2^32 / period, rounded up.
}

// halves reports whether a fold at next halves exactly what a fold at line has left.
func halves(line, next int32) bool { return int64(line) == 2*int64(next)+1 }

// Set replaces the lines with those of folds.
func (l *Lines) Set(folds []paper.Fold) {
	l.at = [2][]int32{l.at[paper.X][:0], l.at[paper.Y][:0]}
	for _, f := range folds {
		l.at[f.Axis] = append(l.at[f.Axis], f.Line)
	}
	for axis, lines := range l.at {
		steps := l.steps[axis][:0]
		for i := 0; i < len(lines); i++ {
			s, last := step{line: lines[i]}, i
			for last+1 < len(lines) && halves(lines[last], lines[last+1]) {
				last++
			}
			if last-i >= minWave {
				s.period = 2 * uint32(lines[last]+1)
				s.reciprocal, i = ^uint32(0)/s.period+1, last
			}
			steps = append(steps, s)
		}
		l.steps[axis] = steps
	}
}

// wave takes a coordinate that is at most the step's line through the run. It is exact for all of them:
// one below -1 is lower than the wave, and so stays where it is, as it would under the folds.
func (s step) wave(v int64) int64 {
	u, period := max(v+1, 0), int64(s.period)
	// The quotient may be one too high, which gives the same distance from a multiple of the period.
	r := u - u*int64(s.reciprocal)>>32*period
	r = max(r, -r)
	return min(v, min(r, period-r)-1)
}
