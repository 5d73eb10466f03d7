// Package peakrss measures the time and the peak resident memory of a process.
//
// The obvious way is wrong. On Linux a child's ru_maxrss starts at the peak of
// the process that started it, so under a parent that holds 200 MB of inputs
// even /bin/true reports 200 MB. [Measure] therefore starts a fresh copy of
// this program as a small launcher, and the launcher starts, times and measures
// the command. What is inherited then is the launcher's own small peak, and
// a figure that does not rise above it is reported as a bound.
package peakrss

import (
	"os/exec"
	"time"
)

// Usage is what a finished process used.
type Usage struct {
	Failure string        // such as "exit status 1" or "signal: killed"; empty on success
	Elapsed time.Duration // from its start to its end
	Peak    int64         // bytes resident in its largest process; zero if unknown
	Below   int64         // if not zero, the peak was too small to measure, and is below this
}

// Time runs cmd and measures its time alone. An error means that it did not start.
func Time(cmd *exec.Cmd) (Usage, error) {
	start := time.Now()
	err := cmd.Run()
	usage := Usage{Elapsed: time.Since(start)}
	if cmd.ProcessState == nil {
		return Usage{}, err
	}
	if !cmd.ProcessState.Success() {
		usage.Failure = cmd.ProcessState.String()
	}
	return usage, nil
}
