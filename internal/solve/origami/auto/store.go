package auto

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"sync"

	"github.com/foldhex/foldhex/internal/solve/origami/reader"
	"github.com/foldhex/foldhex/internal/solve/origami/simd"
	"github.com/foldhex/foldhex/internal/solve/scan"
	"github.com/foldhex/foldhex/paper"
)

// storeThreads is as many as keep up with a stream, which one thread reads at a time.
const storeThreads = 4

// A store holds parsed dots for any number of passes: in memory up to
// a third of the room there, and the others in a temporary file.
type store struct {
	solver *solver

	lock    sync.Mutex
	blocks  [][]paper.Dot
	spool   *os.File
	spooled int // full blocks in it
}

// fill keeps the dots of source, and returns its folds.
func (st *store) fill(ctx context.Context, source *scan.Source) ([]paper.Fold, error) {
	s := st.solver
	pass := reader.Pass{Threads: min(scan.Threads(s.options.Threads), storeThreads), InOrder: true}
	grammar, err := s.read(ctx, source, pass, st.add)
	for _, w := range s.workers {
		if len(w.kept) > 0 {
			st.blocks = append(st.blocks, w.kept)
		}
		w.kept = nil
	}
	return grammar.Folds, cmp.Or(err, grammar.End())
}

// add appends the worker's batch to its block, and stores the block when it is full.
func (st *store) add(w *worker) error {
	for dots := w.batch.Dots(); len(dots) > 0; {
		if w.kept == nil {
			w.kept = viewAs[paper.Dot](st.solver.slabs.take()[:])[:0]
		}
		n := copy(w.kept[len(w.kept):cap(w.kept)], dots)
		if w.kept, dots = w.kept[:len(w.kept)+n], dots[n:]; len(w.kept) == cap(w.kept) {
			if err := st.addFull(w); err != nil {
				const where = "in memory, nor in the temporary folder (set TMPDIR to another)"
				return fmt.Errorf("the dots do not fit %s: %w", where, err)
			}
		}
	}
	return nil
}

func (st *store) addFull(w *worker) (err error) {
	st.lock.Lock()
	defer st.lock.Unlock()
	if bytes := int64(len(st.blocks)+1) * slabBytes; bytes <= st.solver.room(3*bytes)/3 {
		st.blocks, w.kept = append(st.blocks, w.kept), nil
		return nil
	}
	block := w.kept
	w.kept = block[:0]
	if st.spool == nil {
		if st.spool, err = os.CreateTemp("", "foldhex-dots-"); err != nil {
			return err
		}
		_ = os.Remove(st.spool.Name()) // An open file without a name outlives no process.
	}
	st.spooled++
	_, err = st.spool.Write(viewAs[byte](block))
	return err
}

func (st *store) close() {
	if st.spool != nil {
		_ = st.spool.Close()
		_ = os.Remove(st.spool.Name()) // Windows removes no open file.
	}
}

// block returns the block of that number, until the worker's next call.
func (st *store) block(w *worker, i int) ([]paper.Dot, error) {
	if i < len(st.blocks) {
		return st.blocks[i], nil
	}
	if w.kept == nil {
		w.kept = make([]paper.Dot, slabWords)
	}
	_, err := st.spool.ReadAt(viewAs[byte](w.kept), int64(i-len(st.blocks))*slabBytes)
	return w.kept, err
}

// solve folds the stored dots.
func (st *store) solve(ctx context.Context, folds []paper.Fold) (answer paper.Answer, _ error) {
	s, blocks := st.solver, len(st.blocks)+st.spooled
	s.folds = append(s.folds, folds...)
	dots := int64(st.spooled) * slabWords
	for _, block := range st.blocks {
		dots += int64(len(block))
	}
	if blocks == 1 && dots <= simd.SmallDots {
		small, rest := smallSolvers.Get().(*smallSolver), st.blocks[0]
		defer smallSolvers.Put(small)
		load := func(b *simd.Batch) (isLast bool) {
			rest = b.Load(rest)
			return len(rest) == 0
		}
		if small.solve(&answer, s.kernel, folds, load) {
			return answer, nil
		}
	}
	if s.planGuess(dots) {
		sample, err := st.sample(blocks)
		if err != nil {
			return paper.Answer{}, err
		}
		s.planSample(dots, dots, sample)
	}
	return s.solve(ctx, func() error {
		return s.spread(ctx, blocks, func(w *worker, i int) error {
			block, err := st.block(w, i)
			for err == nil && len(block) > 0 {
				block = w.batch.Load(block)
				w.fold()
			}
			return err
		})
	})
}

// sample returns dots from evenly spaced places of evenly spaced blocks.
func (st *store) sample(blocks int) ([]paper.Dot, error) {
	w, picked := st.solver.workers[0], min(blocks, maxSamplePlaces)
	sample, each := w.dots[:0], min(len(w.dots)/picked, 128)
	for i := range picked {
		block, err := st.block(w, i*(blocks-1)/max(picked-1, 1))
		if err != nil {
			return nil, err
		}
		for j := range each {
			sample = append(sample, block[j*(len(block)-1)/(each-1)])
		}
	}
	return sample, nil
}
