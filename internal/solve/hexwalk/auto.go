// Package hexwalk reads the text of a hex walk. [Read] is the general reader, which passes the moves
// to the walkers of package hex. [Auto] is the tuned solver, which works on the text itself.
package hexwalk

import (
	"context"

	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/solve/scan"
)

// Auto solves a walk in memory with vector kernels, and threads if it is long.
func Auto(text []byte, o Options) (hex.Answer, error) {
	// A single chunk needs neither cutting nor workers. Titles and all errors are left to AutoSource.
	if k, err := kernel.Choose(o.Kernel); err == nil && len(text) <= scan.ChunkSize && startsWithMove(text) {
		c := newChunk()
		defer c.release()
		if c.Load(k, text) {
			end, moves := c.sum()
			return hex.Answer{Part1: end.Distance(), Part2: c.furthest(hex.Cube{}, 0), Steps: moves}, nil
		}
	}
	return AutoSource(context.Background(), new(scan.FromText(text)), o)
}

// AutoSource is [Auto] for a file or a stream of any length.
func AutoSource(ctx context.Context, source *scan.Source, o Options) (hex.Answer, error) {
	k, err := kernel.Choose(o.Kernel)
	if err != nil {
		return hex.Answer{}, err
	}
	job := &autoJob{titles: titles{note: o.Note}, kernel: k, threads: scan.Threads(o.Threads)}
	err = scan.Run(ctx, source, format, job)
	for _, w := range job.workers {
		job.furthest = max(job.furthest, w.furthest)
		w.chunk.release()
	}
	if err != nil {
		return hex.Answer{}, err
	}
	if job.moves == 0 {
		return hex.Answer{}, job.noMoves()
	}
	return hex.Answer{Part1: job.at.Distance(), Part2: job.furthest, Steps: job.moves}, nil
}

// An autoJob is a walk shared by workers. Each sums its chunk without knowing where it starts,
// takes the position from the chunk before and passes on its own end at once, and then looks for
// the furthest point while the chunk is still in its cache.
type autoJob struct {
	titles
	kernel  kernel.Kernel
	threads int
	workers []*autoWorker

	// After the chunks committed so far:
	at       hex.Cube
	moves    int64
	furthest int64 // may lack what workers have found since their last commit
}

func (j *autoJob) Threads() int {
	if !j.ended {
		return 1 // Titles are read in order.
	}
	return j.threads
}

func (*autoJob) InOrder() bool { return true }

func (j *autoJob) NewWorker() scan.Worker {
	w := &autoWorker{job: j, chunk: newChunk()}
	j.workers = append(j.workers, w)
	return w
}

type autoWorker struct {
	job        *autoJob
	chunk      *chunk
	titleBytes int
	startsWalk bool
	valid      bool
	start      hex.Cube
	furthest   int64
}

func (w *autoWorker) Prepare(text []byte) {
	w.startsWalk = !w.job.ended
	moves := w.job.skipTitles(text)
	w.titleBytes = len(text) - len(moves)
	w.valid = w.chunk.Load(w.job.kernel, moves)
}

func (w *autoWorker) Commit(text []byte) error {
	if !w.valid {
		return firstFault(text, w.titleBytes, w.startsWalk)
	}
	j := w.job
	end, moves := w.chunk.sum()
	w.start, j.at = j.at, j.at.Add(end)
	j.moves += moves
	j.furthest = max(j.furthest, w.furthest, j.at.Distance())
	w.furthest = j.furthest
	return nil
}

func (w *autoWorker) Finish() { w.furthest = w.chunk.furthest(w.start, w.furthest) }
