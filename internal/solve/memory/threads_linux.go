//go:build cgo

package memory

import (
	"os"
	"runtime"
	"syscall"
)

// Go's own threads need next to no memory. But where a C compiler is installed, importing package
// net is enough to link the C library, which then starts the threads. It gives each a large stack,
// and reserves 64 MiB of address space for a heap of its own, which a Go program never uses.

const (
	// heapsVariable limits the number of the C library's heaps. It is read only when a program starts.
	heapsVariable = "MALLOC_ARENA_MAX"
	// savedVariable holds the user's value of heapsVariable during a restart.
	savedVariable = "FOLDHEX_SAVED_" + heapsVariable
)

// sharedCHeap is set once all threads are known to share one C heap.
var sharedCHeap bool

// ReclaimAddressSpace must be the first call of a main function. Under `ulimit -v`, the C library's
// heaps take all the address space that they can get, and leave the Go heap none to grow into.
// There, and nowhere else, it starts the program again with one C heap for all threads.
func ReclaimAddressSpace() {
	if resourceLimit(syscall.RLIMIT_AS) == unlimited {
		return
	}
	// Setenv fails only for a malformed name.
	saved, restarted := os.LookupEnv(savedVariable)
	if !restarted {
		saved = os.Getenv(heapsVariable)
		_, _ = os.Setenv(savedVariable, saved), os.Setenv(heapsVariable, "1")
		if program, err := os.Executable(); err == nil {
			_ = syscall.Exec(program, os.Args, os.Environ()) // If it fails, Available tells what little is left.
		}
	}
	sharedCHeap = restarted

	// Child processes get the user's environment.
	_, _ = os.Unsetenv(savedVariable), os.Unsetenv(heapsVariable)
	if saved != "" {
		_ = os.Setenv(heapsVariable, saved)
	}
}

// threadsToCome returns the data and the address space that threads not yet started will map.
// Failing to start one is fatal, so a solver must leave that much.
func threadsToCome(running int64) (data, space int64) {
	const (
		spareThreads = 6 // The runtime needs some for its monitor, for signals, and for system calls that block.
		usualStack   = 8 << 20
		cHeap        = 64 << 20
	)
	stack := resourceLimit(syscall.RLIMIT_STACK)
	if stack == unlimited {
		stack = usualStack
	}
	threads := max(1, int64(runtime.GOMAXPROCS(0))+spareThreads-running)
	if sharedCHeap {
		return threads * stack, threads * stack
	}
	return threads * stack, threads * (stack + cHeap)
}
