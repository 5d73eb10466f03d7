package gobench

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/results"
)

// marker comes before the testing package's own lines under -test.v=test2json.
const marker = "\x16"

// A Listing is what a binary holds for a pattern.
type Listing struct {
	Names    []string            // in order, with their "Benchmark" prefix; skipped ones are left out
	Failures map[string]*Failure // of those that failed already
	Procs    int                 // GOMAXPROCS, or 0 if no benchmark gave a result
	Units    [][]string          // the fields after "Unit" of each such line that a benchmark printed
}

// List finds the benchmarks that match a -test.bench pattern. Only running a
// benchmark shows its sub-benchmarks, so each runs for one iteration. The error
// is a *Failure if the binary fails outside its benchmarks, as in TestMain.
func (b *Binary) List(ctx context.Context, pattern string) (Listing, error) {
	l := lister{Listing: Listing{Failures: map[string]*Failure{}}}
	for {
		l.running, l.passed = "", false
		before := len(l.finished)
		p := process{
			args:    []string{"-test.v=test2json", "-test.benchtime=1x", "-test.bench=" + pattern, "-test.skip=" + l.skipPattern()},
			timeout: b.Timeout,
			onLine:  l.read,
		}
		err := p.run(ctx, b)
		failure, failed := errors.AsType[*Failure](err)
		switch {
		case err != nil && !failed, l.running == "": // TestMain may also choose to run nothing.
			return l.Listing, err
		case l.passed: // Running a benchmark alone shows a failure of TestMain's last steps.
			return l.Listing, nil
		case !failed:
			failure = p.failure(results.Crashed, "ended without a result")
		}
		// While a goroutine panics, the next benchmark may already start. So a crash
		// is charged only to a benchmark that was the first to run.
		if len(l.finished) == before || failure.Kind == results.Timeout {
			l.Failures[l.running] = failure
			l.finish(l.running, true)
		}
	}
}

// A lister follows the verbose output of one process after another.
type lister struct {
	Listing
	finished []string // what the next process need not run
	running  string   // the name that began last
	passed   bool     // whether the process got past its last benchmark
}

// read takes a line of output, and reports whether a benchmark began.
func (l *lister) read(line string) bool {
	_, own, _ := strings.Cut(line, marker)
	fields := strings.Fields(line)
	if name, ok := strings.CutPrefix(own, "=== RUN   "); ok {
		l.running = name
		return true
	} else if name, ok := strings.CutPrefix(own, "--- SKIP: "); ok {
		l.finish(name, false)
	} else if name, ok := strings.CutPrefix(own, "--- FAIL: "); ok {
		l.fail(name)
	} else if own == "PASS" || own == "FAIL" {
		l.passed = true
	} else if len(fields) > 2 && fields[0] == "Unit" {
		l.Units = append(l.Units, fields[1:])
	} else if _, values := parseResult(line); l.running != "" && (values != nil || failureLine().MatchString(line)) {
		l.finish(l.running, true)
		l.readProcs(line)
	}
	return false
}

// fail lists a benchmark that failed, unless a sub-benchmark did so first: a
// failure is repeated for every parent.
func (l *lister) fail(name string) {
	if name == l.running+"-"+strconv.Itoa(l.Procs) {
		name = l.running
	}
	if !slices.ContainsFunc(l.Names, func(listed string) bool { return strings.HasPrefix(listed, name+"/") }) {
		l.finish(name, true)
	}
}

func (l *lister) readProcs(result string) {
	if _, rest, ok := strings.Cut(result, l.running); ok && strings.TrimSpace(rest) != "" {
		l.Procs = 1
		if suffix, ok := strings.CutPrefix(rest, "-"); ok {
			l.Procs, _ = strconv.Atoi(strings.Fields(suffix + " 1")[0])
		}
	}
}

func (l *lister) finish(name string, listed bool) {
	if !slices.Contains(l.finished, name) {
		l.finished = append(l.finished, name)
	}
	if listed && !slices.Contains(l.Names, name) {
		l.Names = append(l.Names, name)
	}
}

// skipPattern matches what is finished. It names only the function where all of
// it is done, which keeps the argument short.
func (l *lister) skipPattern() string {
	var patterns []string
	for _, name := range l.finished {
		if last := l.finished[len(l.finished)-1]; function(name) != function(last) {
			name = function(name)
		}
		patterns = append(patterns, exactly(name))
	}
	return strings.Join(slices.Compact(patterns), "|")
}

func function(name string) string {
	first, _, _ := strings.Cut(name, "/")
	return first
}
