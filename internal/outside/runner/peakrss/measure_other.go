//go:build !linux

package peakrss

import "os/exec"

// Measure is [Time]: memory is measured on Linux only.
func Measure(cmd *exec.Cmd) (Usage, error) { return Time(cmd) }
