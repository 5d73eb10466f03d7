package inputs_test

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/internal/font"
	"github.com/foldhex/foldhex/paper"
)

var realFolds = []paper.Fold{
	{Axis: paper.X, Line: 655}, {Axis: paper.Y, Line: 447}, {Axis: paper.X, Line: 327}, {Axis: paper.Y, Line: 223},
	{Axis: paper.X, Line: 163}, {Axis: paper.Y, Line: 111}, {Axis: paper.X, Line: 81}, {Axis: paper.Y, Line: 55},
	{Axis: paper.X, Line: 40}, {Axis: paper.Y, Line: 27}, {Axis: paper.Y, Line: 13}, {Axis: paper.Y, Line: 6},
}

// makeSheet generates and parses a sheet, and checks what every recipe promises.
func makeSheet(t *testing.T, r inputs.FoldRecipe) ([]byte, paper.Sheet, paper.Answer) {
	t.Helper()
	text, answer, err := r.Bytes()
	if err != nil {
		t.Fatalf("%+v: %v", r, err)
	}
	sheet, err := foldhex.ParseSheet(text)
	if err != nil {
		t.Fatalf("%+v: %v", r, err)
	}
	distinct := make(map[paper.Dot]bool, len(sheet.Dots))
	for _, d := range sheet.Dots {
		distinct[d] = true
		for _, f := range sheet.Folds {
			if along(f.Axis, d) == f.Line {
				t.Fatalf("%+v: a dot lands on the fold %v", r, f)
			}
			d = f.Apply(d)
		}
	}
	if r.Repeat == 0 && int64(len(sheet.Dots)) != r.Dots || int64(len(distinct)) != r.Dots {
		t.Fatalf("%+v: %d dots, %d of them distinct", r, len(sheet.Dots), len(distinct))
	}
	if !bytes.Contains(text, []byte("\n\nfold along ")) {
		t.Fatalf("%+v: no blank line before the folds", r)
	}
	return text, sheet, answer
}

func along(axis paper.Axis, d paper.Dot) int32 {
	if axis == paper.X {
		return d.X
	}
	return d.Y
}

func lines(axis paper.Axis, folds []paper.Fold) (found []int32) {
	for _, f := range folds {
		if f.Axis == axis {
			found = append(found, f.Line)
		}
	}
	return found
}

// agree checks every implementation against the constructed answer.
func agree(t *testing.T, r inputs.FoldRecipe) paper.Answer {
	t.Helper()
	text, _, want := makeSheet(t, r)
	wide := slices.Contains([]string{"sparse", "clustered", "stride"}, r.Shape)
	for _, impl := range foldhex.FoldImpls() {
		solver := foldhex.Solver{Impl: impl}
		if wide {
			solver.MaxGrid = 1 << 20 // One group may fit a large grid, which is slow to fold.
		}
		got, err := solver.Fold(text)
		if impl == "bitset" && errors.Is(err, foldhex.ErrTooLarge) && (wide || r.Area > 1e8) {
			continue
		}
		if err != nil || !got.Equal(want) {
			t.Fatalf("%+v: %s gives %+v, %v; constructed %+v", r, impl, got, err, want)
		}
	}
	return want
}

func TestFoldSolversAgree(t *testing.T) {
	for _, shape := range inputs.FoldShapes() {
		t.Run(shape, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(1, 2))
			for seed := range uint64(60) {
				r := inputs.FoldRecipe{Dots: 9 + rng.Int64N(2<<(seed%12)), Shape: shape, Seed: seed}
				if seed%3 == 0 {
					r.Area = r.Dots * 256 << (seed % 2 * 40 * (seed / 30))
				}
				answer := agree(t, r)
				spelt := answer.Part2 != "" && !strings.Contains(answer.Part2, "?")
				// A tiny mural is its message.
				if shape != "mural" && spelt == (shape == "overhang" || shape == "stride") {
					t.Errorf("%+v: part 2 is %q", r, answer.Part2)
				}
			}
			for _, dots := range []int64{8191, 8192, 8193} { // around one batch
				agree(t, inputs.FoldRecipe{Dots: dots, Shape: shape})
			}
		})
	}
}

// Filling one small sheet dot by dot crosses every limit on how many may merge.
func TestFoldEveryCountUpToFull(t *testing.T) {
	for _, shape := range inputs.FoldShapes() {
		r := inputs.FoldRecipe{Dots: 9, Shape: shape, Message: "L", Area: 2000}
		switch shape {
		case "dense", "overhang", "clustered":
			r.Area = 400
		case "mural":
			r.Area = 20_000
		}
		for ; r.Validate() == nil; r.Dots++ {
			r.Seed++
			agree(t, r)
		}
		if r.Dots < 50 {
			t.Errorf("%s: full after only %d dots: %v", shape, r.Dots, r.Validate())
		}
	}
}

func TestFoldSpellsMessage(t *testing.T) {
	messages := append(strings.Split(font.Letters, ""), font.Letters, "hi go", "YYY", strings.Repeat("AZ", 500))
	for _, message := range messages {
		r := inputs.FoldRecipe{Dots: 16 * int64(len(message)), Message: message, Shape: "dense"}
		if got := agree(t, r).Part2; got != strings.ToUpper(message) {
			t.Errorf("%q reads as %q", message, got)
		}
		r.Shape = "overhang"
		if got := agree(t, r); got.Part2 != "" || got.Origin.X >= 0 || got.Origin.Y >= 0 {
			t.Errorf("%q overhung: part 2 %q, origin %v", message, got.Part2, got.Origin)
		}
	}
}

