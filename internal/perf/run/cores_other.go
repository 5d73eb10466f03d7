//go:build !linux

package run

import "errors"

// Only Linux can move the threads of another process between cores.
func canShareCores() bool { return false }

func runWatched([]outcome, func(int, func(pid int)) error) error { return errors.ErrUnsupported }
