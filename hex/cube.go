package hex

// A CubeWalker takes each step from a table of six, where an [AxialWalker] has a switch,
// so no branch depends on the moves. The zero value stands at the origin.
type CubeWalker struct {
	at       Cube
	furthest int64
	steps    int64
}

// Walk takes more moves.
func (w *CubeWalker) Walk(moves []Move) {
	at, furthest := w.at, w.furthest

	for _, m := range moves {
		at = at.Add(m.Step())
		furthest = max(furthest, at.Distance())
	}

	w.at, w.furthest = at, furthest
	w.steps += int64(len(moves))
}

// Answer returns the answer for the moves so far.
func (w *CubeWalker) Answer() Answer {
	return Answer{Part1: w.at.Distance(), Part2: w.furthest, Steps: w.steps}
}
