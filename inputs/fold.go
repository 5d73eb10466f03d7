package inputs

import (
	"context"
	"fmt"
	"io"
	"math/bits"

	"github.com/foldhex/foldhex/paper"
)

// A FoldRecipe describes an origami sheet: dots, none on a fold line, then a
// blank line and the folds.
type FoldRecipe struct {
	// Dots is the exact number of distinct dots.
	Dots int64 `json:"dots"`
	// Shape is one of [FoldShapes]. Empty means "puzzle".
	Shape string `json:"shape"`
	// Message is what the folded sheet spells: up to 1,000 of the letters
	// ABCEFGHIJKLOPRSUYZ, in either case, with spaces between them if wanted.
	// If it is empty, the seed picks as many letters as the dots can draw,
	// up to eight.
	Message string `json:"message,omitempty"`
	// Seed picks one of the sheets that fit the rest.
	Seed uint64 `json:"seed"`
	// Area is the least number of cells, width times height, of the unfolded
	// sheet. Each fold doubles the sheet, so it may come out up to twice as
	// large. Zero leaves the size to the shape. At most about 40% of the cells
	// can hold a dot: half as many if none merge, and fewer for a short message.
	Area int64 `json:"area,omitempty"`
	// Merge is the share of the dots that vanish at the first fold, from 0 to
	// 0.5, as in new(0.25). Part 1 is Dots × (1 − Merge), to the nearest that
	// can be. If it is nil, about 15% vanish, as in real inputs.
	Merge *float64 `json:"merge,omitempty"`
	// Repeat adds Dots × Repeat lines, to the nearest, that repeat dots.
	// At 1 every dot is listed twice. It never changes which dots there are.
	Repeat float64 `json:"repeat,omitempty"`
	// Order is one of [FoldOrders]. Empty means "random".
	Order string `json:"order,omitempty"`
}

// FoldShapes lists the shapes of sheet, the default first:
//
//   - puzzle: the folds of real inputs, and more when the dots need room
//   - dense: the smallest sheet that holds the dots
//   - sparse: the largest sheet whose coordinates fit in 31 bits
//   - lopsided: off-centre folds, either axis first
//   - overhang: the last folds reach past the edge, leaving negative
//     coordinates and a picture with no letters
//   - clustered: tight groups of hundreds of dots on the largest sheet
//   - stride: coordinates on multiples of the largest power of two that leaves
//     room for the dots. A fold cannot make an even number odd, so the picture
//     has its dots two apart and no text. With a Message it has the text, and
//     odd coordinates lie next to a multiple.
//   - mural: six folds, into a large picture that keeps a third of the dots
//
// Every fold halves the sheet, as most solvers assume, except in lopsided, overhang and stride.
func FoldShapes() []string {
	return []string{shapePuzzle, shapeDense, shapeSparse, shapeLopsided,
		shapeOverhang, shapeClustered, shapeStride, shapeMural}
}

// FoldOrders lists the orders of a sheet's lines, the default first:
//
//   - random: no visible order
//   - rows: sorted by y, then by x
//   - columns: sorted by x, then by y
//
// Up to 2^20 dots, the order changes nothing else. A larger sheet has the same
// size, folds and answer in every order, but its dots lie elsewhere.
// From about 1e10 dots, sorting takes longer for each dot as the sheet grows.
func FoldOrders() []string { return []string{orderRandom, orderRows, orderColumns} }

// Validate reports why the sheet cannot be made and what would work, or nil.
func (r FoldRecipe) Validate() error {
	_, err := r.plan()
	return err
}

// Write streams the sheet to w and returns its answer. It writes nothing if the
// recipe is invalid, and stops early when ctx is done or w fails.
func (r FoldRecipe) Write(ctx context.Context, w io.Writer) (paper.Answer, error) {
	p, err := r.plan()
	if err != nil {
		return paper.Answer{}, err
	}
	return p.write(ctx, w)
}

