package gotest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/foldhex/foldhex/internal/perf/command"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// A process is one run of a test binary.
type process struct {
	args    []string
	cpu     int
	started func(pid int)
	// The timeout starts again whenever -test.v announces a benchmark.
	timeout time.Duration
	// With endAtResult, the process is ended as soon as it has printed a result.
	endAtResult bool

	usage command.Usage
	lines []string // of its output
	size  int      // of those lines
}

// maxOutput is the size past which only lines that may hold a result are kept.
const maxOutput = 4 << 20

// run returns what the process printed, as the reader of benchmark text understands it.
// A binary that fails is no error.
func (p *process) run(ctx context.Context, b *Binary) (*results.File, error) {
	t := b.toolchain
	tmp, err := os.MkdirTemp(t.Scratch, "") // Two processes at once must not meet in it.
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(tmp)
	env := slices.Concat(tempEnv(tmp), t.Env, []string{"PATH=" + filepath.Join(t.goroot, "bin") + string(os.PathListSeparator) + t.getenv("PATH")})
	if p.started != nil {
		// The runtime would lower GOMAXPROCS once the process is held to half of the cores.
		env = append(env, "GODEBUG="+strings.TrimPrefix(t.getenv("GODEBUG")+",updatemaxprocs=0", ","))
	}
	args := slices.Concat(t.launcher, []string{b.path, "-test.run=^$", "-test.paniconexit0", "-test.benchmem"}, t.testArgs, p.args)
	if p.cpu > 0 {
		args = append(args, fmt.Sprint("-test.cpu=", p.cpu))
	}

	running, end := context.WithCancel(ctx)
	defer end()
	var progressed atomic.Bool
	var announced string
	output := &results.LineSplitter{Emit: func(line string) {
		isName, isResult := strings.HasPrefix(line, prefix), strings.HasSuffix(line, " allocs/op")
		if isName && line != announced && !strings.ContainsAny(line, " \t") {
			announced = line
			progressed.Store(true)
		}
		if p.size < maxOutput || isName || isResult || strings.Contains(line, "--- ") {
			p.lines, p.size = append(p.lines, line), p.size+len(line)+1
		}
		if isResult && p.endAtResult {
			end()
		}
	}}
	p.usage, err = command.Command{
		Args: append(args, t.Args...), Dir: b.Dir, Unset: t.Unset, Env: env, Stdout: output, Stderr: output,
		Timeout: p.timeout, Started: p.started, Progressed: func() bool { return progressed.Swap(false) },
	}.Run(running)
	if ctx.Err() == nil && running.Err() != nil {
		p.usage.Failure = ""
	} else if err != nil {
		return nil, err
	}
	output.Flush()
	return p.read()
}

func (p *process) read() (*results.File, error) {
	text := strings.Join(p.lines, "\n")
	if p.usage.Failure != "" {
		text += "\nexit status 1" // With this line, the go command tells that a binary has failed.
	}
	file, err := results.Read(strings.NewReader(text+"\n"), "the benchmark's output")
	if errors.Is(err, results.ErrEmpty) {
		return &results.File{}, nil
	}
	return file, err
}

// failure explains why a benchmark has no result.
func (p *process) failure(kind results.Failure, path string) *run.Failure {
	reason := cmp.Or(p.usage.Failure, "it ended without a result")
	switch {
	case kind.Declined():
		return &run.Failure{Kind: kind, Reason: string(kind)}
	case kind == results.Wrong:
		reason = "its answer is wrong"
	case kind == results.Failed:
		reason = "it reported an error"
	case p.usage.TimedOut:
		kind, reason = results.Timeout, fmt.Sprintf("no result after %v; --timeout allows more", p.timeout.Round(time.Second/10))
	}
	for _, line := range p.excerpt(path) {
		if key, _, _ := strings.Cut(line, ": "); !slices.Contains([]string{"", "goos", "goarch", "pkg", "cpu"}, key) {
			reason += fmt.Sprintf("\n    %.300s", line)
		}
	}
	return &run.Failure{Kind: kind, Reason: reason}
}

// excerpt returns the few lines of output that best tell why a benchmark failed.
func (p *process) excerpt(path string) []string {
	const maxLines = 10
	announced := slices.Index(p.lines, prefix+path)
	lines := p.lines[announced+1:]
	for i, line := range lines {
		isVerdict := strings.Contains(line, "--- FAIL")
		if isVerdict && announced >= 0 { // Under -v, the log comes before the verdict.
			lines = lines[:i]
			break
		}
		if isVerdict || strings.Contains(line, "panic: ") || strings.Contains(line, "fatal error: ") {
			return lines[i:min(len(lines), i+maxLines)]
		}
	}
	return lines[max(0, len(lines)-maxLines):]
}

// prefix starts the name of every benchmark.
const prefix = "Benchmark"

// exactly returns the -test.bench pattern for one benchmark and what is below it.
func exactly(path string) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(prefix+path), "/", "$/^") + "$"
}
