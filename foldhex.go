// Package foldhex solves two grid puzzles, fast: folding a sheet of dots
// (Advent of Code 2021, day 13) and walking a hex grid (2017, day 11).
//
// [Fold] and [Hex] solve text in memory on the tuned path. A [Solver] also reads files
// and streams, and picks the implementation, the kernel and the number of threads.
// All implementations accept the same inputs and give the same answers and errors.
// Everything here is safe for concurrent use, and leaves its input unchanged.
package foldhex

import (
	"context"
	"io"
	"os"

	"github.com/foldhex/foldhex/dense"
	"github.com/foldhex/foldhex/hex"
	"github.com/foldhex/foldhex/internal/solve/impls"
	"github.com/foldhex/foldhex/internal/solve/kernel"
	"github.com/foldhex/foldhex/internal/solve/scan"
	"github.com/foldhex/foldhex/paper"
)

// Fold solves an origami input.
func Fold(text []byte) (paper.Answer, error) { return Solver{}.Fold(text) }

// Hex solves a hex walk.
func Hex(text []byte) (hex.Answer, error) { return Solver{}.Hex(text) }

// A Solver chooses how to solve. The zero value is the tuned default.
//
// Methods that take a context stop soon after it is cancelled, and leave no goroutine
// behind. They do wait for a Read that is under way: close the reader to end it.
type Solver struct {
	// Impl is one of [FoldImpls] or [HexImpls]; empty means [Auto].
	Impl string
	// Threads is the most threads that Auto uses, up to 64; 0 means one a core.
	Threads int
	// Kernel is the one of [Kernels] that Auto and the hex reader use; empty means the fastest.
	Kernel string
	// MaxGrid limits the bytes of all bit grids together; 0 means 256 MiB.
	MaxGrid int64
	// MaxMemory limits the bytes that solving an origami input keeps resident, besides an input
	// that is already in memory. It is at least 128 MiB, or 0 for no limit but what the machine,
	// the control group and the resource limits allow, which always applies.
	// Auto makes several passes to stay within it; the others return [ErrTooLarge].
	MaxMemory int64
	// Note, if not nil, is told of a title that was skipped.
	Note func(string)
	// Progress, if not nil, is told the bytes read so far and the input's size, or -1.
	// Calls may come from any goroutine, but do not overlap. Each pass starts again from 0.
	Progress func(done, size int64)
}

// Auto is the name of each puzzle's tuned implementation, which parses as it solves.
const Auto = impls.Auto

func (s Solver) isAuto() bool { return s.Impl == "" || s.Impl == Auto }

// FoldImpls returns the names of the origami implementations:
// the plain reference first, and [Auto] last.
func FoldImpls() []string { return impls.Fold.Names() }

// HexImpls returns the names of the hex implementations:
// the plain reference first, and [Auto] last.
func HexImpls() []string { return impls.Hex.Names() }

// Kernels returns the names of the kernels that run on this CPU, fastest first.
// The last is always "portable".
func Kernels() []string { return kernel.Names() }

// A SyntaxError is a fault in the input. Its fields Line and Column count from 1, the column
// in bytes of decoded text, and Msg says what was found and what was expected.
type SyntaxError = scan.SyntaxError

// ErrTooLarge is wrapped by the error of an implementation that refuses a sheet
// for its area or for the memory that it would take.
var ErrTooLarge = dense.ErrTooLarge

// solveFile solves the named file, and names it in errors as compilers do.
func solveFile[A any](ctx context.Context, name string, solve func(context.Context, io.Reader) (A, error)) (A, error) {
	f, err := os.Open(name)
	if err != nil {
		var none A
		return none, err
	}
	defer func() { _ = f.Close() }()
	// Closing ends a Read that waits on a named pipe.
	defer context.AfterFunc(ctx, func() { _ = f.Close() })()

	answer, err := solve(ctx, f)
	if err != nil && ctx.Err() != nil {
		return answer, ctx.Err()
	}
	return answer, scan.InFile(name, err)
}
