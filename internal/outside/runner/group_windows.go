package runner

import (
	"os/exec"
	"strconv"
)

// inOwnGroup makes cancelling cmd end its whole tree of processes. Windows
// finds the tree through its living root, so there is nothing to sweep later.
func inOwnGroup(cmd *exec.Cmd) (sweep func()) {
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
	return func() {}
}
