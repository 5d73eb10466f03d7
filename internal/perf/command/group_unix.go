//go:build unix

package command

import (
	"os/exec"
	"syscall"
)

// isolate makes cmd the leader of a new session, which has no terminal. All of its process
// group ends when cmd is cancelled. The function returned ends what cmd left behind.
func isolate(cmd *exec.Cmd) (sweep func()) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	killGroup := func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.Cancel = killGroup
	return func() {
		if cmd.Process != nil {
			_ = killGroup() // It fails in the usual case, that the group is empty.
		}
	}
}
