package check

import (
	"slices"
	"testing"

	"github.com/foldhex/foldhex/internal/outside/judge"
	"github.com/foldhex/foldhex/internal/testutil/testsolver"
)

// Each solver relies on something that the real inputs share. It passes those, and one input catches it.
func TestEachAssumptionIsCaught(t *testing.T) {
	for puzzle, caughtBy := range map[*judge.Puzzle]map[string]string{
		judge.Fold: {
			testsolver.ZeroIsEmpty: "corners", testsolver.FirstAlongX: "y-first", testsolver.HeightByFold: "x-only",
			testsolver.CountsLate: "one-fold", testsolver.Folds64: "many-folds", testsolver.CountsOnMerge: "idle-fold",
			testsolver.Shrinks: "repeated-fold", testsolver.PackedY: "tall", testsolver.EightLetters: "fewer-letters",
			testsolver.Columns40: "wider-picture", testsolver.Rows6: "taller-picture", testsolver.SilentOnTall: "taller-picture",
			testsolver.SkipsGaps: "no-letters", testsolver.SkipsEmpty: "empty-row", testsolver.SizeBySpan: "margins",
		},
		judge.Hex: {
			testsolver.OpenWedges: "axis-se", testsolver.WestOffset: "far-west", testsolver.EastOffset: "far-east",
			testsolver.OneMebibyte: "long-line",
		},
	} {
		plans := map[*judge.Puzzle][]plan{judge.Fold: foldPlans(), judge.Hex: hexPlans()}[puzzle]
		for mistake, input := range caughtBy {
			t.Run(mistake, func(t *testing.T) {
				t.Parallel()
				solver := newCheck(t, puzzle, mistake).Solver
				for _, p := range []plan{plans[1], plans[slices.IndexFunc(plans, func(p plan) bool { return p.name == input })]} {
					v, err := puzzle.Try(t.Context(), solver, p.trial(puzzle).Case)
					if err != nil || (v.Outcome == judge.Right) != (p.tier == Real) || p.tier == Awkward {
						t.Errorf("on %s: %s, %q, %v", p.name, v.Outcome, v.Why, err)
					}
					solver.Learn(v)
				}
			})
		}
	}
}

func TestLettersAloneAreEnough(t *testing.T) {
	c := newCheck(t, judge.Fold, testsolver.Spells)
	c.Only = Rules
	run(t, c, true, "ok    no-letters")
}
