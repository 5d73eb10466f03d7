package onepass

import (
	"context"
	"sync/atomic"

	"github.com/foldhex/foldhex/internal/solve/batch"
	"github.com/foldhex/foldhex/paper"
)

// answer finishes a run whose dots are all in.
func (s *solver) answer(ctx context.Context) (paper.Answer, error) {
	var picture *canvas
	for _, w := range s.workers {
		switch {
		case !w.canvas.started:
		case w.canvas.missed:
			return s.refold(ctx)
		case picture == nil:
			picture = &w.canvas
		default:
			picture.merge(&w.canvas, s.canvas)
		}
	}

	if only := &s.workers[0].share; len(s.workers) == 1 && s.set.threads == 1 && s.set.shared == nil {
		part1 := only.grid.count() // There is nothing to merge.
		for partition := range len(only.keys.open) {
			if err := ctx.Err(); err != nil {
				return paper.Answer{}, err
			}
			part1 += only.table.dedupe(&s.set, partition)
		}
		return picture.answer(part1, s.canvas), nil
	}
	part1, _, err := s.settle(ctx)
	if err != nil {
		return paper.Answer{}, err
	}
	return picture.answer(part1, s.canvas), nil
}

// settle finishes the set, and returns its size and its number of pieces.
func (s *solver) settle(ctx context.Context) (dots int64, pieces int, err error) {
	var sum atomic.Int64
	pieces = s.set.seal()
	err = s.spread(ctx, pieces, func(w *worker, piece int) { sum.Add(s.set.settle(piece, &w.share.table)) })
	return sum.Load(), pieces, err
}

// refold finds the picture without a canvas: it sends the set through the later folds into another.
func (s *solver) refold(ctx context.Context) (paper.Answer, error) {
	part1, pieces, err := s.settle(ctx)
	if err != nil {
		return paper.Answer{}, err
	}
	last := s
	if len(s.folds) > 1 {
		last = s.planRefold(part1)
		defer last.release()
		err := last.spread(ctx, pieces, func(w *worker, piece int) {
			s.set.read(piece, w.unfolded[:], w.foldAll)
		})
		if err != nil {
			return paper.Answer{}, err
		}
		if _, pieces, err = last.settle(ctx); err != nil {
			return paper.Answer{}, err
		}
	}

	answer := paper.NewAnswer(part1, func(yield func(paper.Dot) bool) {
		more := true
		for piece := 0; piece < pieces && more && ctx.Err() == nil; piece++ {
			last.set.read(piece, last.workers[0].unfolded[:], func(dots []paper.Dot) {
				for _, d := range dots {
					more = more && yield(d)
				}
			})
		}
	})
	if err := ctx.Err(); err != nil {
		return paper.Answer{}, err
	}
	return answer, nil
}

// planRefold returns a solver whose set is for the dots after all later folds.
func (s *solver) planRefold(dots int64) *solver {
	last := pooledSolver(s.kernel, s.threads, s.maxGrid-8*int64(s.set.words()*len(s.set.grids)))
	last.planned, last.canvas = true, batch.Box{}
	last.first.Set(s.folds[1:])

	from := s.sheet.after(&s.first)
	if s.set.box.Area() > 0 {
		from = extentOfBox(s.set.box)
	}
	last.set.plan(last.gridFor(from.after(&last.first), dots), dots, last.usefulThreads(dots), last.maxGrid)
	return last
}
