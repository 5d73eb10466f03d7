package command

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// On Linux, a fresh copy of this program stands between the caller and each
// command. This launcher does two things that the caller cannot.
//
// It ends every process of the command. As a subreaper it inherits their orphans,
// so none escapes by starting a session of its own, and none is confused with
// those of another command. It does so even if the caller is killed.
//
// It also measures memory. A child's ru_maxrss starts at the peak of the process
// that started it, so under a parent that holds 200 MB of inputs even /bin/true
// reports 200 MB. The launcher is small, and a figure that does not rise above
// its own peak is reported as a bound.

const (
	self         = "/proc/self/exe"
	launcherName = "foldhex-launcher" // As os.Args[0], it makes this program the launcher.
	// The launcher writes two lines to this socket: how the command started, and how
	// it ended. When the caller stops writing, or dies, the launcher kills the command.
	socketFD = 3
	// cleanUpTime is how long the launcher may take to end, once it is told to.
	cleanUpTime = 5 * time.Second
)

// The launcher takes over in init, so that it is small, and so that any program
// that imports this package, a test included, can be its own launcher.
func init() {
	if len(os.Args) > 2 && os.Args[0] == launcherName {
		serve(os.Args[1], os.Args[2:])
		syscall.Exit(0)
	}
}

// launch runs cmd through a launcher.
func launch(cmd *exec.Cmd, started func(pid int)) (Usage, error) {
	if _, err := os.Stat(self); err != nil {
		return runDirectly(cmd, started)
	}
	fds, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return Usage{}, err
	}
	ours, theirs := os.NewFile(uintptr(fds[0]), "launcher"), os.NewFile(uintptr(fds[1]), "caller")
	defer ours.Close()
	defer theirs.Close()
	program := cmd.Path
	cmd.Path, cmd.Args = self, append([]string{launcherName, program}, cmd.Args...)
	cmd.ExtraFiles = []*os.File{theirs}
	cmd.Cancel, cmd.WaitDelay = func() error { return unix.Shutdown(fds[0], unix.SHUT_WR) }, cleanUpTime

	var pid int
	var startError syscall.Errno
	report := bufio.NewReader(ours)
	launcher, err := runDirectly(cmd, func(int) {
		_ = theirs.Close() // Otherwise a read would wait for ever if the launcher died.
		if _, err := fmt.Fscanln(report, &pid, &startError); err == nil && startError == 0 && started != nil {
			started(pid)
		}
	})
	if startError != 0 {
		err = &os.PathError{Op: "fork/exec", Path: program, Err: startError}
	}
	if err != nil {
		return Usage{}, err
	}
	var status syscall.WaitStatus
	var usage Usage
	if _, err := fmt.Fscanln(report, &status, &usage.Elapsed, &usage.CPU, &usage.Peak, &usage.Below); err != nil {
		// Something has killed the launcher, and the command with it.
		if pid > 0 {
			_ = syscall.Kill(-pid, syscall.SIGKILL)
		}
		launcher.Failure = cmp.Or(launcher.Failure, "no report from the launcher")
		return launcher, nil
	}
	if usage.Signaled = status.Signaled(); usage.Signaled {
		usage.Failure = "signal: " + status.Signal().String()
	} else if status.ExitStatus() != 0 {
		usage.Failure = fmt.Sprint("exit status ", status.ExitStatus())
	}
	return usage, nil
}

// serve is the launcher's main function. It ignores a failure to report, which means that the caller has gone.
func serve(program string, args []string) {
	syscall.CloseOnExec(socketFD)
	caller := os.NewFile(socketFD, "caller")
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // Without it, only the process group is ended.
	attributes := &syscall.ProcAttr{
		Env: os.Environ(), Files: []uintptr{0, 1, 2},
		Sys: &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL},
	}
	start := time.Now()
	pid, err := syscall.ForkExec(program, args, attributes)
	if err != nil {
		fmt.Fprintf(caller, "0 %d\n", err)
		return
	}
	fmt.Fprintln(caller, pid, 0)
	go func() {
		_, _ = caller.Read(make([]byte, 1)) // The caller sends nothing, so this waits for the end.
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}()

	var status syscall.WaitStatus
	var used syscall.Rusage
	for ended := 0; ended != pid; { // Orphans may end before the command does.
		ended, _ = syscall.Wait4(-1, &status, 0, &used)
	}
	elapsed, cpu := time.Since(start), used.Utime.Nano()+used.Stime.Nano()
	peak, below := reliablePeak(int64(used.Maxrss) << 10) //nolint:unconvert // int32 on 32-bit systems
	_ = syscall.Kill(-pid, syscall.SIGKILL)
	endOrphans()
	fmt.Fprintln(caller, uint32(status), int64(elapsed), cpu, peak, below)
}

// reliablePeak returns a child's peak, or else a bound if it may be the launcher's own.
func reliablePeak(reported int64) (peak, below int64) {
	const slack = 512 << 10 // The kernel's counts of resident pages are approximate.
	// Unlike ru_maxrss, VmHWM starts afresh at exec.
	inherited := statusOf("/proc/self", "VmHWM") << 10
	switch {
	case inherited == 0:
		return 0, 0
	case reported < inherited+slack:
		return 0, inherited + slack
	}
	return reported, 0
}

// endOrphans kills the launcher's children until none is left that it may kill. Each leaves its own children to it.
func endOrphans() {
	for {
		if _, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil); err != nil {
			return // There is no child.
		}
		killed := 0
		processes, _ := filepath.Glob("/proc/[0-9]*") // The pattern is well formed.
		for _, dir := range processes {
			pid, _ := strconv.Atoi(filepath.Base(dir))
			if statusOf(dir, "PPid") == int64(os.Getpid()) && syscall.Kill(pid, syscall.SIGKILL) == nil {
				killed++
			}
		}
		if killed == 0 {
			return
		}
		for range killed {
			_, _ = syscall.Wait4(-1, nil, 0, nil)
		}
	}
}

// statusOf returns one of the numbers in the status file of a folder in /proc, or zero if there is none.
func statusOf(dir, key string) (number int64) {
	status, _ := os.ReadFile(dir + "/status")
	_, field, _ := strings.Cut(string(status), "\n"+key+":")
	_, _ = fmt.Sscan(field, &number)
	return number
}
