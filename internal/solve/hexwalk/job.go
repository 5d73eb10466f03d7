package hexwalk

import (
	"context"
	"errors"

	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/solve/scan"
)

// run checks and sums up a walk, and calls finish for each chunk. Part 2 is the furthest that finish has found.
func run(ctx context.Context, source *scan.Source, kernelName string, threads int,
	finish func(*worker)) (hex.Answer, error) {
	k, err := kernel.Choose(kernelName)
	if err != nil {
		return hex.Answer{}, err
	}
	j := &job{kernel: k, finish: finish}
	err = scan.Run(ctx, source, scan.Job{
		Format: format, IsTitle: j.isTitle, NewWorker: j.newWorker, Threads: scan.Threads(threads), InOrder: true,
	})
	for _, w := range j.workers {
		j.furthest = max(j.furthest, w.furthest)
		w.chunk.release()
	}
	switch {
	case err != nil:
		return hex.Answer{}, err
	case j.moves == 0:
		return hex.Answer{}, errors.New(`no moves: expected a walk such as "ne,s,sw"` + j.hint)
	}
	return hex.Answer{Part1: j.at.Distance(), Part2: j.furthest, Steps: j.moves}, nil
}

// A job is a walk shared by workers. Each sums its chunk without knowing where it starts,
// takes the position from the chunk before and passes on its own end at once, and then
// finishes the chunk while that is still in its cache.
type job struct {
	kernel  kernel.Kernel
	finish  func(*worker)
	workers []*worker
	hint    string // for a text that looks like the other puzzle

	// After the chunks committed so far:
	at       hex.Cube
	moves    int64
	furthest int64 // may lack what workers have found since their last commit
}

func (j *job) isTitle(line []byte) bool {
	if looksLikeDot(line) {
		j.hint = "; this looks like an origami sheet, for foldhex fold"
	}
	return isTitle(line)
}

func (j *job) newWorker() scan.Worker {
	w := &worker{job: j, chunk: newChunk()}
	j.workers = append(j.workers, w)
	return w
}

type worker struct {
	job      *job
	chunk    *chunk
	valid    bool
	start    hex.Cube
	furthest int64
}

func (w *worker) Prepare(text []byte) { w.valid = w.chunk.Load(w.job.kernel, text) }

func (w *worker) Commit(text []byte) error {
	j := w.job
	if !w.valid {
		return firstFault(text, j.moves == 0)
	}
	end, moves := w.chunk.sum()
	w.start, j.at = j.at, j.at.Add(end)
	j.moves += moves
	j.furthest = max(j.furthest, w.furthest, j.at.Distance())
	w.furthest = j.furthest
	return nil
}

func (w *worker) Finish() { w.job.finish(w) }

func (w *worker) search() { w.furthest = w.chunk.furthest(w.start, w.furthest) }
