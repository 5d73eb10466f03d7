package inputs

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
)

// A HexRecipe describes a hex walk: one line of moves, separated by commas.
type HexRecipe struct {
	Steps int64  `json:"steps"` // the exact number of moves
	Shape string `json:"shape"` // one of [HexShapes]; empty means "puzzle"
	Seed  uint64 `json:"seed"`  // picks one of the walks that fit the rest
}

// A HexAnswer is the answer to a generated walk. It converts to the solvers'
// answer type, as in hex.Answer(a); this package imports no solver.
type HexAnswer struct {
	Part1 int64 `json:"part1"` // the final distance from the start
	Part2 int64 `json:"part2"` // the greatest distance reached
	Steps int64 `json:"steps"` // the number of moves
}

// HexShapes lists the shapes of walk, the default first:
//
//   - puzzle: the slowly turning drift of real inputs, scaled to the length
//   - uniform: every move equally likely
//   - drift: a steady heading, gaining about 0.7 cells a step
//   - return: far out, and back to exactly the start
//   - orbit: unpredictable, but never more than 25 cells from the start
func HexShapes() []string {
	return []string{shapePuzzle, shapeUniform, shapeDrift, shapeReturn, shapeOrbit}
}

// Validate reports why the walk cannot be made and what would work, or nil.
func (r HexRecipe) Validate() error {
	_, err := r.plan()
	return err
}

// Write streams the walk to w and returns its answer. It writes nothing if the
// recipe is invalid, and stops early when ctx is done or w fails.
func (r HexRecipe) Write(ctx context.Context, w io.Writer) (HexAnswer, error) {
	legs, err := r.plan()
	if err != nil {
		return HexAnswer{}, err
	}
	var walked odometer
	moves := make([]move, min(r.Steps, movesPerBatch)+movesPerDraw)
	buf := make([]byte, len(moves)*maxMoveBytes+1)
	for _, leg := range legs {
		for left := leg.steps; left > 0; left -= movesPerBatch {
			n := min(left, movesPerBatch)
			leg.choose(moves[:(n+movesPerDraw-1)/movesPerDraw*movesPerDraw])
			walked.follow(moves[:n])
			text := spellMoves(buf, moves[:n])
			if walked.steps == r.Steps {
				text[len(text)-1] = '\n'
			}
			if err := send(ctx, w, text); err != nil {
				return HexAnswer{}, err
			}
		}
	}
	return HexAnswer{Part1: distance(walked.q, walked.r), Part2: walked.furthest, Steps: walked.steps}, nil
}

// Bytes returns the walk and its answer. It refuses a walk that may take more
// than 4 GiB; use [HexRecipe.Write] for those.
func (r HexRecipe) Bytes() ([]byte, HexAnswer, error) {
	if err := r.Validate(); err != nil {
		return nil, HexAnswer{}, err
	}
	return collect(r.Steps*maxMoveBytes, r.Write)
}

func (r HexRecipe) plan() ([]leg, error) {
	shape, err := pickShape(r.Shape, HexShapes())
	if err != nil {
		return nil, err
	}
	if err := checkCount(r.Steps, "steps"); err != nil {
		return nil, err
	}
	if shape == shapeReturn && r.Steps == 1 {
		return nil, errors.New("a walk cannot return to its start in 1 step: ask for at least 2")
	}
	return planLegs(shape, r.Steps, newRandom(r.Seed)), nil
}

// A move is a direction, numbered clockwise from 0 for north.
type move uint8

const (
	directions    = 6
	maxMoveBytes  = 3       // as in "ne,"
	movesPerBatch = 1 << 15 // a multiple of movesPerStretch
)

// compass describes the moves. It has eight entries so that indexing it with
// m&7 needs no bounds check.
var compass = [8]struct {
	dq, dr int64
	text   uint32 // the name and a comma, first byte lowest
	size   int
}{
	{0, -1, 'n' | ','<<8, 2},
	{+1, -1, 'n' | 'e'<<8 | ','<<16, 3},
	{+1, 0, 's' | 'e'<<8 | ','<<16, 3},
	{0, +1, 's' | ','<<8, 2},
	{-1, +1, 's' | 'w'<<8 | ','<<16, 3},
	{-1, 0, 'n' | 'w'<<8 | ','<<16, 3},
}

func (m move) opposite() move { return (m + directions/2) % directions }

// spellMoves writes each move and a comma into buf, which needs room for one
// byte more than the longest text: every store is four bytes wide.
func spellMoves(buf []byte, moves []move) []byte {
	n := 0
	for _, m := range moves {
		entry := &compass[m&7]
		binary.LittleEndian.PutUint32(buf[n:n+4:n+4], entry.text)
		n += entry.size
	}
	return buf[:n]
}

// An odometer tracks a walk's answers. It knows nothing of shapes and shares
// no code with the solvers.
type odometer struct {
	q, r, furthest, steps int64
}

func (o *odometer) follow(moves []move) {
	q, r, furthest := o.q, o.r, o.furthest
	for _, m := range moves {
		q += compass[m&7].dq
		r += compass[m&7].dr
		furthest = max(furthest, distance(q, r))
	}
	*o = odometer{q, r, furthest, o.steps + int64(len(moves))}
}

// distance is the largest cube coordinate, signs aside.
func distance(q, r int64) int64 {
	return max(max(q, r, -q-r), -min(q, r, -q-r))
}
