package inputs

import (
	"math"
	"math/bits"

	"github.com/foldhex/foldhex/paper"
)

// A scatter puts distinct dots on a sheet without remembering any.
//
// A site is a cell that holds a dot after the first fold, so the number of
// sites, which is chosen beforehand, is the answer to part 1. Sites are dealt
// to the tile's pixels in turn, which draws every pixel and so fixes part 2.
// A pixel's nth site lies in the nth tile of that pixel's own shuffle of a
// strip's tiles, so no two sites coincide.
//
// Each dot has a ticket. With 7 dots on 5 sites:
//
//	ticket  0 1 2 3 4 | 5 6
//	site    0 1 2 3 4 | 0 1
//
// A site's first dot lies on the flap or under it, as a hash decides, and its
// second dot lies on the other side. Tickets are drawn in shuffled order.
type scatter struct {
	dots, sites uint64
	covered     uint64 // sites from this one on lie in the margin
	order       shuffle
	tiles       shuffle
	sideKey     uint64

	pixels     []pixel
	reciprocal uint64 // 2^64 / len(pixels), rounded up

	// "Along" is the axis of the first fold and "across" the other.
	alongPitch, acrossPitch uint64
	acrossBits              uint   // the low bits of a tile's number count across
	margin, strip           uint64 // in tiles
	alongY                  bool
}

// A pixel has its offsets in a plain tile and in a mirrored one.
type pixel struct {
	along, across [2]uint32
	key           uint64
}

func newScatter(s sheet, dots int64, rng *random) *scatter {
	along, across := s.first, otherAxis(s.first)
	sites, covered := countSites(s, dots, rng)
	sc := &scatter{
		dots:        uint64(dots),
		sites:       uint64(sites),
		covered:     uint64(covered),
		order:       newShuffle(bits.Len64(uint64(dots-1)), rng),
		tiles:       newShuffle(s.doublings[along]-1+s.doublings[across], rng),
		sideKey:     rng.next(),
		reciprocal:  math.MaxUint64/uint64(len(s.tile.pixels)) + 1,
		alongPitch:  uint64(s.pitch(along)),
		acrossPitch: uint64(s.pitch(across)),
		acrossBits:  uint(s.doublings[across]),
		margin:      uint64(s.margin()),
		strip:       uint64(s.strip()),
		alongY:      along == paper.Y,
	}
	for _, p := range s.tile.pixels {
		offsets := [2][2]uint32{
			paper.X: {uint32(p.X), uint32(s.tile.size[paper.X]) - 1 - uint32(p.X)},
			paper.Y: {uint32(p.Y), uint32(s.tile.size[paper.Y]) - 1 - uint32(p.Y)},
		}
		sc.pixels = append(sc.pixels, pixel{along: offsets[along], across: offsets[across], key: rng.next()})
	}
	return sc
}

// countSites decides how many dots survive the first fold, and how many of
// those lie in the covered strip. About 15% merge, as in real inputs: fewer if
// the message needs them apart, more if the sheet is crowded.
func countSites(s sheet, dots int64, rng *random) (sites, covered int64) {
	ink := int64(len(s.tile.pixels))
	perStrip := ink * s.strip() * s.tiles(otherAxis(s.first))
	merged := dots*135/1000 + rng.below(dots*35/1000+1)
	sites = min(max(dots-merged, ink), s.capacity()-perStrip)
	if s.margin() == 0 {
		return sites, sites
	}
	// Second dots need their sites covered, and the margin holds one strip.
	return sites, min(max(sites-sites/3, dots-sites), perStrip)
}

// draw fills tickets with the next of the shuffled order. The shuffle covers a
// power of two, so up to half of its numbers are no ticket and are skipped.
// The counter starts at zero, and draw returns its next value.
func (sc *scatter) draw(tickets []uint64, counter uint64) uint64 {
	order, dots := sc.order, sc.dots
	for n := 0; n < len(tickets); counter++ {
		ticket := order.at(counter)
		tickets[n] = ticket
		n += int(isBelow(ticket, dots) & 1)
	}
	return counter
}

// place turns tickets into dots. Its choices are coin tosses that no branch
// predictor could learn, so it makes them with masks.
func (sc *scatter) place(dots []paper.Dot, tickets []uint64) {
	for i, ticket := range tickets {
		second := ^isBelow(ticket, sc.sites)
		site := ticket - sc.sites&second

		// Dividing by a reciprocal is exact while site * len(pixels) < 2^64.
		rank, _ := bits.Mul64(site, sc.reciprocal)
		p := &sc.pixels[site-rank*uint64(len(sc.pixels))]
		tile := sc.tiles.at(rank + p.key)
		along := tile >> (sc.acrossBits & 63)
		across := tile - along<<(sc.acrossBits&63)

		covered := isBelow(site, sc.covered)
		onFlap := (-((site ^ sc.sideKey) * golden >> 63) ^ second) & covered
		along ^= (2*sc.strip - 1) & onFlap // the mirror image among two strips
		along += sc.margin & covered

		x := int32(along*sc.alongPitch + uint64(p.along[along&1]))
		y := int32(across*sc.acrossPitch + uint64(p.across[across&1]))
		if sc.alongY {
			x, y = y, x
		}
		dots[i] = paper.Dot{X: x, Y: y}
	}
}

// isBelow returns all ones if a < b and zero if not. Both are below 2^63.
func isBelow(a, b uint64) uint64 { return uint64(int64(a-b) >> 63) }
