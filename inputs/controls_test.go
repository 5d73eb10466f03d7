package inputs_test

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/inputs"
	"github.com/foldhex/foldhex/paper"
)

func byRows(a, b paper.Dot) int    { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }
func byColumns(a, b paper.Dot) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) }

// checkControls checks what a recipe's controls promise.
func checkControls(t *testing.T, r inputs.FoldRecipe, dots []paper.Dot, answer paper.Answer) {
	t.Helper()
	if want := float64(r.Dots) * (1 + r.Repeat); math.Abs(float64(len(dots))-want) > 0.5001 {
		t.Fatalf("%v: %d lines, want %.1f", r, len(dots), want)
	}
	if r.Merge != nil {
		if want := float64(r.Dots) * (1 - *r.Merge); math.Abs(float64(answer.Part1)-want) > 0.5001 {
			t.Fatalf("%v: part 1 is %d, want %.1f", r, answer.Part1, want)
		}
	}
	if r.Order == "rows" && !slices.IsSortedFunc(dots, byRows) ||
		r.Order == "columns" && !slices.IsSortedFunc(dots, byColumns) {
		t.Fatalf("%v: the lines are out of order", r)
	}
	if r.Shape == "mural" && answer.Dots*3 < r.Dots {
		t.Fatalf("%v: the picture keeps %d dots", r, answer.Dots)
	}
}

func TestEveryCombinationOfControls(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, shape := range inputs.FoldShapes() {
		for _, merge := range []*float64{nil, new(0.0), new(0.5), new(rng.Float64() / 2)} {
			for _, repeat := range []float64{0, rng.Float64(), 1, 2 + rng.Float64()} {
				r := inputs.FoldRecipe{
					Dots: 60 + rng.Int64N(2<<rng.IntN(12)), Shape: shape, Seed: rng.Uint64(),
					Merge: merge, Repeat: repeat,
					Message: []string{"", "", "L", "Y Z"}[rng.IntN(4)], Area: []int64{0, 0, 4e6, 1e15}[rng.IntN(4)],
				}
				var first []paper.Dot
				for _, r.Order = range inputs.FoldOrders() {
					text, sheet, want := makeSheet(t, r)
					checkControls(t, r, sheet.Dots, want)
					if got, err := (foldhex.Solver{Impl: "map"}).Fold(text); err != nil || !got.Equal(want) {
						t.Fatalf("%v: map gives %+v, %v; constructed %+v", r, got, err, want)
					}
					if slices.SortFunc(sheet.Dots, byRows); first == nil {
						first = sheet.Dots
					} else if !slices.Equal(sheet.Dots, first) {
						t.Fatalf("%v: the lines are not those of the random order", r)
					}
				}
			}
		}
	}
}

// Following a refusal's advice must give a sheet, and a right one.
func TestAdviceWorks(t *testing.T) {
	number := func(pattern string, err error) int64 {
		found := regexp.MustCompile(pattern + ` (\d+)`).FindStringSubmatch(fmt.Sprint(err))
		if found == nil {
			t.Fatalf("got %v, want advice with %q", err, pattern)
		}
		n, _ := strconv.ParseInt(found[1], 10, 64)
		return n
	}
	for _, shape := range inputs.FoldShapes() {
		for _, merge := range []*float64{nil, new(0.0), new(0.3), new(0.5)} {
			crowded := inputs.FoldRecipe{Dots: 3000, Shape: shape, Message: "L", Area: 2000, Merge: merge}
			fewer, wider, more := crowded, crowded, crowded
			fewer.Dots = number("at most", crowded.Validate())
			wider.Area = number("area of at least", crowded.Validate())
			more.Dots = 8
			more.Dots = number("ask for at least", more.Validate())
			for _, r := range []inputs.FoldRecipe{fewer, wider, more} {
				agree(t, r)
			}
			fewer.Dots++
			more.Dots--
			if fewer.Validate() == nil || more.Validate() == nil {
				t.Errorf("%v: the advice is not the limit", crowded)
			}
		}
	}
}

func TestClusteredHasHundredsToASquare(t *testing.T) {
	for _, message := range []string{"", "L", "HELLO", strings.Repeat("AZ", 50)} {
		for _, merge := range []float64{0, 0.15, 0.5} {
			r := inputs.FoldRecipe{Dots: 20_000, Shape: "clustered", Message: message, Merge: &merge}
			_, sheet, _ := makeSheet(t, r)
			squares := map[paper.Dot]bool{}
			for _, d := range sheet.Dots {
				squares[paper.Dot{X: d.X / 256, Y: d.Y / 256}] = true
			}
			if mean := len(sheet.Dots) / len(squares); mean < 200 || mean > 2000 || sheet.Folds[0].Line < 1<<28 {
				t.Errorf("%v: %d dots to a square of 256 by 256, first fold %v", r, mean, sheet.Folds[0])
			}
		}
	}
}

func TestStrideLiesOnMultiples(t *testing.T) {
	const leastStride = 1 << 19
	r := inputs.FoldRecipe{Dots: 10_000, Shape: "stride"}
	_, sheet, _ := makeSheet(t, r)
	var all uint32
	for _, d := range sheet.Dots {
		all |= uint32(d.X | d.Y)
	}
	if stride := 1 << bits.TrailingZeros32(all); stride < leastStride {
		t.Errorf("the stride is %d, want at least %d", stride, leastStride)
	}

	r.Message = "HELLO"
	_, sheet, answer := makeSheet(t, r)
	for _, d := range sheet.Dots {
		if (d.X+1)%leastStride > 2 || (d.Y+1)%leastStride > 2 || answer.Part2 != r.Message {
			t.Fatalf("with a message: the dot %v, part 2 %q", d, answer.Part2)
		}
	}
	agree(t, inputs.FoldRecipe{Dots: 20_000, Shape: "stride", Message: strings.Repeat("AZ", 500)})
}
