//go:build unix

package main

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// fatalSignals end a Go program that does not catch them, as SIGHUP does. Those that
// report a fault are caught only when another process sends them; a real fault still panics.
var fatalSignals = []os.Signal{
	syscall.SIGINT, syscall.SIGTERM, syscall.SIGQUIT, syscall.SIGABRT, syscall.SIGSYS,
	syscall.SIGILL, syscall.SIGTRAP, syscall.SIGBUS, syscall.SIGFPE, syscall.SIGSEGV,
	// Each system has one of these two. The other is 0, which is never delivered.
	unix.SignalNum("SIGSTKFLT"), unix.SignalNum("SIGEMT"),
}
