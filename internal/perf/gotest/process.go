package gotest

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/foldhex/foldhex/internal/perf/command"
	"github.com/foldhex/foldhex/internal/perf/filetree"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/run"
)

// A process is one run of a test binary, for one benchmark function.
type process struct {
	function    string
	bench, skip string
	benchtime   Benchtime
	cpu         int
	args        []string
	// Path, if set, is a binary to run in place of the package's own.
	path    string
	started func(pid int)
	// The timeout starts again with each benchmark's name and result.
	timeout time.Duration
	// If endAfter is set, the process is ended as soon as it has printed that many results.
	endAfter int
	// If lookedUp is not nil, it gets the paths that the process opens or asks about, even in vain.
	lookedUp map[string]bool

	usage command.Usage
	lines []string // These are the lines of output that were kept.
	sizes [lineKinds]int
}

// Each kind of line has its own limit, so that a flood of one kind costs no result or stack trace.
const (
	otherLine = iota
	nameLine
	resultLine
	verdictLine
	lineKinds

	maxOutput = 2 << 20
)

// keep adds a line of output unless there is too much of its kind, and returns that kind.
func (p *process) keep(line string) (kind int) {
	has := func(text string) bool { return strings.Contains(line, text) }
	switch {
	case strings.HasSuffix(line, " allocs/op"):
		kind = resultLine
	case has("--- FAIL"), has("--- SKIP"), has("panic: "), has("fatal error: "), has("SIGTRAP"), has("PC=0x"):
		kind = verdictLine
	case has(prefix + p.function):
		kind = nameLine
	case strings.HasPrefix(line, prefix):
		line = " " + line // It would be taken for the name of another benchmark.
	}
	if p.sizes[kind] += len(line) + 16; p.sizes[kind] > maxOutput {
		return otherLine
	}
	p.lines = append(p.lines, line)
	return kind
}

// run returns what the process printed, as the reader of benchmark text understands it.
// A binary that fails is no error.
func (p *process) run(ctx context.Context, b *Binary) (*results.File, error) {
	if b.Vanished() {
		p.usage.Failure = "its working folder has been deleted"
		return p.read()
	}
	defer b.toolchain.Waiting(prefix + p.function + " in " + b.ImportPath)()
	private, err := command.MakeTempDir(shortName)
	if err != nil {
		return nil, err
	}
	defer private.Close() // What a benchmark has made impossible to remove costs no sample.
	tmp := string(private)

	running, end := context.WithCancel(ctx)
	defer end()
	var progressed atomic.Bool
	finished := 0
	output := &results.LineSplitter{Emit: func(line string) {
		switch p.keep(withSharedTemp(line, tmp)) {
		case resultLine:
			if finished++; finished == p.endAfter {
				end()
			}
			progressed.Store(true)
		case nameLine:
			progressed.Store(true)
		}
	}}
	log := filepath.Join(b.toolchain.Scratch, filepath.Base(tmp)+".log")
	cmd := p.command(b, tmp, log)
	cmd.Stdout, cmd.Stderr, cmd.Progressed = output, output, func() bool { return progressed.Swap(false) }
	if p.usage, err = cmd.Run(running); ctx.Err() == nil && running.Err() != nil {
		p.usage.Failure = ""
	} else if err != nil {
		return nil, err
	}
	output.Flush()
	p.readLog(log, b.Dir)
	return p.read()
}

func (p *process) command(b *Binary, tmp, log string) command.Command {
	t := b.toolchain
	path := "PATH=" + filepath.Join(t.goroot, "bin") + string(os.PathListSeparator) + t.getenv("PATH")
	env := slices.Concat(tempEnv(tmp), t.Env, []string{path})
	if p.started != nil {
		// The runtime would lower GOMAXPROCS once the process is held to half of the cores.
		env = append(env, "GODEBUG="+strings.TrimPrefix(t.getenv("GODEBUG")+",updatemaxprocs=0", ","))
	}
	args := slices.Concat(t.launcher, []string{
		cmp.Or(p.path, b.Path), "-test.run=^$", "-test.paniconexit0", "-test.benchmem",
		"-test.bench=" + p.bench, "-test.skip=" + p.skip, "-test.benchtime=" + p.benchtime.String(),
	}, t.testArgs, p.args)
	if p.cpu > 0 {
		args = append(args, fmt.Sprint("-test.cpu=", p.cpu))
	}
	if p.lookedUp != nil {
		args = append(args, "-test.testlogfile="+log)
	}
	return command.Command{
		Args: append(args, t.Args...), Dir: b.Dir, Unset: t.Unset, Env: env,
		Timeout: p.timeout, Started: p.started,
	}
}

// shortName names a folder for the temporary files of one process, since two at once
// must not meet in it, and one that is killed removes none. The name is as short as
// it can be, because the path of a Unix socket in it may have only 108 bytes.
func shortName(try int) string { return strconv.FormatInt(rand.Int64N(36<<try), 36) }

// withSharedTemp names the user's temporary folder in place of a private one. The
// private name is so short that it may begin other names, which must stay as they are.
func withSharedTemp(line, private string) string {
	if !strings.Contains(line, private) {
		return line
	}
	return regexp.MustCompile(regexp.QuoteMeta(private)+`\b`).ReplaceAllLiteralString(line, os.TempDir())
}

// readLog reads and removes the record of file names that a test binary keeps for go test's cache.
func (p *process) readLog(name, dir string) {
	log, err := os.Open(name)
	if err != nil {
		return
	}
	defer os.Remove(name)
	defer log.Close()
	for lines := bufio.NewScanner(log); lines.Scan(); {
		action, path, _ := strings.Cut(lines.Text(), " ")
		switch path = filetree.Resolve(dir, path); action {
		case "chdir":
			dir = path
		case "open", "stat":
			p.lookedUp[path] = true
		}
	}
}

func (p *process) read() (*results.File, error) {
	text := strings.Join(p.lines, "\n")
	if p.usage.Failure != "" {
		text += "\nexit status 1" // With this line, the go command tells that a binary has failed.
	}
	return results.Parse([]byte(text+"\n"), "the benchmark's output", nil)
}

func (p *process) panickedInBenchmark() bool {
	return slices.ContainsFunc(p.lines, func(line string) bool { return strings.HasPrefix(line, "testing.(*B).runN(") })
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
		kind = results.Timeout
		reason = fmt.Sprintf("no result after %v; --timeout allows more", p.timeout.Round(time.Second/10))
	}
	for _, line := range p.excerpt(path) {
		key, _, _ := strings.Cut(line, ": ")
		if !slices.Contains([]string{"", "goos", "goarch", "pkg", "cpu"}, key) {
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
