package command

import (
	"os/exec"
	"strconv"
)

// isolate makes cancelling cmd end its whole tree of processes. Windows
// finds the tree through its living root, so there is nothing to sweep later.
func isolate(cmd *exec.Cmd) (sweep func()) {
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
	return func() {}
}
