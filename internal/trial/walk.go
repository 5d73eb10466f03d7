package trial

import (
	"bytes"
	"math/rand/v2"
	"slices"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/internal/perf/lists"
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
	// Package hex also lists the moves clockwise.
	return walk(lists.Each(moves, func(move hex.Move) heading { return heading(move - hex.N) })), err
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

// sizedWalk returns a walk that takes exactly size bytes, with the separator after every move.
func sizedWalk(rng *rand.Rand, size int, separator string) walk {
	return fill(size, 1+len(separator), 2+len(separator), func(int) (heading, int) {
		h := anyHeading(rng)
		return h, len(compass[h].word) + len(separator)
	})
}

func walkText(rng *rand.Rand, size int, separator string) ([]byte, hex.Answer) {
	w := sizedWalk(rng, size, separator)
	return w.text(separator), w.answer()
}

func (w walk) Text() []byte { return append(bytes.TrimSuffix(w.text(","), []byte(",")), '\n') }

// text writes the moves with the separator after each.
func (w walk) text(separator string) (text []byte) {
	for _, h := range w {
		text = append(append(text, compass[h].word...), separator...)
	}
	return text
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
