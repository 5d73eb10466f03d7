// Package memory tells a solver how much memory it may use.
//
// A Go program cannot recover from a failed allocation, and the kernel kills one that
// passes its control group's limit, so a solver has to ask before it allocates.
package memory

import (
	"fmt"
	"sync"

	"github.com/foldhex/foldhex/dense"
)

const (
	// MinLimit is the lowest limit that can be set.
	MinLimit = 128 << 20
	// Reserve is the part of a limit that is left to the program, the runtime and one reader's buffers.
	Reserve = 24 << 20
	// Small is what a solver may use without asking, which spares a small input the system calls.
	Small = 4 << 20
)

// Check returns an error unless limit is 0, for the default, or at least [MinLimit].
func Check(limit int64) error {
	if limit != 0 && limit < MinLimit {
		return fmt.Errorf("a memory limit of %d bytes is too low; it must be at least 128 MiB", limit)
	}
	return nil
}

// Available returns how many more bytes the process can use now: the least that the machine,
// the control group and the resource limits allow. It reads several files on each call.
func Available() int64 { return max(0, available()) }

// Scarce reports whether less than [MinLimit] was available when it was first called.
// Where memory is not scarce, a solver may use a part of the lowest limit without asking each time.
var Scarce = sync.OnceValue(func() bool { return Available() < MinLimit })

// A Budget is the memory of one solve. It is not safe for concurrent use.
type Budget struct {
	// Max is the limit that the user set, or 0. What is [Available] applies in either case.
	Max int64

	limit int64
	known bool
}

// Limit returns the most bytes that the solve may use, [Reserve] included. The first call fixes it.
func (b *Budget) Limit() int64 {
	if !b.known {
		b.limit, b.known = Available(), true
		if b.Max > 0 {
			b.limit = min(b.limit, b.Max)
		}
	}
	return b.limit
}

// Fits reports whether the solve may allocate so many bytes in all.
func (b *Budget) Fits(bytes int64) bool { return bytes <= Small || bytes <= b.Limit()-Reserve }

// KnownBelow reports whether the limit has been looked up, and leaves less than so many bytes to allocate.
func (b *Budget) KnownBelow(bytes int64) bool { return b.known && b.limit-Reserve < bytes }

// TooLarge returns the error for a solve that does not fit. It starts with need, such as
// "the dots need", says who set the limit, and ends with the advice.
func (b *Budget) TooLarge(need, advice string) error {
	who := "the system leaves free (see ulimit -v, ulimit -d and the control group)"
	if b.Max > 0 && b.Limit() == b.Max {
		who = "--max-memory allows"
	}
	return fmt.Errorf("%w: %s more memory than the %d MiB that %s; %s",
		dense.ErrTooLarge, need, b.Limit()>>20, who, advice)
}
