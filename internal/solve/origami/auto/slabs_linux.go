package auto

import "golang.org/x/sys/unix"

// adviseHugePages is a hint: where the kernel refuses it, small pages serve.
func adviseHugePages(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) }

// prefault maps the pages of memory, and leaves its contents alone. Where the kernel refuses, the first write does.
func prefault(memory []byte) { _ = unix.Madvise(memory, unix.MADV_POPULATE_WRITE) }
