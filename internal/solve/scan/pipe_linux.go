package scan

import "golang.org/x/sys/unix"

// pipeBytes is the most that Linux lets any user ask for, by default.
const pipeBytes = 1 << 20

// WidenPipe lets a pipe hold several chunks. The usual 64 KiB are less than one, so the writer would
// stand still while a chunk is parsed, and the reader while the next is made.
// It does nothing to a file that is no pipe, or where the system refuses.
func WidenPipe(fd uintptr) {
	if size, err := unix.FcntlInt(fd, unix.F_GETPIPE_SZ, 0); err == nil && size < pipeBytes {
		_, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, pipeBytes)
	}
}
