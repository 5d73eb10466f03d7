package inputs_test

import (
	"slices"
	"testing"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/inputs"
)

func makeWalk(t *testing.T, r inputs.HexRecipe) ([]byte, inputs.HexAnswer) {
	t.Helper()
	text, answer, err := r.Bytes()
	if err != nil {
		t.Fatalf("%+v: %v", r, err)
	}
	if answer.Steps != r.Steps {
		t.Fatalf("%+v: made %d steps", r, answer.Steps)
	}
	return text, answer
}

func makeMoves(t *testing.T, r inputs.HexRecipe) ([]hex.Move, inputs.HexAnswer) {
	t.Helper()
	text, answer := makeWalk(t, r)
	moves, err := foldhex.ParseMoves(text)
	if err != nil {
		t.Fatalf("%+v: %v", r, err)
	}
	return moves, answer
}

func TestHexSolversAgree(t *testing.T) {
	const batch = 1 << 17
	lengths := []int64{8223, batch - 1, batch, batch + 1, 2*batch + 3, 2*batch + 5}
	for steps := range int64(130) {
		lengths = append(lengths, steps+2)
	}
	for _, shape := range inputs.HexShapes() {
		for seed, steps := range lengths {
			r := inputs.HexRecipe{Steps: steps, Shape: shape, Seed: uint64(seed)}
			text, want := makeWalk(t, r)
			for _, impl := range foldhex.HexImpls() {
				if got, err := (foldhex.Solver{Impl: impl}).Hex(text); err != nil || got != hex.Answer(want) {
					t.Fatalf("%+v: %s gives %+v, %v; constructed %+v", r, impl, got, err, want)
				}
			}
			if shape == "return" && want.Part1 != 0 {
				t.Errorf("%+v ends %d from the start", r, want.Part1)
			}
		}
	}
}

func TestWalkShapes(t *testing.T) {
	const steps = 100_001
	for _, test := range []struct {
		shape         string
		end, furthest [2]int64 // least and most
	}{
		{"puzzle", [2]int64{8500, 10_000}, [2]int64{17_500, 19_000}},
		{"uniform", [2]int64{0, 1200}, [2]int64{100, 1200}},
		{"drift", [2]int64{68_000, 71_000}, [2]int64{68_000, 71_000}},
		{"return", [2]int64{0, 0}, [2]int64{34_000, 35_500}},
		{"orbit", [2]int64{0, 25}, [2]int64{25, 25}},
	} {
		for seed := range uint64(8) {
			_, a := makeWalk(t, inputs.HexRecipe{Steps: steps, Shape: test.shape, Seed: seed})
			if a.Part1 < test.end[0] || a.Part1 > test.end[1] ||
				a.Part2 < test.furthest[0] || a.Part2 > test.furthest[1] {
				t.Errorf("seed %d: %+v, want %+v", seed, a, test)
			}
		}
	}
}

// No move may say much about the next, or a branch predictor would learn it.
func TestWalkIsUnpredictable(t *testing.T) {
	for _, shape := range []string{"uniform", "orbit"} {
		moves, _ := makeMoves(t, inputs.HexRecipe{Steps: 36*5000 + 1, Shape: shape})
		follows := map[[2]hex.Move]int{}
		for i := range moves[1:] {
			follows[[2]hex.Move(moves[i:])]++
		}
		for pair, n := range follows {
			if n < 4500 || n > 5500 {
				t.Errorf("%s: %v occurs %d times, want about 5000", shape, pair, n)
			}
		}
	}
}

func TestPuzzleWalkIsLikeRealOnes(t *testing.T) {
	const steps, walks = 8223, 50
	var ends, furthests, peaks, repeats []int64
	for seed := range uint64(walks) {
		moves, answer := makeMoves(t, inputs.HexRecipe{Steps: steps, Seed: seed})
		var at hex.Cube
		var peak, repeated int64
		for i, m := range moves {
			if at = at.Add(m.Step()); at.Distance() == answer.Part2 {
				peak = int64(i)
			}
			if i > 0 && m == moves[i-1] {
				repeated++
			}
		}
		ends, furthests = append(ends, answer.Part1), append(furthests, answer.Part2)
		peaks, repeats = append(peaks, 1000*peak/steps), append(repeats, 1000*repeated/steps)
	}
	within := func(name string, values []int64, least, most int64) {
		slices.Sort(values)
		if values[walks/10] < least || values[walks-1-walks/10] > most {
			t.Errorf("%s: %v, want the middle 80%% within %d to %d", name, values, least, most)
		}
	}
	within("end", ends, 643, 877)
	within("furthest", furthests, 1406, 1622)
	within("thousandths walked when furthest", peaks, 810, 850)
	within("repeats per thousand steps", repeats, 395, 425)
}
