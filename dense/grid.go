package dense

import (
	"fmt"
	"math/bits"

	"github.com/bits-and-blooms/bitset"

	"github.com/foldhex/foldhex/paper"
)

const wordBits = 64

// A grid holds a bit for each cell of a box. In the rows still in use,
// bits outside the columns still in use are 0.
type grid struct {
	x, y   axis
	stride int64 // words a row
	cells  *bitset.BitSet
}

// gridAround measures the grid for dots without allocating it.
func gridAround(dots []paper.Dot) *grid {
	low, high := dots[0], dots[0]
	for _, d := range dots {
		low = paper.Dot{X: min(low.X, d.X), Y: min(low.Y, d.Y)}
		high = paper.Dot{X: max(high.X, d.X), Y: max(high.Y, d.Y)}
	}
	g := &grid{x: newAxis(low.X, high.X), y: newAxis(low.Y, high.Y)}
	g.stride = g.x.last/wordBits + 1
	return g
}

func (g *grid) bytes() int64 { return g.stride * g.y.length() * (wordBits / 8) }

func (g *grid) fill(dots []paper.Dot) error {
	g.cells = bitset.New(uint(g.bytes() * 8))
	words := g.cells.Words() // Writing words spares a call to Set for each dot.
	if int64(len(words)) != g.stride*g.y.length() {
		// New gives an empty set for a size that no slice can have.
		return fmt.Errorf("%w: a grid of %d bytes cannot be allocated; use sorted", ErrTooLarge, g.bytes())
	}
	for _, d := range dots {
		column, row := uint64(int64(d.X)-g.x.origin), int64(d.Y)-g.y.origin
		words[row*g.stride+int64(column/wordBits)] |= 1 << (column % wordBits)
	}
	return nil
}

// row returns the words of a row that cover columns.
func (g *grid) row(y int64, columns span) []uint64 {
	return g.cells.Words()[y*g.stride+columns.first/wordBits : y*g.stride+columns.last/wordBits+1]
}

func (g *grid) foldRows(flap span, crease int64) {
	for y := flap.first; y <= flap.last; y++ {
		from := g.row(y, g.x.span)
		onto := g.row(2*crease-y, g.x.span)[:len(from)]
		for i, word := range from {
			onto[i] |= word
		}
	}
}

func (g *grid) foldColumns(flap span, crease int64) {
	if flap.length() <= 0 {
		return
	}
	firstMask, lastMask := ^uint64(0)<<(flap.first%wordBits), ^uint64(0)>>(wordBits-1-flap.last%wordBits)
	// The first word, reversed, starts at this column, and each later word one word lower.
	landing := 2*crease - (flap.first | (wordBits - 1))
	shift := uint(landing) % wordBits

	for y := g.y.first; y <= g.y.last; y++ {
		row, from := g.cells.Words()[y*g.stride:][:g.stride], g.row(y, flap)
		for i, word := range from {
			if i == 0 {
				word &= firstMask
			}
			if i == len(from)-1 {
				word &= lastMask
			}
			if word == 0 {
				continue
			}
			from[i] &^= word
			// A reversed word straddles two. A half outside the row has no bit set.
			word = bits.Reverse64(word)
			at := landing>>6 - int64(i)
			if at >= 0 {
				row[at] |= word << shift
			}
			if at+1 < int64(len(row)) {
				row[at+1] |= word >> 1 >> (wordBits - 1 - shift)
			}
		}
	}
}

func (g *grid) count() int64 {
	rows := g.cells.Words()[g.y.first*g.stride : (g.y.last+1)*g.stride]
	return int64(bitset.From(rows).Count())
}

// dots yields the grid's dots.
func (g *grid) dots(yield func(paper.Dot) bool) {
	for y := g.y.first; y <= g.y.last; y++ {
		for i, word := range g.row(y, g.x.span) {
			for ; word != 0; word &= word - 1 {
				x := (g.x.first/wordBits+int64(i))*wordBits + int64(bits.TrailingZeros64(word))
				if !yield(paper.Dot{X: g.x.coordinate(x), Y: g.y.coordinate(y)}) {
					return
				}
			}
		}
	}
}
