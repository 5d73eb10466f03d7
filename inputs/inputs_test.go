package inputs_test

import (
	"context"
	"errors"
	"io"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/foldhex/foldhex/inputs"
)

// A recipe is either kind of recipe.
type recipe interface{ Validate() error }

func write(ctx context.Context, r recipe, w io.Writer) (answer any, err error) {
	if fold, ok := r.(inputs.FoldRecipe); ok {
		return fold.Write(ctx, w)
	}
	return r.(inputs.HexRecipe).Write(ctx, w)
}

// everyShape returns a recipe of the given size for each shape of both puzzles.
func everyShape(size int64) (recipes []recipe) {
	for _, shape := range inputs.FoldShapes() {
		recipes = append(recipes, inputs.FoldRecipe{Dots: size, Shape: shape})
	}
	for _, shape := range inputs.HexShapes() {
		recipes = append(recipes, inputs.HexRecipe{Steps: size, Shape: shape})
	}
	return recipes
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestRefusals(t *testing.T) {
	for _, test := range []struct {
		recipe recipe
		want   string
	}{
		{inputs.FoldRecipe{}, "cannot make 0 dots: ask for 1 to"},
		{inputs.FoldRecipe{Dots: math.MaxInt64}, "ask for 1 to 100000000000000"},
		{inputs.FoldRecipe{Dots: 8}, "ask for at least 9"},
		{inputs.FoldRecipe{Dots: 99, Shape: "orbit"}, "puzzle, dense, sparse, lopsided, overhang"},
		{inputs.FoldRecipe{Dots: 99, Message: "GOLD"}, "no 'D': use the letters ABCEFGHIJKLOPRSUYZ"},
		{inputs.FoldRecipe{Dots: 99, Message: "ſ"}, "no 'ſ'"}, // its upper case is S
		{inputs.FoldRecipe{Dots: 99, Message: "A\nB"}, `no '\n'`},
		{inputs.FoldRecipe{Dots: 99, Message: "A\xff"}, "the font has no"},
		{inputs.FoldRecipe{Dots: 99, Message: "GO "}, "spaces only between letters"},
		{inputs.FoldRecipe{Dots: 99, Message: " "}, "spaces only between letters"},
		{inputs.FoldRecipe{Dots: 1e6, Message: strings.Repeat("A", 1001)}, "at most 1000"},
		{inputs.FoldRecipe{Dots: 17, Message: "LL"}, "ask for at least 18"},
		{inputs.FoldRecipe{Dots: 37, Message: "L", Area: 1},
			"at most 36 dots of this message: ask for that many, or for an area of at least 2187"},
		{inputs.FoldRecipe{Dots: 99, Area: -1}, "cannot make a sheet of -1 cells"},
		{inputs.FoldRecipe{Dots: 99, Area: math.MaxInt64},
			"the largest within the coordinate limit has 2585066182855884801"},
		{inputs.FoldRecipe{Dots: 99, Order: "sorted"}, `unknown order "sorted": choose one of random, rows, columns`},
		{inputs.FoldRecipe{Dots: 99, Merge: new(0.51)}, "ask for 0 to 0.5"},
		{inputs.FoldRecipe{Dots: 99, Merge: new(-0.1)}, "ask for 0 to 0.5"},
		{inputs.FoldRecipe{Dots: 99, Merge: new(math.NaN())}, "ask for 0 to 0.5"},
		{inputs.FoldRecipe{Dots: 16, Merge: new(0.5)},
			"16 dots that merge into 8 cannot draw a letter: ask for at least 17"},
		{inputs.FoldRecipe{Dots: 99, Repeat: -1}, "cannot repeat a share of -1"},
		{inputs.FoldRecipe{Dots: 99, Repeat: math.NaN()}, "cannot repeat a share of NaN"},
		{inputs.FoldRecipe{Dots: 1e13, Repeat: math.Inf(1)}, "ask for 0 to 9"},
		{inputs.HexRecipe{Steps: -1}, "cannot make -1 steps"},
		{inputs.HexRecipe{Steps: 9, Shape: "dense"}, "puzzle, uniform, drift, return, orbit"},
		{inputs.HexRecipe{Steps: 1, Shape: "return"}, "ask for at least 2"},
	} {
		var text strings.Builder
		_, fromWrite := write(t.Context(), test.recipe, &text)
		for _, err := range []error{test.recipe.Validate(), fromWrite} {
			if err == nil || !strings.Contains(err.Error(), test.want) || text.Len() > 0 {
				t.Errorf("%+v: wrote %d bytes and got %v, want nothing and %q", test.recipe, text.Len(), err, test.want)
			}
		}
	}
}

func TestBytesRefusesWhatWouldNotFit(t *testing.T) {
	_, _, foldErr := inputs.FoldRecipe{Dots: 1e12}.Bytes()
	_, _, hexErr := inputs.HexRecipe{Steps: 1e12}.Bytes()
	for _, err := range []error{foldErr, hexErr} {
		if err == nil || !strings.Contains(err.Error(), "stream it with Write") {
			t.Errorf("got %v, want advice to use Write", err)
		}
	}
}

// Sorting the largest sheet takes a while before the first write, and must stop too.
func TestSortingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	endless := inputs.FoldRecipe{Dots: 1e14, Order: "rows"}
	if _, err := endless.Write(ctx, io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestWriteStopsWhenCancelled(t *testing.T) {
	for _, r := range everyShape(1e14) {
		ctx, cancel := context.WithCancel(t.Context())
		writes := 0
		_, err := write(ctx, r, writerFunc(func(p []byte) (int, error) {
			writes++
			cancel()
			return len(p), nil
		}))
		if !errors.Is(err, context.Canceled) || writes != 1 {
			t.Errorf("%+v: %v after %d writes", r, err, writes)
		}
	}
}

// The writer fails after 100 batches of the largest input there is.
func TestWriteStreamsInBoundedMemory(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	errFull := errors.New("disk full")
	for threads, limit := range map[int]uint64{1: 1 << 20, 64: 12 << 20} {
		runtime.GOMAXPROCS(threads)
		for _, r := range everyShape(1e14) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			writes := 0
			_, err := write(t.Context(), r, writerFunc(func(p []byte) (int, error) {
				if writes++; writes == 100 {
					return 0, errFull
				}
				return len(p), nil
			}))
			runtime.ReadMemStats(&after)
			if allocated := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, errFull) || allocated > limit {
				t.Errorf("%+v on %d threads: %v after allocating %d bytes", r, threads, err, allocated)
			}
		}
	}
}
