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

// unfoldMural moves a tile of the picture into one of the layers under the flap.
// The generations of one original step through the layers by an odd number,
// so they never share one.
func (pl *placement) unfoldMural(along, across, original, generation uint64) (uint64, uint64) {
	rng := random(original ^ pl.sideKey)
	hash := rng.next()
	layer := hash + generation*(hash>>32|1)
	return inLayer(along, pl.along.bits(), lowBits(layer>>muralFolds, muralFolds-1)),
		inLayer(across, pl.across.bits(), lowBits(layer, muralFolds))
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
		b := newDotBatch(pl.originals)
		for first := uint64(0); first < pl.originals && ctx.Err() == nil; first += dotsPerBatch {
			for _, d := range b.placeRange(&folded, first, pl.originals) {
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