// Bytes returns the sheet and its answer. It refuses a sheet that may take more
// than 4 GiB; use [FoldRecipe.Write] for those.
func (r FoldRecipe) Bytes() ([]byte, paper.Answer, error) {
	p, err := r.plan()
	if err != nil {
		return nil, paper.Answer{}, err
	}
	longest := len(fmt.Sprintf("%d,%d\n", p.sheet.side(paper.X), p.sheet.side(paper.Y)))
	return collect(p.lines*int64(longest)+int64(len(formatFolds(p.folds))), p.write)
}

// A foldPlan is everything that a recipe's seed decides.
type foldPlan struct {
	sheet     sheet
	folds     []paper.Fold
	placement *placement
	lines     int64 // of dots, with the repeats
	order     string
	shuffle   permutation // of the lines, for the random order
}

// plan draws its random numbers in an order to which recipes are pinned.
func (r FoldRecipe) plan() (p foldPlan, err error) {
	shape, err := choose("shape", r.Shape, FoldShapes())
	if err != nil {
		return p, err
	}
	if p.order, err = choose("order", r.Order, FoldOrders()); err != nil {
		return p, err
	}
	if p.lines, err = r.countLines(); err != nil {
		return p, err
	}
	n := newCounts(r.Dots, r.Merge)
	rng := newRandom(r.Seed)
	message, err := chooseMessage(r.Message, n, random(rng.next()))
	if err != nil {
		return p, err
	}
	smallest := smallestSheet(shape, message, &rng)
	if shape == shapeStride && r.Message == "" {
		smallest.tile.doubleCoordinates() // Then every dot can lie exactly on the stride.
	}
	if p.sheet, err = fitSheet(smallest, n, r.Area); err != nil {
		return p, err
	}
	p.folds = p.sheet.folds(&rng)
	if usual := p.sheet.usualSites(r.Dots, &rng); r.Merge == nil {
		n.sites = usual
	}
	p.shuffle = newPermutation(bits.Len64(uint64(p.lines-1)), &rng)
	p.placement = newPlacement(p.sheet, n, chooseBands(p.sheet, r.Dots, p.order), &rng)
	return p, nil
}

// countLines checks the recipe's numbers, and returns how many lines hold a dot.
func (r FoldRecipe) countLines() (int64, error) {
	if err := checkCount(r.Dots, "dots"); err != nil {
		return 0, err
	}
	// The comparisons are written so that NaN fails them.
	if r.Merge != nil && !(*r.Merge >= 0 && *r.Merge <= 0.5) {
		return 0, fmt.Errorf("cannot merge a share of %v: a fold joins dots in pairs, so ask for 0 to 0.5", *r.Merge)
	}
	if most := (maxCount - r.Dots) / r.Dots; !(r.Repeat >= 0 && float64(r.Dots)*r.Repeat <= float64(maxCount-r.Dots)) {
		return 0, fmt.Errorf("cannot repeat a share of %v of %d dots: ask for 0 to %d", r.Repeat, r.Dots, most)
	}
	return r.Dots + shareOf(r.Dots, r.Repeat), nil
}

func (p foldPlan) write(ctx context.Context, w io.Writer) (paper.Answer, error) {
	if err := p.writeDots(ctx, w); err != nil {
		return paper.Answer{}, err
	}
	if err := send(ctx, w, formatFolds(p.folds)); err != nil {
		return paper.Answer{}, err
	}
	return p.answer(ctx)
}

func (p foldPlan) writeDots(ctx context.Context, w io.Writer) error {
	if p.order != orderRandom {
		var b dotBatch
		return p.emitSorted(maxSortKeys, ctx.Err, func(dots []paper.Dot) error { return send(ctx, w, b.format(dots)) })
	}
	for b := range p.shuffled() {
		if err := send(ctx, w, b.text); err != nil {
			return err
		}
	}
	return nil
}

func (p foldPlan) answer(ctx context.Context) (paper.Answer, error) {
	if p.placement.mural {
		return p.placement.muralAnswer(ctx)
	}
	return paper.NewAnswer(int64(p.placement.sites), p.sheet.tile.picture()), nil
}

// formatFolds returns the text that follows the dots.
func formatFolds(folds []paper.Fold) []byte {
	text := []byte{'\n'}
	for _, f := range folds {
		text = fmt.Appendf(text, "fold along %s=%d\n", f.Axis, f.Line)
	}
	return text
}
