package hex

import (
	"context"
	"io"

	"github.com/foldhex/foldhex/internal/scan"
)

// Options adjusts [Read], [Auto] and [AutoReader]. The zero value gives the defaults.
type Options struct {
	// Threads is the most threads that the tuned solver uses; 0 means one a core.
	Threads int
	// Kernel names its instruction set; empty means the fastest that this CPU runs.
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
func Read(ctx context.Context, r io.Reader, o Options, each func([]Move)) error {
	job := &reader{preamble: preamble{note: o.Note}, each: each}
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
	preamble
	each     func([]Move)
	batch    moveBatch
	hasMoves bool
}

func (r *reader) NewWorker(bool) scan.Worker { return r }
func (r *reader) Threads() int               { return 1 }
func (r *reader) Prepare([]byte)             {}
func (r *reader) Finish()                    {}

func (r *reader) Commit(chunk []byte) *scan.Fault {
	text := r.skipTitles(chunk)
	valid := r.batch.parse(text, func(moves []Move) {
		r.hasMoves = true
		r.each(moves)
	})
	if !valid {
		return firstFault(chunk, len(chunk)-len(text))
	}
	return nil
}
