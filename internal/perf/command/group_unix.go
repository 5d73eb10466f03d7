//go:build unix

package command

import (
	"os/exec"
	"syscall"
)

// isolate makes cmd the leader of a new process group, all of which ends
// when cmd is cancelled. The function returned ends what cmd left behind.
func isolate(cmd *exec.Cmd) (sweep func()) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return func() {
		if cmd.Process != nil {
			_ = cmd.Cancel() // fails in the usual case, that the group is empty
		}
	}
}
