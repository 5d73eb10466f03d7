package hex_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/foldhex/foldhex"
	"github.com/foldhex/foldhex/bench"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/inputs"
)

var impls = []struct {
	name string
	walk func([]hex.Move) hex.Answer
}{
	{"axial", walk[hex.AxialWalker]},
	{"cube", walk[hex.CubeWalker]},
	{"packed", walk[hex.PackedWalker]},
}

func walk[W any, P interface {
	*W
	Walk([]hex.Move)
	Answer() hex.Answer
}](moves []hex.Move) hex.Answer {
	walker := P(new(W))
	walker.Walk(moves)
	return walker.Answer()
}

func TestConformance(t *testing.T) {
	for _, impl := range impls {
		err := bench.TestHexAnswers(func(text []byte) (hex.Answer, error) {
			moves, err := foldhex.ParseMoves(text)
			return impl.walk(moves), err
		})
		if err != nil {
			t.Errorf("%s: %v", impl.name, err)
		}
	}
}

// The first walk is like a real input. The second is harder to predict.
func BenchmarkWalk(b *testing.B) {
	for _, shape := range []string{"puzzle", "uniform"} {
		for _, impl := range impls {
			run(b, "shape="+shape+"/steps=10000/impl="+impl.name, shape, impl.walk)
		}
	}
}

// BenchmarkTrickOneWord times PackedWalker with and without its six sides in one word.
func BenchmarkTrickOneWord(b *testing.B) {
	if !strings.Contains(flag.Lookup("test.bench").Value.String(), "Trick") {
		b.Skip("ask for it with -bench Trick")
	}
	run(b, "trick=without", "puzzle", hex.WalkWithSixNumbers)
	run(b, "trick=with", "puzzle", walk[hex.PackedWalker])
}

// run times parsed walks in rotation, with more moves in all than a branch predictor can learn.
func run(b *testing.B, name, shape string, walk func([]hex.Move) hex.Answer) {
	b.Run(name, func(b *testing.B) {
		var walks [32][]hex.Move
		var want [len(walks)]inputs.HexAnswer
		for i := range walks {
			text, answer, err := inputs.HexRecipe{Shape: shape, Steps: 10_000, Seed: uint64(i + 1)}.Bytes()
			if err == nil {
				walks[i], err = foldhex.ParseMoves(text)
			}
			if err != nil {
				b.Fatal(err)
			}
			want[i] = answer
		}
		for i := 0; b.Loop(); i = (i + 1) % len(walks) {
			if got := walk(walks[i]); got != hex.Answer(want[i]) {
				b.Fatalf("seed %d: got %+v, want %+v", i+1, got, want[i])
			}
		}
	})
}
