//go:build !linux

package run

import "errors"

// CanShareCores reports false, since only Linux can move the threads of another process between cores.
func CanShareCores() bool { return false }

func swapping(func(int, func(pid int)) error) error { return errors.ErrUnsupported }
