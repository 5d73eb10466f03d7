package simd

import (
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/paper"
)

// A Box is a rectangle whose cells are numbered row by row. It has at most 2^32 of them.
type Box struct {
	Corner        paper.Dot
	Width, Height uint32
}

// Area returns the number of cells.
func (b Box) Area() int64 { return int64(b.Width) * int64(b.Height) }

// Cell returns the number of d's cell, if d is in the box.
func (b Box) Cell(d paper.Dot) (cell uint32, inside bool) {
	x, y := uint32(d.X-b.Corner.X), uint32(d.Y-b.Corner.Y)
	return y*b.Width + x, x < b.Width && y < b.Height
}

// Place folds the batch, which must not be empty, along lines. If all dots land in box,
// it also returns their cells, in any order and some repeated, until the next call.
func (b *Batch) Place(k kernel.Kernel, lines *Lines, box Box) (cells []uint32) {
	dots := b.padded(group)
	cells = b.cells[0][:len(dots)]
	if farX, farY := place(k, dots, cells, lines, &box); farX >= box.Width || farY >= box.Height {
		return nil
	}
	return cells
}

// padded fills the batch to a multiple of so many dots with copies of the first, which change no set.
func (b *Batch) padded(multiple int) []paper.Dot {
	dots := b.dots[:(b.n+multiple-1)/multiple*multiple]
	first, filling := dots[0], dots[b.n:]
	for i := range filling {
		filling[i] = first
	}
	return dots
}
