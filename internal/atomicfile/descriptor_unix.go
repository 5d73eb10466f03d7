//go:build unix

package atomicfile

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// descriptorNamed returns N if folder and base are a name for /dev/fd/N, and otherwise -1.
func descriptorNamed(folder, base string) int {
	n, err := strconv.ParseUint(base, 10, 31)
	if err != nil || !SameFile(folder+".", "/dev/fd/") {
		return -1
	}
	return int(n)
}

// duplicate returns a second handle on a descriptor that the process inherited.
// Opening /dev/fd/N anew would lose its position, and write over a log's start.
func duplicate(descriptor int, name string) (*os.File, error) {
	fd := uintptr(descriptor)
	// Go opens its own descriptors close-on-exec, so an inherited one is not.
	if flags, err := unix.FcntlInt(fd, unix.F_GETFD, 0); err != nil || flags&unix.FD_CLOEXEC != 0 {
		return nil, unix.EBADF
	}
	if flags, err := unix.FcntlInt(fd, unix.F_GETFL, 0); err != nil || flags&unix.O_ACCMODE == unix.O_RDONLY {
		return nil, unix.EBADF
	}
	second, err := unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(second), name), nil
}
