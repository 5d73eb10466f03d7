package inputs

import "math/bits"

// golden is 2^64 divided by the golden ratio. Its multiples spread evenly.
const golden = 0x9e3779b97f4a7c15

// A random is a SplitMix64 generator (Steele, Lea and Flood, 2014). It is
// spelled out here because recipes are pinned to its every bit, and because a
// copy of it replays the same numbers.
type random uint64

// newRandom hashes the seed, so that no simple relation between two seeds
// makes one stream a shifted copy of the other.
func newRandom(seed uint64) random {
	r := random(seed)
	return random(r.next())
}

func (r *random) next() uint64 {
	*r += golden
	x := uint64(*r)
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// below returns a number in [0, n), or 0 if n is 0.
func (r *random) below(n int64) int64 {
	high, _ := bits.Mul64(r.next(), uint64(n))
	return int64(high)
}

// A permutation reorders the numbers below a power of two, by its keys. It
// stores nothing: modulo a power of two, adding, multiplying by an odd number
// and x ^= x>>k can each be undone, so a chain of them never maps two numbers
// to one.
type permutation struct {
	mask       uint64
	shift      uint
	key1, key2 uint64
}

// newPermutation returns a permutation of the numbers of the given width in bits.
func newPermutation(width int, rng *random) permutation {
	return permutation{mask: 1<<width - 1, shift: uint(width/2 + 1), key1: rng.next(), key2: rng.next()}
}

// at returns the image of x, of which only the bits within the width matter.
func (s *permutation) at(x uint64) uint64 {
	shift := s.shift & 63 // spares the compiler's check for long shifts
	x = (x + s.key1) * golden & s.mask
	x = ((x ^ x>>shift) + s.key2) * 0xbf58476d1ce4e5b9 & s.mask
	x = (x ^ x>>shift) * 0x94d049bb133111eb & s.mask
	return x ^ x>>shift
}

// imagesBelow takes len(buf) numbers from first on, and returns in buf those of their images that are below limit.
func (s *permutation) imagesBelow(limit, first uint64, buf []uint64) []uint64 {
	n := 0
	for x := first; x < first+uint64(len(buf)); x++ {
		image := s.at(x)
		buf[n] = image
		n -= int(isBelow(image, limit))
	}
	return buf[:n]
}
