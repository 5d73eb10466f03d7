package suite

import (
	"fmt"
	"hash/maphash"
	"regexp"
	"strings"

	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/puzzle"
	"github.com/foldhex/foldhex/paper"
)

// A FoldCase is origami as text.
type FoldCase = Case[[]byte, paper.Answer]

// A HexCase is a walk as text.
type HexCase = Case[[]byte, hex.Answer]

// Sizes above these are large.
const (
	maxQuickDots  = 1e5
	maxQuickSteps = 1e6
)

// FoldCases returns origami over shape and size. The sparse shape counts as
// large at every size, for its area.
func FoldCases() []FoldCase {
	var cases []FoldCase
	for _, shape := range []string{"puzzle", "dense", "sparse"} {
		for dots := int64(1e2); dots <= 1e7; dots *= 10 {
			c := Fold(inputs.FoldRecipe{Shape: shape, Dots: dots})
			c.Large = c.Large || shape == "sparse"
			cases = append(cases, c)
		}
	}
	return cases
}

// HexCases returns hex walks over shape and size.
func HexCases() []HexCase {
	var cases []HexCase
	for _, shape := range []string{"puzzle", "uniform", "orbit"} {
		for steps := int64(1e3); steps <= 1e8; steps *= 10 {
			cases = append(cases, Hex(inputs.HexRecipe{Shape: shape, Steps: steps}))
		}
	}
	return cases
}

// Fold returns the case of a recipe, with seeds from 1 up.
func Fold(recipe inputs.FoldRecipe) FoldCase {
	c := newCase(puzzle.Fold, recipe, recipe.Dots, maxQuickDots)
	if recipe.Area != 0 {
		c.Name = fmt.Sprintf("dots=%d/area=%d", recipe.Dots, recipe.Area)
	}
	return c
}

// Hex returns the case of a recipe, with seeds from 1 up.
func Hex(recipe inputs.HexRecipe) HexCase {
	return newCase(puzzle.Hex, recipe, recipe.Steps, maxQuickSteps)
}

func newCase[R, A any](p puzzle.Puzzle[R, A], recipe R, size, maxQuick int64) Case[[]byte, A] {
	return Case[[]byte, A]{
		Name:  fmt.Sprintf("%s/%s=%d", p.Key(recipe), p.Unit, size),
		Items: size, Item: strings.TrimSuffix(p.Unit, "s"), Large: size > maxQuick,
		Checksum: textChecksum, Equal: p.Equal,
		Load: func(seed uint64) (Input[[]byte, A], error) {
			text, want, err := p.Generate(recipe, size, seed)
			return Input[[]byte, A]{text, len(text), want}, err
		},
	}
}

// Derive returns a case whose inputs are made from those of c.
func Derive[I, A, J, B any](c Case[I, A], convert func(Input[I, A]) (Input[J, B], error), checksum func(J) uint64, equal func(got, want B) bool) Case[J, B] {
	return Case[J, B]{
		Name: c.Name, Items: c.Items, Item: c.Item, Large: c.Large, Checksum: checksum, Equal: equal,
		Load: func(seed uint64) (Input[J, B], error) {
			input, err := c.Load(seed)
			if err != nil {
				return Input[J, B]{}, err
			}
			return convert(input)
		},
	}
}

var hashSeed = maphash.MakeSeed()

func textChecksum(text []byte) uint64 { return maphash.Bytes(hashSeed, text) }

// SheetChecksum is the checksum of parsed origami.
func SheetChecksum(sheet paper.Sheet) (sum uint64) {
	for _, dot := range sheet.Dots {
		sum = mix(mix(sum, uint64(dot.X)), uint64(dot.Y))
	}
	for _, fold := range sheet.Folds {
		sum = mix(mix(sum, uint64(fold.Axis)), uint64(fold.Line))
	}
	return sum
}

// MovesChecksum is the checksum of a parsed walk.
func MovesChecksum(moves []hex.Move) (sum uint64) {
	for _, move := range moves {
		sum = mix(sum, uint64(move)+1)
	}
	return sum
}

var (
	separators     = regexp.MustCompile(`[/\s]`)
	trailingNumber = regexp.MustCompile(`-([0-9]+)$`)
)

// ImplName returns "impl=NAME", changed so that no part of the name is read as
// another key or as the GOMAXPROCS suffix.
func ImplName(name string) string {
	return "impl=" + trailingNumber.ReplaceAllString(separators.ReplaceAllString(name, "_"), "_$1")
}
