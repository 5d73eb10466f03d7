package inputs

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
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
	segments, err := r.plan()
	if err != nil {
		return HexAnswer{}, err
	}
	var walked course
	left := r.Steps
	for _, s := range segments {
		for b := range inParallel(s.fill, (*moveBatch).record) {
			walked.extend(&b.course)
			left -= int64(len(b.moves))
			if left == 0 {
				b.text[len(b.text)-1] = '\n'
			}
			if err := send(ctx, w, b.text); err != nil {
				return HexAnswer{}, err
			}
		}
	}
	return HexAnswer{Part1: slices.Max(walked.gain[:]), Part2: slices.Max(walked.rise[:]), Steps: r.Steps}, nil
}

// Bytes returns the walk and its answer. It refuses a walk that may take more
// than 4 GiB; use [HexRecipe.Write] for those.
func (r HexRecipe) Bytes() ([]byte, HexAnswer, error) {
	if err := r.Validate(); err != nil {
		return nil, HexAnswer{}, err
	}
	return collect(r.Steps*maxMoveBytes, r.Write)
}

func (r HexRecipe) plan() ([]segment, error) {
	shape, err := choose("shape", r.Shape, HexShapes())
	if err := cmp.Or(err, checkCount(r.Steps, "steps")); err != nil {
		return nil, err
	}
	if shape == shapeReturn && r.Steps == 1 {
		return nil, errors.New("a walk cannot return to its start in 1 step: ask for at least 2")
	}
	return planSegments(shape, r.Steps, newRandom(r.Seed)), nil
}
