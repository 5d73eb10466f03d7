package gobench

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/foldhex/foldhex/internal/perf/command"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// A Failure is the error of a benchmark that gave no result.
type Failure struct {
	Kind   results.Failure
	Reason string // with a few lines of the benchmark's output
}

func (f *Failure) Error() string { return f.Reason }

// A process is one run of a test binary.
type process struct {
	args, env []string
	timeout   time.Duration
	// onLine is given each line of output, and returns true to restart the timeout.
	onLine func(line string) (progressed bool)

	lock     sync.Mutex // Standard output and standard error arrive on two goroutines.
	watchdog *time.Timer
	excerpt  []string // the first lines of a failure's report, or else the last lines
	reported bool     // whether such a report has begun
}

var errTimeout = errors.New("timeout")

// run returns a *Failure unless the binary exits with status 0 or ctx ends.
func (p *process) run(ctx context.Context, b *Binary) error {
	limited, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	p.watchdog = time.AfterFunc(p.timeout, func() { cancel(errTimeout) })
	defer p.watchdog.Stop()

	cmd := exec.CommandContext(limited, b.Path, append([]string{"-test.run=^$", "-test.paniconexit0", "-test.benchmem"}, p.args...)...)
	cmd.Dir = b.Package.Dir // where go test runs it, and testdata is found
	cmd.Env = append(append(cmd.Environ(), b.Build.Env...), p.env...)
	stdout, stderr := &results.LineSplitter{Emit: p.take}, &results.LineSplitter{Emit: p.take}
	cmd.Stdout, cmd.Stderr = stdout, stderr
	err := command.Run(cmd)
	stdout.Flush()
	stderr.Flush()
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err == nil:
		return nil
	case errors.Is(context.Cause(limited), errTimeout):
		return p.failure(results.Timeout, fmt.Sprintf("no result after %v; --timeout allows more", p.timeout.Round(time.Second/10)))
	}
	return p.failure(results.Crashed, err.Error())
}

func (p *process) failure(kind results.Failure, reason string) *Failure {
	return &Failure{kind, strings.Join(append([]string{reason}, p.excerpt...), "\n    ")}
}

func (p *process) take(line string) {
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.onLine(line) {
		p.watchdog.Reset(p.timeout)
		p.excerpt, p.reported = nil, false
		return
	}
	const maxLines = 10
	if !p.reported && (strings.Contains(line, "--- FAIL") || hasPrefix(line, "panic: ", "fatal error: ")) {
		p.excerpt, p.reported = nil, true
	}
	if line == "" || p.reported && len(p.excerpt) == maxLines || hasPrefix(line, "goos: ", "goarch: ", "pkg: ", "cpu: ", "gc ") {
		return
	}
	p.excerpt = append(p.excerpt[max(0, len(p.excerpt)+1-maxLines):], fmt.Sprintf("%.300s", strings.ReplaceAll(line, marker, "")))
}

func hasPrefix(line string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(line, prefix) {
			return true
		}
	}
	return false
}
