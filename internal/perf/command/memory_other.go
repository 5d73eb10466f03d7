//go:build !linux

package command

import "os/exec"

// measureMemory measures only the time, as peak memory is known on Linux alone.
func measureMemory(cmd *exec.Cmd, started func(pid int)) (Usage, error) {
	return measureTime(cmd, started)
}
