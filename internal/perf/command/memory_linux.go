package command

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
)

const (
	launcherName = "foldhex-measure" // as os.Args[0], makes this program the launcher
	reportFD     = 3                 // the launcher's end of the pipe for its report
	reportFormat = "%q %q %t %d %d %d %d\n"
)

// The launcher takes over in init, so that it is small, and so that any program
// that imports this package, a test included, can be its own launcher.
func init() {
	if len(os.Args) > 1 && os.Args[0] == launcherName {
		syscall.Exit(launch(os.Args[1:]))
	}
}

// measureMemory runs cmd and measures its time and peak memory.
//
// The obvious way is wrong. A child's ru_maxrss starts at the peak of the process
// that started it, so under a parent that holds 200 MB of inputs even /bin/true
// reports 200 MB. A fresh copy of this program therefore serves as a small
// launcher, which starts, times and measures the command. A figure that does not
// rise above the launcher's own peak is reported as a bound.
func measureMemory(cmd *exec.Cmd, started func(pid int)) (Usage, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return Usage{}, err
	}
	defer r.Close()
	cmd.Args = append([]string{launcherName, cmd.Path}, cmd.Args[1:]...)
	cmd.Path, cmd.ExtraFiles = "/proc/self/exe", []*os.File{w}
	launcher, err := measureTime(cmd, started)
	if err := errors.Join(err, w.Close()); err != nil || launcher.Failure != "" {
		return launcher, err
	}
	report, err := io.ReadAll(r)
	if err != nil {
		return Usage{}, err
	}
	var usage Usage
	var startError string
	if _, err := fmt.Sscanf(string(report), reportFormat, &startError, &usage.Failure, &usage.Signaled, &usage.Elapsed, &usage.CPU, &usage.Peak, &usage.Below); err != nil {
		return Usage{}, fmt.Errorf("launcher's report %q: %w", report, err)
	}
	if startError != "" {
		return Usage{}, errors.New(startError)
	}
	return usage, nil
}

// launch is the launcher's main function, and returns its exit status.
func launch(args []string) int {
	syscall.CloseOnExec(reportFD)
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	var startError string
	usage, err := measureTime(cmd, nil)
	if err != nil {
		startError = err.Error()
	} else if inherited, err := PeakOf(os.Getpid()); err == nil {
		rusage, _ := cmd.ProcessState.SysUsage().(*syscall.Rusage)
		// The kernel's counts of resident pages are approximate.
		const slack = 512 << 10
		if usage.Peak = int64(rusage.Maxrss) << 10; usage.Peak < inherited+slack { //nolint:unconvert // int32 on 32-bit systems
			usage.Peak, usage.Below = 0, inherited+slack
		}
	}
	report := os.NewFile(reportFD, "report")
	if _, err := fmt.Fprintf(report, reportFormat, startError, usage.Failure, usage.Signaled, usage.Elapsed, usage.CPU, usage.Peak, usage.Below); err != nil {
		return 1
	}
	return 0
}

// PeakOf returns the most bytes that a running process has had resident so far.
// Unlike ru_maxrss, VmHWM starts afresh at exec.
func PeakOf(pid int) (int64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, err
	}
	_, field, _ := strings.Cut(string(status), "VmHWM:")
	var kilobytes int64
	_, err = fmt.Sscan(field, &kilobytes)
	return kilobytes << 10, err
}
