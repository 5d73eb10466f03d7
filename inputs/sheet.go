package inputs

import (
	"fmt"
	"math"

	"github.com/foldhex/foldhex/paper"
)

const (
	shapeDense     = "dense"
	shapeSparse    = "sparse"
	shapeLopsided  = "lopsided"
	shapeOverhang  = "overhang"
	shapeClustered = "clustered"
	shapeStride    = "stride"
	shapeMural     = "mural"
)

const (
	puzzleFolds   = 12  // real inputs fold five times in x and seven in y
	cellsPerDot   = 16  // a sheet sized like the puzzle's grows to leave this much room
	sitesPerGroup = 768 // at least, on a clustered sheet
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
//
// The covered strip's cells that hold a dot after that fold, and the margin's, are the sites.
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
	if shape == shapeMural {
		s.doublings = [2]int{muralFolds, muralFolds}
	}
	return s
}

// fitSheet grows s until it has the area or, if that is zero, suits its shape.
func fitSheet(s sheet, n counts, area int64) (sheet, error) {
	holdsDots := func(s sheet) bool { return s.holds(n) }
	uncrowded := func(s sheet) bool { return s.holds(n) && n.sites <= s.siteCapacity() } // no dot is forced to merge
	if s.shape == shapeStride {
		s = s.withLargestStride(uncrowded, area)
	}
	largest := s.growUntil(func(sheet) bool { return false })
	if area < 0 || area > largest.area() {
		return s, fmt.Errorf("cannot make a sheet of %d cells: the largest within the coordinate limit has %d",
			area, largest.area())
	}
	switch {
	case area > 0:
		s = s.growUntil(func(s sheet) bool { return s.area() >= area })
	case s.shape == shapeSparse || s.shape == shapeClustered:
		s = largest
	case s.shape == shapeDense:
		s = s.growUntil(holdsDots)
	case s.shape == shapeStride || s.shape == shapeMural:
		s = s.growUntil(uncrowded)
	default:
		s = s.growUntil(func(s sheet) bool {
			folds := s.doublings[paper.X] + s.doublings[paper.Y]
			return holdsDots(s) && s.area() >= n.dots*cellsPerDot && folds >= puzzleFolds
		})
	}
	if !holdsDots(s) {
		return s, s.tooSmall(n)
	}
	return s, nil
}

// tooSmall says how many dots the sheet would hold, and which area would hold all.
func (s sheet) tooSmall(n counts) error {
	most, kind := int64(0), "of this message"
	for step := int64(1) << 47; step > 0; step /= 2 { // a binary search up to maxCount
		if s.holds(newCounts(most+step, n.merge)) {
			most += step
		}
	}
	if n.merge != nil {
		kind += " and merging share"
	}
	advice := ""
	if enough := s.growUntil(func(s sheet) bool { return s.holds(n) }); enough.holds(n) {
		advice = fmt.Sprintf(", or for an area of at least %d", enough.area())
	}
	return fmt.Errorf("a sheet of %d x %d holds at most %d dots %s: ask for that many%s",
		s.side(paper.X), s.side(paper.Y), most, kind, advice)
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

func (s sheet) canDouble(axis paper.Axis) bool {
	s.doublings[axis]++
	return s.side(axis) <= math.MaxInt32
}

func (s sheet) withinLimit() bool { return max(s.side(paper.X), s.side(paper.Y)) <= math.MaxInt32 }

// blank is the number of empty lines between two tiles. The fold line is the middle one.
func (s sheet) blank() int64 { return 2*s.tile.gap - 1 }

// pitch is the distance from one tile to the next.
func (s sheet) pitch(axis paper.Axis) int64 { return s.tile.size[axis] + s.blank() }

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

func (s sheet) side(axis paper.Axis) int64 { return s.tiles(axis)*s.pitch(axis) - s.blank() }

func (s sheet) area() int64 { return s.side(paper.X) * s.side(paper.Y) }

// originalBits is the logarithm of the number of tiles among which a site's tile
// is chosen: those of a strip, or of a mural's picture.
func (s sheet) originalBits(axis paper.Axis) int {
	switch {
	case s.shape == shapeMural:
		return s.doublings[axis] - muralFolds
	case axis == s.first:
		return s.doublings[axis] - 1
	}
	return s.doublings[axis]
}

// isMirrored reports whether the nth run of 2^originalBits tiles holds its sites in reverse.
func (s sheet) isMirrored(axis paper.Axis, n int64) bool {
	if axis == s.first && s.margin() > 0 {
		return n == 2 // the flap
	}
	return n%2 == 1
}

// groupBits returns, by axis, the logarithm of the number of tiles in a group.
// Only a clustered sheet has more than one, in a block that is roughly square.
func (s sheet) groupBits() (group [2]int) {
	for sites := len(s.tile.pixels); s.shape == shapeClustered && sites < sitesPerGroup; sites *= 2 {
		axis := paper.Y
		if s.pitch(paper.X)<<group[paper.X] < s.pitch(paper.Y)<<group[paper.Y] {
			axis = paper.X
		}
		group[axis] = min(group[axis]+1, s.originalBits(axis))
	}
	return group
}

// folds returns folds that bring the sheet down to its picture.
func (s sheet) folds(rng *random) []paper.Fold {
	var folds []paper.Fold
	tiles := [2]int64{paper.X: s.tiles(paper.X), paper.Y: s.tiles(paper.Y)}
	last := [2]int64{1, 1}
	if s.shape == shapeMural {
		last = [2]int64{1 << s.originalBits(paper.X), 1 << s.originalBits(paper.Y)}
	}
	for axis := s.first; tiles != last; axis = otherAxis(axis) {
		n := tiles[axis]
		switch {
		case n == last[axis]:
			continue
		case len(folds) == 0:
			n -= s.strip()
		case s.shape == shapeLopsided && n > 2:
			n = n/2 + 1 + rng.below(n/4) // past the middle, so nothing overhangs
		default:
			n /= 2
		}
		tiles[axis] = n
		folds = append(folds, paper.Fold{Axis: axis, Line: int32(n*s.pitch(axis) - s.tile.gap)})
	}
	return append(folds, s.tile.folds...)
}

func otherAxis(axis paper.Axis) paper.Axis { return paper.X + paper.Y - axis }
