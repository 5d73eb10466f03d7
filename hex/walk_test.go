package hex_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/internal/testutil/testwalk"
)

func TestWalkersAgreeWithAxialInBatchesOfAnyLength(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for round := range 500 {
		moves := testwalk.Random(r, 1+r.IntN(2000))
		for range round % 4 * 3 {
			moves[r.IntN(len(moves))] = hex.Move(6 + r.IntN([]int{2, 250}[r.IntN(2)])) // no move, so it stays put
		}
		var axial hex.AxialWalker
		var cube hex.CubeWalker
		var packed hex.PackedWalker
		for batch := range slices.Chunk(moves, 1+r.IntN(1<<r.IntN(12))) {
			axial.Walk(batch)
			cube.Walk(batch)
			packed.Walk(batch)
			if want := axial.Answer(); cube.Answer() != want || packed.Answer() != want {
				t.Fatalf("round %d: cube gives %+v and packed %+v, want %+v", round, cube.Answer(), packed.Answer(),
					want)
			}
		}
	}
}
