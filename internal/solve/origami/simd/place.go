package simd

import (
	"math"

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

// A NarrowPlan does the work of two calls to [Batch.Place] in 16-bit elements, of which a vector has twice as many.
type NarrowPlan struct {
	steps []pair // The first has the first fold, and each other a later fold of either axis. None if it does not apply.
	boxes [2]narrowBox
	wave  narrowWave // It follows the steps, unless it is zero.
}

// A narrowWave is a run of halvings on each axis (see [step]). Each reciprocal is 2^15 / period, rounded.
type narrowWave struct{ period, reciprocal pair }

func newNarrowWave(x, y uint32) narrowWave {
	return narrowWave{pair{int16(x), int16(y)}, pair{int16((1<<15 + x/2) / x), int16((1<<15 + y/2) / y)}}
}

// A narrowBox has what x and y are multiplied by to give a cell, and their highest values.
type narrowBox struct{ weights, last pair }

// A pair is a value for x and one for y.
type pair [2]int16

// Set plans for the cells in two boxes: after the first lines, which are one fold, and after the later ones.
func (p *NarrowPlan) Set(first, later *Lines, afterFirst, afterLast Box) {
	p.steps, p.wave = p.steps[:0], narrowWave{}
	for i, box := range [...]Box{afterFirst, afterLast} {
		if box.Corner != (paper.Dot{}) || box.Width-1 >= math.MaxInt16 || box.Height-1 >= math.MaxInt16 {
			return
		}
		p.boxes[i] = narrowBox{pair{1, int16(box.Width)}, pair{int16(box.Width - 1), int16(box.Height - 1)}}
	}
	// A coordinate that is too large becomes MaxInt16, and must still miss the first box once it is folded.
	step := pair{lineAt(first.At[paper.X], 0), lineAt(first.At[paper.Y], 0)}
	if min(step[paper.X], step[paper.Y]) > math.MaxInt16/2 {
		return
	}
	steps, xs, ys := append(p.steps, step), later.At[paper.X], later.At[paper.Y]
	if x, y := later.onlyPeriod(paper.X), later.onlyPeriod(paper.Y); min(x, y) > 0 && max(x, y) <= math.MaxInt16 {
		xs, ys, p.wave = xs[:1], ys[:1], newNarrowWave(x, y)
	}
	for i := range max(len(xs), len(ys)) {
		steps = append(steps, pair{lineAt(xs, i), lineAt(ys, i)})
	}
	p.steps = steps
}

// lineAt returns a line as 16 bits. MaxInt16 moves nothing, and stands for a line that is higher or missing.
func lineAt(lines []int32, i int) int16 {
	if i < len(lines) {
		return int16(min(lines[i], math.MaxInt16))
	}
	return math.MaxInt16
}

// PlaceNarrow returns the cells of the batch in both boxes, as [Batch.Place] does, and leaves the dots as they are.
// It returns none if a dot misses a box, or if the plan or the kernel does not allow it.
func (b *Batch) PlaceNarrow(k kernel.Kernel, p *NarrowPlan) (afterFirst, afterLast []uint32) {
	if len(p.steps) == 0 || !placeNarrow(k, b, p) {
		return nil, nil
	}
	n := (b.n + lanes - 1) / lanes * lanes // The order changes only within a vector.
	return b.cells[0][:n], b.cells[1][:n]
}
