package check

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/foldhex/foldhex/paper"
)

// scribble returns a sheet that folds into random dots in a box of this size,
// which spell nothing. Every row has a dot at both ends, since output with a
// short row such as "1" or "o" need not look like a picture.
func scribble(width, height int32, change func(sheet) sheet) func() model {
	return func() model {
		random := rand.New(rand.NewPCG(uint64(width), uint64(height)))
		var s sheet
		for y := range height {
			for x := range width {
				if x == 0 || x == width-1 || random.IntN(5) < 2 {
					s.Dots = append(s.Dots, paper.Dot{X: x, Y: y})
				}
			}
		}
		s = change(s)
		const room = 10 // leaves space for the dots that change has moved
		x, y := paper.Fold{Axis: paper.X, Line: width + room}, paper.Fold{Axis: paper.Y, Line: height + room}
		return s.unfolded(doubled(doubled(x)), doubled(doubled(y)), doubled(x), doubled(y), x, y)
	}
}

// doubled returns the fold through the middle that comes before f.
func doubled(f paper.Fold) paper.Fold { return paper.Fold{Axis: f.Axis, Line: 2*f.Line + 1} }

// unfolded returns a sheet that these folds turn into s. On each axis their
// lines must decrease, and lie past every dot.
func (s sheet) unfolded(folds ...paper.Fold) sheet {
	random := rand.New(rand.NewPCG(1, 2))
	s.Dots, s.Folds = slices.Concat(s.Dots, s.Dots), slices.Concat(folds, s.Folds) // Each dot comes twice, so that dots meet.
	for i, f := range slices.Backward(folds) {
		edge := int32(math.MaxInt32) // the edge of the paper at this fold
		for _, earlier := range folds[:i] {
			if earlier.Axis == f.Axis {
				edge = earlier.Line
			}
		}
		for j := range s.Dots {
			if v := coordinate(&s.Dots[j], f.Axis); 2*f.Line-*v < edge && random.IntN(2) == 0 {
				*v = 2*f.Line - *v
			}
		}
	}
	random.Shuffle(len(s.Dots), func(i, j int) { s.Dots[i], s.Dots[j] = s.Dots[j], s.Dots[i] })
	return s.moved(func(d paper.Dot) paper.Dot { return d })
}

func coordinate(d *paper.Dot, axis paper.Axis) *int32 {
	if axis == paper.X {
		return &d.X
	}
	return &d.Y
}

func withEmptyRow(s sheet) sheet {
	s.Dots = slices.DeleteFunc(s.Dots, func(d paper.Dot) bool { return d.Y == 2 })
	return s
}

func withMargins(s sheet) sheet {
	return s.moved(func(d paper.Dot) paper.Dot { return paper.Dot{X: d.X + 7, Y: d.Y + 2} })
}
