package inputs

import (
	"iter"
	"maps"

	"github.com/foldhex/foldhex/internal/solve/font"
	"github.com/foldhex/foldhex/paper"
)

// A tile is the drawing that a sheet repeats.
type tile struct {
	size   [2]int64 // by axis
	pixels []paper.Dot
	folds  []paper.Fold // folds of the tile itself, after the sheet is down to it
}

// newTile draws the message. Only the dense shape trims the tile to a short
// message: the others keep the real inputs' width, and so their folds.
func newTile(shape, message string) tile {
	letters := len(message)
	if shape != shapeDense && shape != shapeOverhang {
		letters = max(letters, puzzleLetters)
	}
	t := tile{
		size:   [2]int64{paper.X: int64(letters) * font.Width, paper.Y: font.Height},
		pixels: drawMessage(message),
	}
	if shape == shapeOverhang {
		t.addOverhang()
	}
	return t
}

// addOverhang opens a blank column and a blank row a third of the way into the
// tile, and folds along them. The far parts are the longer, so they overhang.
func (t *tile) addOverhang() {
	x, y := int32(t.size[paper.X]/3), int32(t.size[paper.Y]/3)
	for i := range t.pixels {
		p := &t.pixels[i]
		if p.X >= x {
			p.X++
		}
		if p.Y >= y {
			p.Y++
		}
	}
	t.size[paper.X]++
	t.size[paper.Y]++
	t.folds = []paper.Fold{{Axis: paper.X, Line: x}, {Axis: paper.Y, Line: y}}
}

// picture returns the distinct dots that are left after the last fold.
func (t tile) picture() iter.Seq[paper.Dot] {
	left := make(map[paper.Dot]struct{}, len(t.pixels))
	for _, p := range t.pixels {
		// Not Fold.Apply: the solvers use that, and an answer that judges
		// them must not.
		for _, f := range t.folds {
			v := &p.X
			if f.Axis == paper.Y {
				v = &p.Y
			}
			*v = min(*v, 2*f.Line-*v)
		}
		left[p] = struct{}{}
	}
	return maps.Keys(left)
}
