package memory

import (
	"math"

	"golang.org/x/sys/unix"
)

// available returns the machine's memory: macOS compresses and swaps to make room.
func available() int64 {
	size, err := unix.SysctlUint64("hw.memsize")
	if err != nil {
		return math.MaxInt64
	}
	return int64(size)
}
