//go:build !linux

package command

import "os/exec"

// launch needs no launcher, as only Linux gives one anything to do.
func launch(cmd *exec.Cmd, started func(pid int)) (Usage, error) { return runDirectly(cmd, started) }
