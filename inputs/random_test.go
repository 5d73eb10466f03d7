package inputs

import "testing"

func TestPermutationNeverRepeats(t *testing.T) {
	rng := newRandom(1)
	for width := range 17 {
		s := newPermutation(width, &rng)
		seen := make([]bool, 1<<width)
		for x := range uint64(len(seen)) {
			y := s.at(x)
			if seen[y] {
				t.Fatalf("width %d: %d comes up twice", width, y)
			}
			seen[y] = true
		}
	}
}