func TestSeedPicksAsManyLettersAsFit(t *testing.T) {
	const lightestLetter = 9
	for dots := int64(lightestLetter); dots < 140; dots++ {
		_, _, answer := makeSheet(t, inputs.FoldRecipe{Dots: dots, Seed: uint64(dots)})
		if n := len(answer.Part2); n > 8 || n < 8 && dots-answer.Dots >= lightestLetter {
			t.Errorf("%d dots spell %q, which takes %d", dots, answer.Part2, answer.Dots)
		}
	}
}

func TestPuzzleSheetIsLikeRealOnes(t *testing.T) {
	var ink []int64
	for seed := range uint64(41) {
		dots := 715 + int64(seed)*307/40
		_, sheet, answer := makeSheet(t, inputs.FoldRecipe{Dots: dots, Seed: seed})
		if !slices.Equal(sheet.Folds, realFolds) || len(answer.Part2) != 8 {
			t.Errorf("seed %d: folds %v, message %q", seed, sheet.Folds, answer.Part2)
		}
		if merged := 100 * (dots - answer.Part1) / dots; merged < 13 || merged > 17 {
			t.Errorf("seed %d: %d%% merge at the first fold, want about 15%%", seed, merged)
		}
		ink = append(ink, answer.Dots)
	}
	slices.Sort(ink)
	if ink[4] < 87 || ink[36] > 108 {
		t.Errorf("dots at the end: %v, want most within 87 to 108", ink)
	}
}

// Sort the dots into 8 x 8 regions. In a random order each region is followed
// by each other equally often, which a chi-squared test can judge.
func TestDotsHaveNoVisibleOrder(t *testing.T) {
	const regions = 64
	for _, dots := range []int64{1 << 15, 40_000} {
		_, sheet, _ := makeSheet(t, inputs.FoldRecipe{Dots: dots, Area: 1e6})
		var follows [regions * regions]float64
		previous := int32(0)
		for _, d := range sheet.Dots {
			region := d.X*8/1312*8 + d.Y*8/896
			follows[previous*regions+region]++
			previous = region
		}
		expected, chi2 := float64(dots)/float64(len(follows)), 0.0
		for _, n := range follows {
			chi2 += (n - expected) * (n - expected) / expected
		}
		if mean := float64(len(follows) - 1); math.Abs(chi2-mean) > 5*math.Sqrt(2*mean) {
			t.Errorf("%d dots: chi-squared is %.0f, want about %.0f", dots, chi2, mean)
		}
	}
}

func TestOrdinaryShapesHalve(t *testing.T) {
	for _, shape := range []string{"puzzle", "dense", "sparse"} {
		for _, dots := range []int64{9, 100, 5000} {
			_, sheet, answer := makeSheet(t, inputs.FoldRecipe{Dots: dots, Shape: shape})
			for axis, picture := range []int{paper.X: len(answer.Picture[0]), paper.Y: len(answer.Picture)} {
				at := lines(paper.Axis(axis), sheet.Folds)
				for i := 1; i < len(at); i++ {
					if at[i-1] != 2*at[i]+1 {
						t.Errorf("%s, %d dots: the folds %v do not halve", shape, dots, at)
					}
				}
				if int(at[len(at)-1]) < picture {
					t.Errorf("%s, %d dots: the folds %v end inside a picture of %d", shape, dots, at, picture)
				}
			}
		}
	}
}

func TestSheetSize(t *testing.T) {
	for _, test := range []struct {
		recipe        inputs.FoldRecipe
		width, height int32
	}{
		{inputs.FoldRecipe{Dots: 100}, 1311, 895},
		{inputs.FoldRecipe{Dots: 100, Area: 1}, 81, 13},
		{inputs.FoldRecipe{Dots: 100, Area: 1311 * 895}, 1311, 895},
		{inputs.FoldRecipe{Dots: 100, Area: 1311*895 + 1}, 2623, 895},
		{inputs.FoldRecipe{Dots: 100, Area: 3e8}, 20_991, 14_335},
		{inputs.FoldRecipe{Dots: 100, Area: 1e15}, 42_991_615, 29_360_127},
		{inputs.FoldRecipe{Dots: 74_000}, 2623, 895},
		{inputs.FoldRecipe{Dots: 100, Shape: "sparse"}, 1_375_731_711, 1_879_048_191},
		{inputs.FoldRecipe{Dots: 36, Shape: "dense", Message: "L"}, 11, 13},
		{inputs.FoldRecipe{Dots: 37, Shape: "dense", Message: "L"}, 11, 27},
	} {
		_, sheet, _ := makeSheet(t, test.recipe)
		width, height := 2*lines(paper.X, sheet.Folds)[0]+1, 2*lines(paper.Y, sheet.Folds)[0]+1
		if width != test.width || height != test.height {
			t.Errorf("%+v: %d x %d, want %d x %d", test.recipe, width, height, test.width, test.height)
		}
	}
}

func TestLopsidedFoldsOffCentre(t *testing.T) {
	firstAxes := map[paper.Axis]bool{}
	for seed := range uint64(10) {
		_, sheet, _ := makeSheet(t, inputs.FoldRecipe{Dots: 900, Shape: "lopsided", Seed: seed})
		firstAxes[sheet.Folds[0].Axis] = true
		for _, f := range sheet.Folds[:2] {
			var extent int32
			for _, d := range sheet.Dots {
				extent = max(extent, along(f.Axis, d))
			}
			if f.Line <= extent/2+1 || f.Line > extent {
				t.Errorf("seed %d: %v on dots that reach %d", seed, f, extent)
			}
		}
	}
	if len(firstAxes) != 2 {
		t.Errorf("first axes: %v, want both", firstAxes)
	}
}
