package hex

// An AxialWalker is the plain reference: two coordinates, and a switch on each move.
// It shares no table with the other walkers. The zero value stands at the origin.
type AxialWalker struct {
	q, r   int64
	answer Answer
}

// Walk takes more moves.
func (w *AxialWalker) Walk(moves []Move) {
	for _, m := range moves {
		switch m {
		case N:
			w.r--
		case NE:
			w.q++
			w.r--
		case SE:
			w.q++
		case S:
			w.r++
		case SW:
			w.q--
			w.r++
		case NW:
			w.q--
		}
		w.answer.Part1 = (abs(w.q) + abs(w.r) + abs(w.q+w.r)) / 2
		w.answer.Part2 = max(w.answer.Part2, w.answer.Part1)
		w.answer.Steps++
	}
}

// Answer returns the answer for the moves so far.
func (w *AxialWalker) Answer() Answer { return w.answer }
