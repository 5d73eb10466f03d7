package inputs

import (
	"iter"
	"math"
	"math/bits"

	"github.com/foldhex/foldhex/paper"
)

// A placement puts distinct dots on a sheet without remembering any: it
// computes a dot from its number.
//
// A site is a cell that holds a dot after the first fold, so the number of
// sites, which is chosen beforehand, is the answer to part 1. Sites go to the
// tile's pixels in turn, which draws every pixel and so fixes part 2. A site's
// rank counts the earlier sites of its pixel, and a permutation turns the rank
// into a tile, so no two sites coincide. With 7 dots on 5 sites and 2 pixels:
//
//	dot    0 1 2 3 4 | 5 6
//	site   0 1 2 3 4 | 0 1
//	pixel  0 1 0 1 0
//	rank   0 0 1 1 2
//
// A site's first dot lies on the flap or under it, as a hash decides, and its
// second dot lies on the other side.
type placement struct {
	dots, sites uint64
	covered     uint64 // sites from this one on lie in the margin
	originals   uint64 // sites from this one on meet an earlier one when a mural is folded
	tiles       permutation
	sideKey     uint64

	pixels     []pixel
	reciprocal uint64 // 2^64 / len(pixels), rounded up

	along, across axisLayout // the axis of the first fold, and the other
	margin, strip uint64     // in tiles
	alongY, mural bool
}

// An axisLayout says where a tile's index on one axis comes from. From the top,
// its bits are the band, a part of the permuted rank, and the place in a group.
type axisLayout struct {
	pitch                         uint64
	bandBits, freeBits, groupBits int
}

func (a axisLayout) bits() int { return a.bandBits + a.freeBits + a.groupBits }

// index joins the low bits of the three parts.
func (a axisLayout) index(band, free, inGroup uint64) uint64 {
	group := lowBits(band, a.bandBits)<<a.freeBits | lowBits(free, a.freeBits)
	return group<<a.groupBits | lowBits(inGroup, a.groupBits)
}

// A pixel has its offsets in a plain tile and in a mirrored one.
type pixel struct {
	along, across [2]uint32
	key           uint64 // where its ranks start in the permutation
}

// newPlacement cuts the sheet into 2^bandBits[axis] bands, on one axis at most.
func newPlacement(s sheet, n counts, bandBits [2]int, rng *random) *placement {
	along, across := s.first, otherAxis(s.first)
	groupBits := s.groupBits()
	layout := func(axis paper.Axis) axisLayout {
		free := s.originalBits(axis) - bandBits[axis] - groupBits[axis]
		return axisLayout{uint64(s.pitch(axis)), bandBits[axis], free, groupBits[axis]}
	}
	pl := &placement{
		dots:       uint64(n.dots),
		sites:      uint64(n.sites),
		covered:    uint64(s.coveredSites(n)),
		originals:  uint64(s.originalSites(n)),
		reciprocal: math.MaxUint64/uint64(len(s.tile.pixels)) + 1,
		along:      layout(along),
		across:     layout(across),
		margin:     uint64(s.margin()),
		strip:      uint64(s.strip()),
		alongY:     along == paper.Y,
		mural:      s.shape == shapeMural,
	}
	pl.tiles = newPermutation(pl.along.freeBits+pl.across.freeBits, rng)
	pl.sideKey = rng.next()
	for _, p := range s.tile.pixels {
		offsets := [2][2]uint32{
			paper.X: {uint32(p.X), uint32(s.tile.size[paper.X]) - 1 - uint32(p.X)},
			paper.Y: {uint32(p.Y), uint32(s.tile.size[paper.Y]) - 1 - uint32(p.Y)},
		}
		px := pixel{along: offsets[along], across: offsets[across]}
		if s.shape != shapeClustered { // With equal keys, all pixels fill the same tiles.
			px.key = rng.next()
		}
		pl.pixels = append(pl.pixels, px)
	}
	return pl
}

// place computes the dots that have these numbers. Its choices are random, so
// that no branch predictor could learn them, and it makes them with masks.
func (pl *placement) place(dots []paper.Dot, numbers []uint64) {
	acrossBits := pl.across.bits() & 63
	plain := pl.along.freeBits+pl.across.freeBits == pl.along.bits()+acrossBits
	for i, number := range numbers {
		second := ^isBelow(number, pl.sites)
		site := number - pl.sites&second
		original, alongLayer, acrossLayer := site, uint64(0), uint64(0)
		if pl.mural {
			original, alongLayer, acrossLayer = pl.muralLayer(site)
		}

		// Dividing by a reciprocal is exact while site * len(pixels) < 2^64.
		rank, _ := bits.Mul64(original, pl.reciprocal)
		p := &pl.pixels[original-rank*uint64(len(pl.pixels))]
		var along, across uint64
		if plain { // what tileOf comes to without bands and groups
			tile := pl.tiles.at(rank + p.key)
			along, across = tile>>acrossBits, lowBits(tile, acrossBits)
		} else {
			along, across = pl.tileOf(rank, p.key)
		}
		if pl.mural {
			along, across = inLayer(along, pl.along.bits(), alongLayer), inLayer(across, acrossBits, acrossLayer)
		}

		covered := isBelow(site, pl.covered)
		onFlap := (-((site ^ pl.sideKey) * golden >> 63) ^ second) & covered
		along ^= (2*pl.strip - 1) & onFlap // the mirror image among two strips
		along += pl.margin & covered

		x := int32(along*pl.along.pitch + uint64(p.along[along&1]))
		y := int32(across*pl.across.pitch + uint64(p.across[across&1]))
		if pl.alongY {
			x, y = y, x
		}
		dots[i] = paper.Dot{X: x, Y: y}
	}
}

// tileOf returns the tile of a rank. Consecutive ranks fill a group of
// neighbouring tiles, and consecutive groups go to the bands in turn.
func (pl *placement) tileOf(rank, key uint64) (along, across uint64) {
	group, bandBits := rank>>pl.groupBits(), pl.bandBits()
	band := lowBits(group, bandBits)
	free := pl.tiles.at(group>>bandBits + key + band*golden)
	return pl.along.index(band, free>>pl.across.freeBits, rank>>pl.across.groupBits), pl.across.index(band, free, rank)
}

// numbersInBand yields the numbers of the dots that fold into a band, as half-open ranges.
func (pl *placement) numbersInBand(band uint64) iter.Seq2[uint64, uint64] {
	perGroup := uint64(len(pl.pixels)) << pl.groupBits()
	if pl.bandBits() == 0 {
		perGroup = pl.originals
	}
	return func(yield func(first, end uint64) bool) {
		for first := band * perGroup; first < pl.originals; first += perGroup << pl.bandBits() {
			size := min(perGroup, pl.originals-first)
			for site := first; site < pl.sites; site += pl.originals {
				end := min(site+size, pl.sites)
				if !yield(site, end) || !yield(pl.sites+site, min(pl.sites+end, pl.dots)) {
					return
				}
			}
		}
	}
}

func (pl *placement) groupBits() int { return pl.along.groupBits + pl.across.groupBits }
func (pl *placement) bandBits() int  { return pl.along.bandBits + pl.across.bandBits }

// isBelow returns all ones if a < b and zero if not. Both are below 2^63.
func isBelow(a, b uint64) uint64 { return uint64(int64(a-b) >> 63) }

func lowBits(x uint64, n int) uint64 { return x & (1<<(n&63) - 1) }
