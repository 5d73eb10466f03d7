package check

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/puzzle"
)

// A walk is the model of a hex input.
type walk []hex.Move

func parseWalk(text []byte) (model, error) {
	moves, err := puzzle.ParseMoves(text)
	return walk(moves), err
}

func (w walk) String() string {
	words := make([]string, len(w))
	for i, move := range w {
		words[i] = move.String()
	}
	return strings.Join(words, ",") + "\n"
}

func (w walk) size() string { return render.Plural(len(w), "move") }

func (w walk) smaller() iter.Seq[model] {
	return func(yield func(model) bool) {
		for moves := range subsets(w) {
			if !yield(walk(moves)) {
				return
			}
		}
	}
}

const (
	realSteps   = 8223
	wedgePrefix = "wedge-"
)

func hexPlans() []plan {
	var plans []plan
	for seed := range uint64(realInputs) {
		plans = append(plans, plan{Real, fmt.Sprint("puzzle-", seed+1), "", generatedWalk("puzzle", realSteps, seed+1), plainly})
	}
	for left := hex.N; left <= hex.NW; left++ {
		right := (left + 1) % (hex.NW + 1)
		plans = append(plans, plan{
			Rules, fmt.Sprint(wedgePrefix, left, "-", right), fmt.Sprintf("ends between %v and %v", left, right),
			fixedWalk(slices.Repeat(walk{left, right, left}, 7)), plainly,
		})
	}
	for toward := hex.N; toward <= hex.NW; toward++ {
		left, right := (toward+hex.NW)%(hex.NW+1), (toward+1)%(hex.NW+1)
		plans = append(plans, plan{
			Rules, fmt.Sprint("axis-", toward), fmt.Sprintf("ends due %v of the start", toward),
			fixedWalk(slices.Repeat(walk{left, toward, right}, 5)), plainly,
		})
	}
	plans = append(plans,
		plan{Rules, "last-move", "the last move decides both answers", fixedWalk(walk{hex.N, hex.NW, hex.NW}), plainly},
		plan{Rules, "one-move", "no comma at all", fixedWalk(walk{hex.S}), plainly},
		plan{Rules, "return", "ends where it began", generatedWalk("return", 2000, 1), plainly},
		plan{Rules, "orbit", "circles the start", generatedWalk("orbit", 2000, 1), plainly},
		plan{Rules, "large", "200,000 moves, to a distance past 16 bits", generatedWalk("drift", 200_000, 1), plainly},
		plan{Rules, "far-west", "70,000 columns to the west", fixedWalk(slices.Repeat(walk{hex.SW, hex.NW}, 35_000)), plainly},
		plan{Rules, "far-east", "70,000 columns to the east", fixedWalk(slices.Repeat(walk{hex.SE, hex.NE}, 35_000)), plainly},
		plan{Rules, "long-line", "more than 1 MiB on one line", generatedWalk("uniform", 450_000, 1), plainly},
	)
	return append(plans, awkwardSaves(generatedWalk("puzzle", realSteps, 1))...)
}

func fixedWalk(w walk) func() model { return func() model { return w } }

func generatedWalk(shape string, steps int64, seed uint64) func() model {
	return func() model {
		text, _, err := inputs.HexRecipe{Steps: steps, Shape: shape, Seed: seed}.Bytes()
		return generated(parseWalk, text, err)
	}
}
