// Package testwalk makes hex walks for tests.
package testwalk

import (
	"math/rand/v2"

	"github.com/foldhex/foldhex/hex"
)

// Random returns a walk that mostly keeps its heading, or not, and turns back at a radius.
func Random(r *rand.Rand, n int) []hex.Move {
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
