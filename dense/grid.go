package dense

import (
	"fmt"
	"math/bits"
	"sync"

	"github.com/bits-and-blooms/bitset"

	"github.com/foldhex/foldhex/internal/bounds"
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
	x, y   axis
	stride int64 // words a row
	cells  *bitset.BitSet
}

// newGrid measures the grid for a box without allocating it.
func newGrid(box bounds.Box) grid {
	x, y := newAxis(box.X), newAxis(box.Y)
	return grid{x: x, y: y, stride: x.last/wordBits + 1}
}

func (g *grid) words() int64 { return g.stride * g.y.length() }
func (g *grid) bytes() int64 { return g.words() * (wordBits / 8) }

func (g *grid) allocate() error {
	words := g.words()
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

// mark sets the bits where a fold leaves dots, and returns how many bits that is.
// Counting them here spares a pass over the whole grid.
//
// It finds a batch of bits, and then sets them. In one loop the compiler would fold with a branch,
// mispredicted at every other dot, and fewer of a large grid's cache misses would overlap.
func (g *grid) mark(dots []paper.Dot, fold paper.Fold) (count int64) {
	rowBits := g.stride * wordBits
	corner := g.y.origin*rowBits + g.x.origin
	words := g.cells.Words() // Writing words spares a call to Set for each dot.

	var batch [512]uint64
	for len(dots) > 0 {
		n := min(len(dots), len(batch))
		for i, d := range dots[:n] {
			d = fold.Apply(d)
			batch[i] = uint64(int64(d.Y)*rowBits + int64(d.X) - corner)
		}
		for _, bit := range batch[:n] {
			word := words[bit/wordBits]
			words[bit/wordBits] = word | 1<<(bit%wordBits)
			count += int64(^word >> (bit % wordBits) & 1)
		}
		dots = dots[n:]
	}
	return count
}

// row returns the words of a row that cover columns.
func (g *grid) row(y int64, columns span) []uint64 {
	return g.cells.Words()[y*g.stride+columns.first/wordBits : y*g.stride+columns.last/wordBits+1]
}

func (g *grid) foldRows(f flap) {
	words, stride := g.cells.Words(), g.stride
	for y := f.first; y <= f.last; y++ {
		or(words[(2*f.crease-y)*stride:][:stride], words[y*stride:][:stride])
	}
}

// foldRowsTwice does the last two folds of the axis. Each row that is left gathers the three
// that land on it, with one store for each word where folding twice would take three.
func (g *grid) foldRowsTwice(first, second flap) {
	if first.length() < g.y.length() || 2*second.length() < g.y.length() { // Many rows would gather nothing.
		g.foldRows(first)
		g.foldRows(second)
		return
	}
	words, stride := g.cells.Words(), g.stride
	for y := g.y.first; y <= g.y.last; y++ {
		under := second.source(y)
		orThree(words[y*stride:][:stride], words[under*stride:], words[first.source(y)*stride:], words[first.source(under)*stride:])
	}
}

// orThree is not inlined, so that its loop has the registers to itself.
//
//go:noinline
func orThree(onto, a, b, c []uint64) {
	a, b, c = a[:len(onto)], b[:len(onto)], c[:len(onto)]
	for i := range onto {
		onto[i] |= a[i] | b[i] | c[i]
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

func (g *grid) foldColumns(f flap) {
	if f.length() <= 0 {
		return
	}
	firstMask, lastMask := ^uint64(0)<<(f.first%wordBits), ^uint64(0)>>(wordBits-1-f.last%wordBits)
	// The first word, reversed, starts at this column, and each later word one word lower.
	landing := 2*f.crease - (f.first | (wordBits - 1))
	shift := uint(landing) % wordBits

	for y := g.y.first; y <= g.y.last; y++ {
		row, from := g.cells.Words()[y*g.stride:][:g.stride], g.row(y, f.span)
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
