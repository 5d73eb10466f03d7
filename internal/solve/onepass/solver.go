package onepass

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/foldhex/foldhex/internal/scan"
	"github.com/foldhex/foldhex/internal/solve/batch"
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/paper"
)

// dotsPerThread is the least work that pays for starting a thread.
const dotsPerThread = 32 << 10

// A solver is the state of one run. Solvers and workers are pooled for their buffers alone.
type solver struct {
	kernel  kernel.Kernel
	threads int
	maxGrid int64
	folds   []paper.Fold
	size    int64 // of the text, from which the number of dots is guessed
	workers []*worker

	// The plan is made from the first batch, before any second thread starts.
	planned      bool
	first, later batch.Lines
	sheet        extent // a guess
	set          set
	canvas       batch.Box // empty if the last sheet is too large for one
}

// A worker is one thread's share of a run.
type worker struct {
	batch  batch.Batch // first, where it starts a page
	solver *solver
	taken  int64 // dots parsed
	share  share
	canvas canvas

	unfolded [batch.Cap]paper.Dot // room for dots read back from a set
}

var (
	solvers = sync.Pool{New: func() any { return new(solver) }}
	workers = sync.Pool{New: func() any { return new(worker) }}
)

func newSolver(o Options) (*solver, error) {
	k, err := kernel.Choose(o.Kernel)
	if err != nil {
		return nil, err
	}
	return pooledSolver(k, o.Threads, o.MaxGrid), nil
}

func pooledSolver(k kernel.Kernel, threads int, maxGrid int64) *solver {
	s := solvers.Get().(*solver)
	s.kernel, s.threads, s.maxGrid = k, threads, maxGrid
	s.folds, s.planned = s.folds[:0], false
	return s
}

func (s *solver) release() {
	for _, w := range s.workers {
		w.share.release()
		w.solver, w.taken, w.canvas.started = nil, 0, false
		workers.Put(w)
	}
	clear(s.workers)
	clear(s.set.shares)
	s.workers, s.set = s.workers[:0], set{shares: s.set.shares[:0], spare: s.set.spare}
	solvers.Put(s)
}

func (s *solver) newWorker() *worker {
	w := workers.Get().(*worker)
	w.solver = s
	s.workers = append(s.workers, w)
	s.set.shares = append(s.set.shares, &w.share)
	return w
}

// parse fills the batch from the start of text, and reports whether there were dots.
func (w *worker) parse(text *[]byte) bool {
	if len(*text) == 0 {
		return false
	}
	*text = w.batch.Parse(w.solver.kernel, *text)
	w.taken += int64(len(w.batch.Dots()))
	return len(w.batch.Dots()) > 0
}

// takeDots parses and folds the dots that text starts with, and returns the rest of it.
func (w *worker) takeDots(text []byte) (rest []byte) {
	s := w.solver
	for rest = text; w.parse(&rest); {
		if !s.planned {
			s.plan(w.batch.Dots(), s.size*w.taken/int64(len(text)-len(rest)))
		}
		w.fold()
	}
	return rest
}

// fold sends the batch through all folds, into the set and onto the canvas.
func (w *worker) fold() {
	s := w.solver
	w.share.add(s.kernel, &s.set, &w.batch, w.batch.Place(s.kernel, &s.first, s.set.box))
	if !w.canvas.started {
		w.canvas.start(s.canvas)
	}
	if !w.canvas.missed {
		w.canvas.draw(w.batch.Place(s.kernel, &s.later, s.canvas))
	}
}

// takeBlocks folds dots that are already parsed.
func (s *solver) takeBlocks(ctx context.Context, blocks [][]paper.Dot) error {
	var dots int64
	for _, block := range blocks {
		dots += int64(len(block))
	}
	s.plan(blocks[0], dots)
	return s.spread(ctx, len(blocks), func(w *worker, i int) { w.foldAll(blocks[i]) })
}

func (w *worker) foldAll(dots []paper.Dot) {
	for len(dots) > 0 {
		dots = w.batch.Load(dots)
		w.fold()
	}
}

// usefulThreads returns how many threads to use on so many dots.
func (s *solver) usefulThreads(dots int64) int {
	if dots < 2*dotsPerThread {
		return 1
	}
	return int(min(int64(scan.Threads(s.threads)), dots/dotsPerThread))
}

// spread runs tasks 0..n-1 on as many workers as the plan has threads.
func (s *solver) spread(ctx context.Context, n int, task func(w *worker, i int)) error {
	for len(s.workers) < s.set.threads {
		s.newWorker()
	}
	var next atomic.Int64
	work := func(w *worker) {
		for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			task(w, i)
		}
	}
	var helpers sync.WaitGroup
	for _, w := range s.workers[1:s.set.threads] {
		helpers.Go(func() { work(w) })
	}
	work(s.workers[0])
	helpers.Wait()
	return ctx.Err()
}
