package auto

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/solve/memory"
	"github.com/foldhex/foldhex/internal/solve/origami/reader"
	"github.com/foldhex/foldhex/internal/solve/origami/simd"
	"github.com/foldhex/foldhex/internal/solve/scan"
	"github.com/foldhex/foldhex/paper"
)

// A solver is the state of one run. Solvers and workers are pooled for their buffers alone.
type solver struct {
	kernel  kernel.Kernel
	options Options
	budget  memory.Budget
	folds   []paper.Fold
	workers []*worker
	slabs   slabList

	// The plan is made before any second thread starts.
	threads      int
	first, later simd.Lines
	canvas       simd.Box // empty if the last sheet does not suit one
	halved       simd.HalvedPlan
	isHalved     bool // The halved plan numbers the cells of the first grid and of the canvas.
	afterFirst   set
	afterLast    set
	finalSet     *set // afterLast, or afterFirst where that is the same

	picture picture
}

// A worker is one thread's share of a run.
type worker struct {
	batch                 simd.Batch // first, where it starts a page
	solver                *solver
	afterFirst, afterLast share
	canvas                canvas
	table                 keyTable

	kept []paper.Dot // a block on its way into a store, or out of it
	dots [simd.Cap]paper.Dot
}

var (
	solvers = sync.Pool{New: func() any { return new(solver) }}
	workers = sync.Pool{New: func() any { return new(worker) }}
)

// newSolver takes options that have been checked, and the folds if they are known yet.
func newSolver(o Options, folds []paper.Fold) *solver {
	s := solvers.Get().(*solver)
	s.kernel, s.options, s.budget = o.kernel, o, memory.Budget{Max: o.MaxMemory}
	s.folds = append(s.folds[:0], folds...)
	s.worker(0)
	return s
}

func (s *solver) release() {
	s.afterFirst.release()
	s.afterLast.release()
	for _, w := range s.workers {
		w.solver, w.kept, w.canvas.words = nil, nil, w.canvas.words[:0]
		workers.Put(w)
	}
	clear(s.workers)
	s.workers, s.slabs.used = s.workers[:0], 0
	solvers.Put(s)
}

// worker returns the worker of thread i, and makes it if it is the next.
func (s *solver) worker(i int) *worker {
	if i == len(s.workers) {
		w := workers.Get().(*worker)
		w.solver = s
		s.workers = append(s.workers, w)
		s.afterFirst.shares = append(s.afterFirst.shares, &w.afterFirst)
		s.afterLast.shares = append(s.afterLast.shares, &w.afterLast)
	}
	return s.workers[i]
}

// solve makes as many passes as the sets need. In each, feed has the workers fold every dot.
func (s *solver) solve(ctx context.Context, feed func() error) (paper.Answer, error) {
	if s.budget.KnownBelow(minRoom) {
		return paper.Answer{}, s.budget.TooLarge("the dots need", "raise the limit")
	}
	afterFirst, afterLast, ok := s.halved.Set(s.folds, 1)
	s.isHalved = ok && afterFirst == s.afterFirst.box && afterLast == s.canvas
	s.picture.reset()
	var drawn *canvas
	for reserved := s.slabs.used; !s.afterFirst.counted || !s.finalSet.counted; s.slabs.used = reserved {
		if err := feed(); err != nil {
			return paper.Answer{}, err
		}
		if !s.finalSet.counted {
			drawn = s.mergeCanvases()
			s.finalSet.counted = drawn != nil
		}
		if !s.finalSet.counted {
			if err := s.count(ctx, s.finalSet, &s.picture); err != nil {
				return paper.Answer{}, err
			}
		}
		if !s.afterFirst.counted && s.finalSet != &s.afterFirst {
			if err := s.count(ctx, &s.afterFirst, nil); err != nil {
				return paper.Answer{}, err
			}
		}
	}
	if drawn != nil {
		return drawn.answer(s.afterFirst.size, s.canvas), nil
	}
	return s.picture.answer(s.afterFirst.size, s.finalSet.size), nil
}

// read goes through source once, and calls take whenever a worker has a batch of dots.
func (s *solver) read(ctx context.Context, source *scan.Source, p reader.Pass,
	take func(*worker) error) (*reader.Grammar, error) {
	p.Kernel = s.kernel
	return p.Run(ctx, source, func(thread int) (*simd.Batch, reader.Taker) {
		w := s.worker(thread)
		return &w.batch, func([]paper.Dot, int) error { return take(w) }
	})
}

// fold sends the batch through all folds, into the sets and onto the canvas.
func (w *worker) fold() {
	s, b := w.solver, &w.batch
	if s.isHalved {
		if afterFirst, afterLast := b.PlaceHalved(s.kernel, &s.halved); afterFirst != nil {
			s.afterFirst.add(w, &w.afterFirst, afterFirst)
			w.canvas.draw(s.canvas, afterLast)
			return
		}
	}
	s.afterFirst.add(w, &w.afterFirst, b.Place(s.kernel, &s.first, s.afterFirst.box))
	switch {
	case s.finalSet != &s.afterLast || s.afterLast.counted:
	case s.canvas.Area() == 0:
		s.afterLast.add(w, &w.afterLast, b.Place(s.kernel, &s.later, s.afterLast.box))
	default:
		if cells := b.Place(s.kernel, &s.later, s.canvas); cells != nil {
			w.canvas.draw(s.canvas, cells)
		} else {
			s.afterLast.add(w, &w.afterLast, nil)
		}
	}
}

// spread runs tasks 0..n-1 on the plan's threads, and returns the first error.
func (s *solver) spread(ctx context.Context, n int, task func(w *worker, i int) error) error {
	working, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var next atomic.Int64
	work := func(w *worker) {
		for i := int(next.Add(1)) - 1; i < n && working.Err() == nil; i = int(next.Add(1)) - 1 {
			if err := task(w, i); err != nil {
				fail(err)
			}
		}
	}
	var helpers sync.WaitGroup
	for _, w := range s.workers[1:s.threads] {
		helpers.Go(func() { work(w) })
	}
	work(s.workers[0])
	helpers.Wait()
	return cmp.Or(ctx.Err(), context.Cause(working))
}
