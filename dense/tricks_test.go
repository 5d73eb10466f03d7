package dense

import (
	"context"
	"math"
	"testing"

	"github.com/bits-and-blooms/bitset"

	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/bounds"
	"github.com/foldhex/foldhex/internal/testutil/testsheet"
	"github.com/foldhex/foldhex/paper"
)

// Each benchmark here times the whole solver with and without one trick.
// A trick that gains less than a fifth should go.

func BenchmarkTrickFoldFirst(b *testing.B) { without{foldFirst: true}.run(b) }
func BenchmarkTrickRowsFirst(b *testing.B) { without{rowsFirst: true}.run(b) }
func BenchmarkTrickStackRows(b *testing.B) { without{stackRows: true}.run(b) }
func BenchmarkTrickBatches(b *testing.B)   { without{batches: true}.run(b) }
func BenchmarkTrickReuseGrid(b *testing.B) { without{reuse: true}.run(b) }

// without names the tricks that its copy of Bitset leaves out.
type without struct{ foldFirst, rowsFirst, stackRows, batches, reuse bool }

func (w without) run(b *testing.B) {
	with := func(ctx context.Context, sheet paper.Sheet) (paper.Answer, error) {
		return Bitset(ctx, sheet, DefaultMaxGrid)
	}
	testsheet.Trick(b, inputs.FoldRecipe{Dots: 1000}, with, w.solve)
}

func (w without) solve(_ context.Context, sheet paper.Sheet) (paper.Answer, error) {
	box, _ := bounds.Of(sheet)
	first, later := sheet.Folds[0], sheet.Folds[1:]
	if w.foldFirst {
		first = paper.Fold{Line: math.MaxInt32} // This one moves nothing.
	}
	if w.reuse {
		pool.Get()
	}
	g := newGrid(box.After(first))
	if err := g.allocate(); err != nil {
		return paper.Answer{}, err
	}
	defer pool.Put(g.cells)

	var part1 int64
	if w.batches {
		part1 = markOneByOne(&g, sheet.Dots, first)
	} else {
		part1 = g.mark(sheet.Dots, first)
	}
	if w.foldFirst {
		g.foldColumns(g.x.fold(sheet.Folds[0].Line)) // The puzzle's first fold is on x.
		part1 = int64(bitset.From(g.cells.Words()[:g.words()]).Count())
	}

	foldColumns := func() {
		for _, line := range bounds.Lines(later, paper.X) {
			g.foldColumns(g.x.fold(line))
		}
	}
	if w.rowsFirst {
		foldColumns()
	}
	yLines := bounds.Lines(later, paper.Y)
	if !w.stackRows {
		g.stackRows(box.After(first).Y.FirstPeriod(yLines).Length())
	}
	for _, line := range yLines {
		g.foldRows(g.y.fold(line))
	}
	if !w.rowsFirst {
		foldColumns()
	}
	return paper.NewAnswer(part1, g.dots), nil
}

func markOneByOne(g *grid, dots []paper.Dot, fold paper.Fold) (count int64) {
	words, rowBits := g.cells.Words(), g.stride*wordBits
	corner := g.y.origin*rowBits + g.x.origin
	for _, d := range dots {
		d = fold.Apply(d)
		bit := uint64(int64(d.Y)*rowBits + int64(d.X) - corner)
		count += int64(^words[bit/wordBits] >> (bit % wordBits) & 1)
		words[bit/wordBits] |= 1 << (bit % wordBits)
	}
	return count
}
