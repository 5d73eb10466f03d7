package scan

import (
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

func TestReadingAPipeWidensIt(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = r.Close(), w.Close() }()
	if _, err := unix.FcntlInt(w.Fd(), unix.F_SETPIPE_SZ, pipeBytes); err != nil {
		t.Skipf("this system allows no pipe of %d bytes: %v", pipeBytes, err)
	}
	if _, err := unix.FcntlInt(w.Fd(), unix.F_SETPIPE_SZ, 64<<10); err != nil {
		t.Fatal(err)
	}
	FromReader(r)
	if size, err := unix.FcntlInt(w.Fd(), unix.F_GETPIPE_SZ, 0); size != pipeBytes {
		t.Errorf("the pipe holds %d bytes, want %d; error %v", size, pipeBytes, err)
	}
}
