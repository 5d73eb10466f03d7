package hex_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/internal/solve/kernel"
)

// randomMoves returns a walk that mostly keeps its heading, or not, and turns back at a radius.
func randomMoves(r *rand.Rand, n int) []hex.Move {
	radius, loyalty := int64(1)<<r.IntN(14), []int{0, 50, 99, 100}[r.IntN(4)]
	moves := make([]hex.Move, n)
	var at hex.Cube
	for i, m := 0, hex.Move(r.IntN(6)); i < n; i++ {
		if r.IntN(100) >= loyalty {
			m = hex.Move(r.IntN(6))
		}
		for at.Add(m.Step()).Distance() > radius {
			m = hex.Move(r.IntN(6))
		}
		moves[i], at = m, at.Add(m.Step())
	}
	return moves
}

func spell(moves []hex.Move, separator string) []byte {
	var text []byte
	for _, m := range moves {
		text = append(append(text, m.String()...), separator...)
	}
	return text
}

func TestCubeAgreesWithAxialInBatchesOfAnyLength(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for round := range 500 {
		moves := randomMoves(r, 1+r.IntN(2000))
		for range round % 4 * 3 {
			moves[r.IntN(len(moves))] = hex.Move(6 + r.IntN([]int{2, 250}[r.IntN(2)])) // no move, so it stays put
		}
		var axial hex.AxialWalker
		var cube hex.CubeWalker
		for batch := range slices.Chunk(moves, 1+r.IntN(1<<r.IntN(12))) {
			axial.Walk(batch)
			cube.Walk(batch)
			if got, want := cube.Answer(), axial.Answer(); got != want {
				t.Fatalf("round %d: got %+v, want %+v", round, got, want)
			}
		}
	}
}

func TestEveryKernelReadsAndSolvesWalksOfAnyRadius(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for round := range 300 {
		moves := randomMoves(r, 1+r.IntN(1<<r.IntN(19)))
		text := spell(moves, []string{",", ",", ", ", "\r\n", strings.Repeat(" ", 9)}[r.IntN(5)])
		if r.IntN(2) == 0 {
			text = bytes.ToUpper(text)
		}
		var axial hex.AxialWalker
		axial.Walk(moves)
		for _, name := range kernel.Names() {
			o := hex.Options{Kernel: name, Threads: 1 + round%2}
			if got, err := hex.Auto(text, o); err != nil || got != axial.Answer() {
				t.Fatalf("round %d, %s: got %+v, %v; want %+v", round, name, got, err, axial.Answer())
			}
			var read []hex.Move
			err := hex.Read(t.Context(), bytes.NewBuffer(text), o, func(batch []hex.Move) { read = append(read, batch...) })
			if err != nil || !slices.Equal(read, moves) {
				t.Fatalf("round %d, %s: read %d moves, %v; want the %d that were written", round, name, len(read), err, len(moves))
			}
		}
	}
}

func TestReadIgnoresAnUnknownKernel(t *testing.T) {
	var got []hex.Move
	err := hex.Read(t.Context(), strings.NewReader("ne,S"), hex.Options{Kernel: "none"}, func(m []hex.Move) { got = append(got, m...) })
	if err != nil || !slices.Equal(got, []hex.Move{hex.NE, hex.S}) {
		t.Fatalf("got %v, %v", got, err)
	}
}
