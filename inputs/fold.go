package inputs

import (
	"context"
	"fmt"
	"io"

	"github.com/foldhex/foldhex/paper"
)

// A FoldRecipe describes an origami sheet: distinct dots in no visible order,
// none on a fold line, then a blank line and the folds.
type FoldRecipe struct {
	// Dots is the exact number of dots.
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
	// large. Zero leaves the size to the shape.
	Area int64 `json:"area,omitempty"`
}

// FoldShapes lists the shapes of sheet, the default first:
//
//   - puzzle: the folds of real inputs, and more when the dots need room
//   - dense: the smallest sheet that holds the dots
//   - sparse: the largest sheet whose coordinates fit in 31 bits
//   - lopsided: off-centre folds, either axis first
//   - overhang: the last folds reach past the edge, leaving negative
//     coordinates and a picture with no letters
//
// In the first three every fold halves the sheet, as most solvers assume.
func FoldShapes() []string {
	return []string{shapePuzzle, shapeDense, shapeSparse, shapeLopsided, shapeOverhang}
}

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
	return collect(r.Dots*int64(longest)+int64(len(spellFolds(p.folds))), p.write)
}

// A foldPlan is everything that a recipe's seed decides.
type foldPlan struct {
	sheet   sheet
	folds   []paper.Fold
	scatter *scatter
}

func (r FoldRecipe) plan() (foldPlan, error) {
	shape, err := pickShape(r.Shape, FoldShapes())
	if err != nil {
		return foldPlan{}, err
	}
	if err := checkCount(r.Dots, "dots"); err != nil {
		return foldPlan{}, err
	}
	rng := newRandom(r.Seed)
	message, err := chooseMessage(r.Message, r.Dots, random(rng.next()))
	if err != nil {
		return foldPlan{}, err
	}
	s, err := fitSheet(smallestSheet(shape, message, &rng), r.Dots, r.Area)
	if err != nil {
		return foldPlan{}, err
	}
	return foldPlan{sheet: s, folds: s.folds(&rng), scatter: newScatter(s, r.Dots, &rng)}, nil
}

const dotsPerBatch = 1 << 13

func (p foldPlan) write(ctx context.Context, w io.Writer) (paper.Answer, error) {
	tickets := make([]uint64, min(p.scatter.dots, dotsPerBatch))
	dots := make([]paper.Dot, len(tickets))
	buf := make([]byte, len(dots)*maxDotBytes+wordBytes)
	var counter uint64
	for left := p.scatter.dots; left > 0; {
		n := min(left, dotsPerBatch)
		counter = p.scatter.draw(tickets[:n], counter)
		p.scatter.place(dots[:n], tickets[:n])
		if err := send(ctx, w, spellDots(buf, dots[:n])); err != nil {
			return paper.Answer{}, err
		}
		left -= n
	}
	if err := send(ctx, w, spellFolds(p.folds)); err != nil {
		return paper.Answer{}, err
	}
	return paper.NewAnswer(int64(p.scatter.sites), p.sheet.tile.picture()), nil
}

// spellFolds returns the text that follows the dots.
func spellFolds(folds []paper.Fold) []byte {
	text := []byte{'\n'}
	for _, f := range folds {
		text = fmt.Appendf(text, "fold along %s=%d\n", f.Axis, f.Line)
	}
	return text
}
