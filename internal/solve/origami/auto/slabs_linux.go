package auto

import "golang.org/x/sys/unix"

// adviseHugePages is a hint: where the kernel refuses it, small pages serve.
func adviseHugePages(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) }
