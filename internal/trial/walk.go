package trial

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/hex"
)

// A cell is a place on the hex grid, in axial coordinates.
type cell struct{ q, r int64 }

// A heading indexes compass.
type heading uint8

const north, northeast, southeast, south, southwest, northwest heading = 0, 1, 2, 3, 4, 5

// compass lists the moves clockwise, so opposite ones stand three apart.
var compass = [6]struct {
	word string
	step cell
}{
	{"n", cell{0, -1}}, {"ne", cell{1, -1}}, {"se", cell{1, 0}},
	{"s", cell{0, 1}}, {"sw", cell{-1, 1}}, {"nw", cell{-1, 0}},
}

func (h heading) turn(sixths int) heading { return heading((int(h) + sixths) % len(compass)) }

func anyHeading(rng *rand.Rand) heading { return heading(rng.IntN(len(compass))) }

func (c cell) move(h heading) cell {
	return cell{c.q + compass[h].step.q, c.r + compass[h].step.r}
}

// distance is tested against a breadth-first search, which shares no formula with a solver.
func (c cell) distance() int64 {
	return max(c.q, -c.q, c.r, -c.r, c.q+c.r, -c.q-c.r)
}

// A walk is a hex input before it is written down.
type walk []heading

// ParseWalk returns the model of a hex input.
func ParseWalk(text []byte) (Model, error) {
	moves, err := foldhex.ParseMoves(text)
	w := make(walk, len(moves))
	for i, move := range moves {
		w[i] = heading(move - hex.N) // Package hex also lists the moves clockwise.
	}
	return w, err
}

func straight(h heading, steps int) walk { return slices.Repeat(walk{h}, steps) }

// tethered returns a random walk that stays within radius of the start.
func tethered(rng *rand.Rand, steps int, radius int64) walk {
	w := make(walk, 0, steps)
	for here := (cell{}); len(w) < steps; {
		if h := anyHeading(rng); here.move(h).distance() <= radius {
			here = here.move(h)
			w = append(w, h)
		}
	}
	return w
}

// sizedWalk returns a walk and its text, which is exactly size bytes long with
// the separator after every move, the last included.
func sizedWalk(rng *rand.Rand, size int, separator string) (walk, []byte) {
	var w walk
	var h heading
	var piece []byte
	draw := func(int) []byte {
		h = anyHeading(rng)
		piece = append(append(piece[:0], compass[h].word...), separator...)
		return piece
	}
	text := fill(size, 1+len(separator), 2+len(separator), draw, func() { w = append(w, h) })
	return w, text
}

func (w walk) Text() []byte { return w.text(",") }

// text writes the moves with the separator between them and LF at the end.
func (w walk) text(separator string) []byte {
	var text []byte
	for i, h := range w {
		if i > 0 {
			text = append(text, separator...)
		}
		text = append(text, compass[h].word...)
	}
	return append(text, '\n')
}

func (w walk) answer() hex.Answer {
	answer := hex.Answer{Steps: int64(len(w))}
	var here cell
	for _, h := range w {
		here = here.move(h)
		answer.Part1 = here.distance()
		answer.Part2 = max(answer.Part2, answer.Part1)
	}
	return answer
}

func (w walk) trial(format string, args ...any) hexTrial {
	return answered(fmt.Sprintf(format, args...), w.Text(), w.answer())
}
