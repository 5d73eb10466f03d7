package auto

import "syscall"

// adviseHugePages is a hint: where the kernel refuses it, small pages serve.
func adviseHugePages(memory []byte) { _ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) }
