package check

import (
	"slices"
	"testing"

	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/trial"
)

// Each solver relies on something that the real inputs share. It passes those, and one input catches it.
func TestEachAssumptionIsCaught(t *testing.T) {
	for puzzle, caughtBy := range map[*judge.Puzzle]map[string]string{
		judge.Fold: {
			zeroIsEmpty: "corners", firstAlongX: "y-first", heightByFold: "x-only",
			countsLate: "one-fold", folds64: "many-folds", countsOnMerge: "idle-fold",
			shrinks: "repeated-fold", packedY: "tall", eightLetters: "fewer-letters",
			columns40: "wider-picture", rows6: "taller-picture", silentOnTall: "taller-picture",
			skipsGaps: "no-letters", skipsEmpty: "empty-row", sizeBySpan: "margins",
		},
		judge.Hex: {
			openWedges: "axis-se", westOffset: "far-west", eastOffset: "far-east",
			oneMebibyte: "long-line",
		},
	} {
		plans := puzzle.Tiers()
		for mistake, input := range caughtBy {
			t.Run(mistake, func(t *testing.T) {
				t.Parallel()
				solver := newCheck(t, puzzle, mistake).Solver
				catcher := slices.IndexFunc(plans, func(p trial.Input) bool { return p.Name == input })
				for _, p := range []trial.Input{plans[1], plans[catcher]} {
					v, err := puzzle.Try(t.Context(), solver, written(puzzle, p).Case)
					if err != nil || (v.Outcome == judge.Right) != (p.Tier == trial.Real) || p.Tier == trial.Awkward {
						t.Errorf("on %s: %s, %q, %v", p.Name, v.Outcome, v.Why, err)
					}
					solver.Learn(v)
				}
			})
		}
	}
}

func TestLettersAloneAreEnough(t *testing.T) {
	c := newCheck(t, judge.Fold, spells)
	c.Only = trial.Rules
	run(t, c, true, "ok    no-letters")
}
