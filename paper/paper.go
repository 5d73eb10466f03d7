// Package paper defines the origami puzzle: a sheet of dots, its folds, and the answer.
//
// The paper has no size. A fold acts on each dot alone, wherever its line lies:
//
//	x:  0 1 2 3 4 5 6 7      fold along x=2      x: -3 -2 -1 0 1 2
//	    # . . # . . . #                              #  .  . # # .
//
// A dot on the line stays, and a part that overhangs gets negative coordinates.
package paper

import (
	"errors"
	"fmt"
	"math"
)

// The limits of an input and of an answer.
const (
	MaxCoordinate   = math.MaxInt32
	MaxFolds        = 1024
	MaxPictureCells = 1_000_000
)

// A Dot is a point of the sheet. X grows to the right and Y downward.
type Dot struct{ X, Y int32 }

// An Axis names the coordinate that a fold changes.
type Axis uint8

// The two axes.
const (
	X Axis = iota
	Y
)

// String returns "x" or "y".
func (a Axis) String() string {
	if a == X {
		return "x"
	}
	return "y"
}

// A Fold sends each coordinate v > Line on its axis to 2*Line - v.
type Fold struct {
	Axis Axis
	Line int32
}

// Apply returns where the fold leaves d.
func (f Fold) Apply(d Dot) Dot {
	// The doubling may wrap, but the result always fits, so it is exact.
	if f.Axis == X {
		d.X = 2*min(d.X, f.Line) - d.X
	} else {
		d.Y = 2*min(d.Y, f.Line) - d.Y
	}
	return d
}

// A Sheet is a parsed input. Its dots may repeat and come in any order.
type Sheet struct {
	Dots  []Dot
	Folds []Fold
}

// Validate reports whether an input file could have described the sheet:
// it has dots and folds, no negative number, and at most [MaxFolds] folds.
func (s Sheet) Validate() error {
	switch {
	case len(s.Dots) == 0:
		return errors.New("no dots")
	case len(s.Folds) == 0:
		return errors.New("no folds")
	case len(s.Folds) > MaxFolds:
		return fmt.Errorf("found %d folds, expected at most %d", len(s.Folds), MaxFolds)
	}
	for _, d := range s.Dots {
		if d.X|d.Y < 0 {
			return fmt.Errorf("found the dot %d,%d, expected no negative number", d.X, d.Y)
		}
	}
	for _, f := range s.Folds {
		if f.Line < 0 || f.Axis > Y {
			return fmt.Errorf("found a fold on axis %d at %d, expected X or Y and no negative number", f.Axis, f.Line)
		}
	}
	return nil
}
