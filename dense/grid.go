package dense

import (
	"fmt"
	"math/bits"
	"sync"

	"github.com/bits-and-blooms/bitset"

	"github.com/foldhex/foldhex/internal/solve/bounds"
	"github.com/foldhex/foldhex/paper"
)

const (
	wordBits = 64
	// maxPooledBytes is the size up to which a grid is kept for the next sheet.
	// Collecting a small grid as garbage would cost as much as folding it.
	maxPooledBytes = 1 << 20
)

var pool sync.Pool // of *bitset.BitSet

// A grid holds a bit for each cell of a box. In the rows still in use,
// bits outside the columns still in use are 0.
type grid struct {
	rowAxis       paper.Axis // the coordinate that numbers the rows: Y, or X if transposed
	rows, columns axis
	stride        int64 // words a row
	cells         *bitset.BitSet
}

// newGrid measures the grid for a box without allocating it.
func newGrid(box bounds.Box, rowAxis paper.Axis) grid {
	g := grid{rowAxis: rowAxis, rows: newAxis(box.Y), columns: newAxis(box.X)}
	if rowAxis == paper.X {
		g.rows, g.columns = g.columns, g.rows
	}
	g.stride = g.columns.last/wordBits + 1
	return g
}

func (g *grid) bytes() int64 { return g.stride * g.rows.length() * (wordBits / 8) }

func (g *grid) allocate() error {
	words := g.stride * g.rows.length()
	if used, ok := pool.Get().(*bitset.BitSet); ok && int64(len(used.Words())) >= words {
		g.cells = used
		clear(used.Words()[:words])
		return nil
	}
	// New gives an empty set for a size that no slice can have.
	if g.cells = bitset.New(uint(words * wordBits)); int64(len(g.cells.Words())) != words {
		return fmt.Errorf("%w: a grid of %d bytes cannot be allocated; use sorted", ErrTooLarge, g.bytes())
	}
	return nil
}

func (g *grid) release() {
	if g.cells.Len() <= maxPooledBytes*8 {
		pool.Put(g.cells)
	}
}

// mark sets the bits of dots. A large grid misses the cache at every dot,
// and the shorter this loop is, the more of those misses overlap.
func (g *grid) mark(dots []paper.Dot) {
	rowBits := g.stride * wordBits
	xStep, yStep := int64(1), rowBits
	if g.rowAxis == paper.X {
		xStep, yStep = yStep, xStep
	}
	corner := g.rows.origin*rowBits + g.columns.origin
	words := g.cells.Words() // Writing words spares a call to Set for each dot.
	for _, d := range dots {
		bit := uint64(int64(d.X)*xStep + int64(d.Y)*yStep - corner)
		words[bit/wordBits] |= 1 << (bit % wordBits)
	}
}

// row returns the words of a row that cover columns.
func (g *grid) row(i int64, columns span) []uint64 {
	return g.cells.Words()[i*g.stride+columns.first>>6 : i*g.stride+columns.last>>6+1]
}

func (g *grid) fold(f paper.Fold) {
	if f.Axis == g.rowAxis {
		g.foldRows(g.rows.fold(f.Line))
	} else {
		g.foldColumns(g.columns.fold(f.Line))
	}
}

func (g *grid) foldRows(flap span, crease int64) {
	words, stride := g.cells.Words(), g.stride
	for i := flap.first; i <= flap.last; i++ {
		or(words[(2*crease-i)*stride:][:stride], words[i*stride:][:stride])
	}
}

// or takes four words a step, since the loop's own instructions would otherwise be half the work.
func or(onto, from []uint64) {
	onto = onto[:len(from)]
	i := 0
	for ; i < len(from)-3; i += 4 {
		onto[i] |= from[i]
		onto[i+1] |= from[i+1]
		onto[i+2] |= from[i+2]
		onto[i+3] |= from[i+3]
	}
	for ; i < len(from); i++ {
		onto[i] |= from[i]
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

	for r := g.rows.first; r <= g.rows.last; r++ {
		row, from := g.cells.Words()[r*g.stride:][:g.stride], g.row(r, flap)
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
	rows := g.cells.Words()[g.rows.first*g.stride : (g.rows.last+1)*g.stride]
	return int64(bitset.From(rows).Count())
}

// dots yields the grid's dots.
func (g *grid) dots(yield func(paper.Dot) bool) {
	for r := g.rows.first; r <= g.rows.last; r++ {
		for i, word := range g.row(r, g.columns.span) {
			for ; word != 0; word &= word - 1 {
				column := (g.columns.first>>6+int64(i))*wordBits + int64(bits.TrailingZeros64(word))
				d := paper.Dot{X: g.columns.coordinate(column), Y: g.rows.coordinate(r)}
				if g.rowAxis == paper.X {
					d.X, d.Y = d.Y, d.X
				}
				if !yield(d) {
					return
				}
			}
		}
	}
}
