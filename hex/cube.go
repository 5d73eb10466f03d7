package hex

// A CubeWalker takes each step from a table, so no branch depends on the moves.
//
// It needs no distance along the way either. The distance is the largest of the three
// coordinates, signs aside, so the furthest point shows in their highest and lowest values:
//
//	move        ne  ne   s
//	q        0   1   2   2
//	r        0  -1  -2  -1      highest 2, lowest -2: the walk reached 2
//	s        0   0   0  -1
//
// The zero value stands at the origin.
type CubeWalker struct {
	at              Cube
	highest, lowest int64
	steps           int64
}

// Walk takes more moves.
func (w *CubeWalker) Walk(moves []Move) {
	at, highest, lowest := w.at, w.highest, w.lowest
	for _, m := range moves {
		at = at.Add(m.Step())
		highest = max(highest, max(at.Q, at.R, at.S))
		lowest = min(lowest, min(at.Q, at.R, at.S))
	}
	*w = CubeWalker{at, highest, lowest, w.steps + int64(len(moves))}
}

// Answer returns the answer for the moves so far.
func (w *CubeWalker) Answer() Answer {
	return Answer{Part1: w.at.Distance(), Part2: max(w.highest, -w.lowest), Steps: w.steps}
}
