package inputs

import (
	"fmt"
	"math"

	"github.com/foldhex/foldhex/paper"
)

const (
	shapeDense    = "dense"
	shapeSparse   = "sparse"
	shapeLopsided = "lopsided"
	shapeOverhang = "overhang"
)

const (
	puzzleFolds = 12 // real inputs fold five times in x and seven in y
	cellsPerDot = 16 // a sheet sized like the puzzle's grows to leave this much room
)

// A sheet is a grid of tiles, every other one mirrored, with a blank line
// between neighbours. A row of four tiles that each hold "abc" reads
//
//	abc|cba|abc|cba
//
// A fold along any blank line lays tiles exactly on tiles, so whichever lines
// are chosen, every dot ends on its own pixel of the first tile.
//
// The first fold cuts its axis into equal strips: the flap, the strip that the
// flap covers and, on a lopsided sheet only, a margin that stays uncovered.
//
//	| margin | covered | flap |
//	                   ^ first fold
type sheet struct {
	shape     string
	tile      tile
	first     paper.Axis // the axis of the first fold
	doublings [2]int     // by axis: there are 2^n tiles, not counting the margin
}

func smallestSheet(shape, message string, rng *random) sheet {
	s := sheet{shape: shape, tile: newTile(shape, message), first: paper.X, doublings: [2]int{1, 1}}
	if shape == shapeLopsided && rng.below(2) == 1 {
		s.first = paper.Y
	}
	return s
}

// fitSheet grows s until it has the area or, if that is zero, suits its shape.
func fitSheet(s sheet, dots, area int64) (sheet, error) {
	largest := s.growUntil(func(sheet) bool { return false })
	if area < 0 || area > largest.area() {
		return s, fmt.Errorf("cannot make a sheet of %d cells: the largest within the coordinate limit has %d", area, largest.area())
	}
	holdsDots := func(s sheet) bool { return s.capacity() >= dots }
	switch {
	case area > 0:
		s = s.growUntil(func(s sheet) bool { return s.area() >= area })
	case s.shape == shapeSparse:
		s = largest
	case s.shape == shapeDense:
		s = s.growUntil(holdsDots)
	default:
		s = s.growUntil(func(s sheet) bool {
			return holdsDots(s) && s.area() >= dots*cellsPerDot && s.doublings[paper.X]+s.doublings[paper.Y] >= puzzleFolds
		})
	}
	if !holdsDots(s) {
		return s, fmt.Errorf("a sheet of %d x %d holds at most %d dots of this message: ask for that many, or for an area of at least %d",
			s.side(paper.X), s.side(paper.Y), s.capacity(), s.growUntil(holdsDots).area())
	}
	return s, nil
}

// growUntil doubles the sheet until done approves or the coordinates run out.
// It keeps y two doublings ahead of x, like real inputs.
func (s sheet) growUntil(done func(sheet) bool) sheet {
	for !done(s) {
		roomX, roomY := s.canDouble(paper.X), s.canDouble(paper.Y)
		switch {
		case roomX && (!roomY || s.doublings[paper.Y] >= s.doublings[paper.X]+2):
			s.doublings[paper.X]++
		case roomY:
			s.doublings[paper.Y]++
		default:
			return s
		}
	}
	return s
}

func (s sheet) canDouble(axis paper.Axis) bool { return 2*s.side(axis)+1 <= math.MaxInt32 }

// pitch is the distance from one tile to the next.
func (s sheet) pitch(axis paper.Axis) int64 { return s.tile.size[axis] + 1 }

// margin is the number of tiles before the covered strip.
func (s sheet) margin() int64 {
	if s.shape != shapeLopsided {
		return 0
	}
	return s.strip()
}

// strip is the number of tiles across one strip.
func (s sheet) strip() int64 { return 1 << (s.doublings[s.first] - 1) }

func (s sheet) tiles(axis paper.Axis) int64 {
	if axis == s.first {
		return s.margin() + 2*s.strip()
	}
	return 1 << s.doublings[axis]
}

func (s sheet) side(axis paper.Axis) int64 { return s.tiles(axis)*s.pitch(axis) - 1 }

func (s sheet) area() int64 { return s.side(paper.X) * s.side(paper.Y) }

// capacity is the number of cells that fold onto the message.
func (s sheet) capacity() int64 {
	return s.tiles(paper.X) * s.tiles(paper.Y) * int64(len(s.tile.pixels))
}

// folds returns folds that bring the sheet down to its picture.
func (s sheet) folds(rng *random) []paper.Fold {
	var folds []paper.Fold
	tiles := [2]int64{paper.X: s.tiles(paper.X), paper.Y: s.tiles(paper.Y)}
	for axis := s.first; tiles != [2]int64{1, 1}; axis = otherAxis(axis) {
		n := tiles[axis]
		switch {
		case n == 1:
			continue
		case len(folds) == 0:
			n -= s.strip()
		case s.shape == shapeLopsided && n > 2:
			n = n/2 + 1 + rng.below(n/4) // past the middle, so nothing overhangs
		default:
			n /= 2
		}
		tiles[axis] = n
		folds = append(folds, paper.Fold{Axis: axis, Line: int32(n*s.pitch(axis) - 1)})
	}
	return append(folds, s.tile.folds...)
}

func otherAxis(axis paper.Axis) paper.Axis {
	if axis == paper.X {
		return paper.Y
	}
	return paper.X
}
