package inputs

import (
	"iter"
	"maps"

	"github.com/foldhex/foldhex/internal/font"
	"github.com/foldhex/foldhex/paper"
)

// A tile is the drawing that a sheet repeats.
type tile struct {
	size   [2]int64 // by axis
	gap    int64    // from the tile's edge to a fold line beside it
	pixels []paper.Dot
	folds  []paper.Fold // folds of the tile itself, after the sheet is down to it
}

// newTile draws the message. Some shapes keep the width of a real input's
// eight letters, and so its folds. The others trim the tile to a short message.
func newTile(shape, message string) tile {
	letters := len(message)
	if shape == shapePuzzle || shape == shapeSparse || shape == shapeLopsided {
		letters = max(letters, puzzleLetters)
	}
	t := tile{size: [2]int64{paper.X: int64(letters) * font.Width, paper.Y: font.Height}, gap: 1}
	for _, p := range font.Pixels(message) {
		t.pixels = append(t.pixels, paper.Dot{X: int32(p[0]), Y: int32(p[1])})
	}
	if shape == shapeOverhang {
		t.addOverhang()
	}
	return t
}

// addOverhang opens a blank column and a blank row a third of the way into the
// tile, and folds along them. The far parts are the longer, so they overhang.
func (t *tile) addOverhang() {
	for _, axis := range []paper.Axis{paper.X, paper.Y} {
		line := int32(t.size[axis] / 3)
		for i := range t.pixels {
			if v := coordinate(&t.pixels[i], axis); *v >= line {
				*v++
			}
		}
		t.size[axis]++
		t.folds = append(t.folds, paper.Fold{Axis: axis, Line: line})
	}
}

// doubleCoordinates moves every pixel to even coordinates.
func (t *tile) doubleCoordinates() {
	for i, p := range t.pixels {
		t.pixels[i] = paper.Dot{X: 2 * p.X, Y: 2 * p.Y}
	}
	t.size = [2]int64{2 * t.size[paper.X], 2 * t.size[paper.Y]}
}

// extent returns the largest coordinate of a pixel.
func (t tile) extent(axis paper.Axis) (largest int32) {
	for _, p := range t.pixels {
		largest = max(largest, *coordinate(&p, axis))
	}
	return largest
}

func coordinate(d *paper.Dot, axis paper.Axis) *int32 {
	if axis == paper.X {
		return &d.X
	}
	return &d.Y
}

// picture returns the distinct dots that are left after the last fold.
func (t tile) picture() iter.Seq[paper.Dot] {
	left := make(map[paper.Dot]struct{}, len(t.pixels))
	for _, p := range t.pixels {
		// Not Fold.Apply: the solvers use that, and an answer that judges
		// them must not.
		for _, f := range t.folds {
			v := coordinate(&p, f.Axis)
			*v = min(*v, 2*f.Line-*v)
		}
		left[p] = struct{}{}
	}
	return maps.Keys(left)
}
