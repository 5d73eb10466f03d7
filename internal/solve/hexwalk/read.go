package hexwalk

import (
	"context"
	"io"

	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/internal/solve/hexwalk/simd"
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/solve/scan"
)

// Options adjusts [Read], [Auto] and [AutoReader]. The zero value gives the defaults.
type Options struct {
	// Threads is the most threads that the tuned solver uses; 0 means one a core.
	Threads int
	// Kernel names the instruction set; empty means the fastest that this CPU runs.
	// [Read] also takes the fastest in place of one that is not available.
	Kernel string
	// Note, if not nil, is told of a title that was skipped.
	Note func(string)
	// Progress, if not nil, is told the bytes read so far and the input's size, or -1.
	Progress func(done, size int64)
}

func (o Options) source(r io.Reader) *scan.Source {
	source := scan.FromReader(r)
	source.Progress = o.Progress
	return &source
}

// Read is the general reader. It parses all of r on one thread, and passes the moves
// to each in batches, which are valid only during the call.
func Read(ctx context.Context, r io.Reader, o Options, each func([]hex.Move)) error {
	k, err := kernel.Choose(o.Kernel)
	if err != nil {
		k = kernel.Available()[0]
	}
	job := &reader{titles: titles{note: o.Note}, kernel: k, chunk: newChunk(), each: each}
	defer job.chunk.release()
	if job.chunk.batch == nil {
		job.chunk.batch = make([]hex.Move, blocksPerBatch*simd.Size)
	}
	if err := scan.Run(ctx, o.source(r), format, job); err != nil {
		return err
	}
	if !job.hasMoves {
		return job.noMoves()
	}
	return nil
}

// A reader is both the job and its only worker.
type reader struct {
	titles
	kernel   kernel.Kernel
	chunk    *chunk
	from     simd.Place
	each     func([]hex.Move)
	hasMoves bool
}

func (r *reader) NewWorker(copied bool) scan.Worker {
	r.from = placeOf(copied)
	return r
}

func (r *reader) Threads() int   { return 1 }
func (r *reader) Prepare([]byte) {}
func (r *reader) Finish()        {}

func (r *reader) Commit(text []byte) *scan.Fault {
	walk, c := r.skipTitles(text), r.chunk
	if !c.Load(r.kernel, walk, r.from) {
		return firstFault(text, len(text)-len(walk))
	}
	for from := 0; from < c.Blocks(); from += blocksPerBatch {
		if moves := simd.Moves(&c.Text, from, min(from+blocksPerBatch, c.Blocks()), c.batch); len(moves) > 0 {
			r.hasMoves = true
			r.each(moves)
		}
	}
	return nil
}
