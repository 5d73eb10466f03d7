package inputs

import (
	"context"

	"github.com/foldhex/foldhex/paper"
)

// A mural is a sheet whose folds stop early, at a picture of many tiles. The
// first third of the sites, the originals, are the picture's dots. Each later
// site repeats an original in another of the layers that the folds stack up.
const (
	muralFolds       = 3 // on each axis
	sitesPerOriginal = 3 // at most
)

// muralLayer returns the original that a site repeats or is, and the site's layer on each axis
// under the flap. The sites of one original step through the layers by an odd number, so they
// never share one.
func (pl *placement) muralLayer(site uint64) (original, along, across uint64) {
	earlier := ^isBelow(site, pl.originals)&1 + ^isBelow(site, 2*pl.originals)&1
	original = site - earlier*pl.originals
	rng := random(original ^ pl.sideKey)
	hash := rng.next()
	layer := hash + earlier*(hash>>32|1)
	return original, lowBits(layer>>muralFolds, muralFolds-1), lowBits(layer, muralFolds)
}

// keepInLayer drops the dots that cannot lie in a layer on the axis, which is quicker than placing them.
func (pl *placement) keepInLayer(numbers []uint64, axis paper.Axis, layer uint64) []uint64 {
	if axis == paper.X { // A mural's first fold is on x, and lays the flap on these.
		layer = min(layer, 1<<muralFolds-1-layer)
	}
	n := 0
	for _, number := range numbers {
		_, x, y := pl.muralLayer(number - pl.sites&^isBelow(number, pl.sites))
		if axis == paper.Y {
			x = y
		}
		numbers[n] = number
		n += int(isBelow(x^layer, 1) & 1)
	}
	return numbers[:n]
}

// inLayer returns what folds onto index in the given layer. A layer is 2^width
// long, and odd ones are mirrored.
func inLayer(index uint64, width int, layer uint64) uint64 {
	return layer<<(width&63) | lowBits(index^-(layer&1), width)
}

// muralAnswer computes the picture's dots again, since they are too many to keep.
func (pl *placement) muralAnswer(ctx context.Context) (paper.Answer, error) {
	folded := *pl
	folded.mural, folded.covered = false, 0 // Each site stays in the first layer.
	answer := paper.NewAnswer(int64(pl.sites), func(yield func(paper.Dot) bool) {
		var b dotBatch
		for first := uint64(0); first < pl.originals && ctx.Err() == nil; first += dotsPerBatch {
			for _, d := range b.place(&folded, b.numberRange(first, pl.originals)) {
				if !yield(d) {
					return
				}
			}
		}
	})
	if err := ctx.Err(); err != nil {
		return paper.Answer{}, err
	}
	return answer, nil
}
