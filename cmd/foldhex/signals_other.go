//go:build !unix

package main

import (
	"os"
	"syscall"
)

// fatalSignals are Ctrl-C, and what Go makes of a closed console, a log-off or a shutdown.
var fatalSignals = []os.Signal{syscall.SIGINT, syscall.SIGTERM}
