package dense

import (
	"fmt"
	"math/bits"
	"slices"
	"sync"

	"github.com/bits-and-blooms/bitset"

	"github.com/foldhex/foldhex/internal/bounds"
	"github.com/foldhex/foldhex/paper"
)

const wordBits = 64

// pool keeps the grid of one sheet for the next, whatever its size, until the collector
// finds it unused. Package sparse keeps its keys in the same way (BenchmarkTrickReuseGrid).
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
		return fmt.Errorf("%w: a grid of %d bytes cannot be allocated; use radix or sorted", ErrTooLarge, g.bytes())
	}
	return nil
}

// mark sets the bits where a fold leaves dots, and returns how many bits that is.
// Counting them here spares a pass over the whole grid.
//
// It finds a batch of bits, and then sets them. In one loop the compiler would fold with a branch, mispredicted
// at every other dot, and fewer of a large grid's cache misses would overlap (BenchmarkTrickBatches).
func (g *grid) mark(dots []paper.Dot, fold paper.Fold) (count int64) {
	rowBits := g.stride * wordBits
	corner := g.y.origin*rowBits + g.x.origin
	var batch [256]uint64
	for part := range slices.Chunk(dots, len(batch)) {
		findBits(batch[:len(part)], part, fold, rowBits, corner)
		count += setBits(g.cells.Words(), batch[:len(part)])
	}
	return count
}

func findBits(found []uint64, dots []paper.Dot, fold paper.Fold, rowBits, corner int64) {
	found = found[:len(dots)]
	for i, d := range dots {
		d = fold.Apply(d)
		found[i] = uint64(int64(d.Y)*rowBits + int64(d.X) - corner)
	}
}

// setBits returns how many of the bits were not yet set.
func setBits(words, batch []uint64) (added int64) {
	for _, bit := range batch {
		before := words[bit/wordBits]
		words[bit/wordBits] = before | 1<<(bit%wordBits)
		added += int64(^before >> (bit % wordBits) & 1)
	}
	return added
}

// row returns the words of a row that cover columns.
func (g *grid) row(y int64, columns span) []uint64 {
	return g.cells.Words()[y*g.stride+columns.first/wordBits : y*g.stride+columns.last/wordBits+1]
}

// stackRows ORs each row into the one a multiple of period above it, until only period rows are in use.
// It must come before any fold of the rows (BenchmarkTrickStackRows).
func (g *grid) stackRows(period int64) {
	size := period * g.stride
	onto, rest := g.cells.Words()[:size], g.cells.Words()[size:g.words()]
	for ; int64(len(rest)) >= 4*size; rest = rest[4*size:] {
		orFour(onto, rest, rest[size:], rest[2*size:], rest[3*size:])
	}
	for block := range slices.Chunk(rest, len(onto)) {
		or(onto, block)
	}
	g.y.last = period - 1
}

// orFour stores each word once for four that it loads.
func orFour(onto, a, b, c, d []uint64) {
	a, b, c, d = a[:len(onto)], b[:len(onto)], c[:len(onto)], d[:len(onto)]
	for i := range onto {
		onto[i] |= a[i] | b[i] | c[i] | d[i]
	}
}

func (g *grid) foldRows(flap span, crease int64) {
	words, stride := g.cells.Words(), g.stride
	from, onto := flap.first*stride, (2*crease-flap.first)*stride
	for range flap.length() {
		or(words[onto:onto+stride], words[from:from+stride])
		from, onto = from+stride, onto-stride
	}
}

func or(onto, from []uint64) {
	for i, word := range from {
		onto[i] |= word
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
