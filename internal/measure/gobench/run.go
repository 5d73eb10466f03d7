package gobench

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/foldhex/foldhex/internal/perf/results"
)

// A Slice is one short run of a benchmark.
type Slice struct {
	Iterations int
	Values     []results.Value // as go test -benchmem prints them
	Wall       time.Duration   // of the whole process

	// Only [Binary.Probe] fills these.
	Collections int           // that allocation caused, in the whole process
	LiveMB      int           // the heap that the last collection kept
	Marking     time.Duration // how long the last collection took to find that heap
}

// Value returns the measurement in a unit, and whether there is one.
func (s Slice) Value(unit string) (float64, bool) {
	for _, v := range s.Values {
		if v.Unit == unit {
			return v.Value, true
		}
	}
	return 0, false
}

// Timed returns how long the benchmark's timer ran. A benchmark can report any
// number as its ns/op, so the time of the process bounds it.
func (s Slice) Timed() time.Duration {
	perOp, ok := s.Value("ns/op")
	if !ok {
		return s.Wall
	}
	return time.Duration(min(perOp*float64(s.Iterations), float64(s.Wall)))
}

// Run runs one benchmark for so many iterations. The time that they are expected
// to take extends the timeout. If the benchmark fails, the error is a *Failure.
func (b *Binary) Run(ctx context.Context, name string, iterations int, expected time.Duration) (Slice, error) {
	return b.run(ctx, name, fmt.Sprint(iterations, "x"), expected, nil)
}

// RunFor is Run with the iterations left to the testing package, which calls the
// benchmark several times to find how many fill the time.
func (b *Binary) RunFor(ctx context.Context, name string, least, expected time.Duration) (Slice, error) {
	return b.run(ctx, name, least.String(), expected, nil)
}

// Probe is Run with the garbage collector's trace turned on.
func (b *Binary) Probe(ctx context.Context, name string, iterations int, expected time.Duration) (Slice, error) {
	debug := os.Getenv("GODEBUG")
	for _, setting := range b.Build.Env {
		if value, ok := strings.CutPrefix(setting, "GODEBUG="); ok {
			debug = value
		}
	}
	return b.run(ctx, name, fmt.Sprint(iterations, "x"), expected, []string{"GODEBUG=" + debug + ",gctrace=1"})
}

func (b *Binary) run(ctx context.Context, name, benchtime string, expected time.Duration, env []string) (Slice, error) {
	var slice Slice
	var declared results.Failure
	failed := false
	p := process{
		// A name may continue another's, as "a/b" does "a", without being a sub-benchmark of it.
		args:    []string{"-test.bench=" + exactly(name), "-test.skip=" + exactly(name) + "/.*", "-test.benchtime=" + benchtime},
		env:     env,
		timeout: b.Timeout + 4*expected,
		onLine: func(line string) bool {
			if n, values := parseResult(line); values != nil {
				slice.Iterations, slice.Values = n, values
			} else if match := failureLine().FindStringSubmatch(line); match != nil {
				declared = results.Failure(match[1])
			}
			failed = failed || strings.Contains(line, "--- FAIL: Benchmark")
			slice.countCollection(line)
			return false
		},
	}
	start := time.Now()
	err := p.run(ctx, b)
	slice.Wall = time.Since(start)
	if count, fixed := strings.CutSuffix(benchtime, "x"); fixed { // Output that ends in a digit can run into the printed count.
		slice.Iterations, _ = strconv.Atoi(count)
	}
	switch {
	case ctx.Err() != nil:
		return slice, ctx.Err()
	case declared != "":
		return slice, p.failure(declared, string(declared))
	case failed:
		return slice, p.failure(results.Crashed, "failed")
	case err == nil && slice.Values == nil:
		return slice, p.failure(results.Crashed, "ended without a result")
	}
	return slice, err
}

// exactly returns the -test.bench pattern for one name and what is below it.
func exactly(name string) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^") + "$"
}

// A benchmark's own output can come between its name and its numbers, so a
// result is known by its end, which -test.benchmem fixes.
var (
	resultLine  = compileOnce(`(\d+)((?:\t *\S+ \S+)*\t *\d+ B/op\t *\d+ allocs/op)$`)
	failureLine = compileOnce(`(?:^|\s)1\s+1 (wrong|crashed|timeout|too-large)$`)
	traceLine   = compileOnce(`gc \d+ @.*: [\d.]+\+([\d.]+)\+[\d.]+ ms clock.* \d+->\d+->(\d+) MB, `)
)

func compileOnce(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// parseResult returns no values for a line that is no result.
func parseResult(line string) (iterations int, values []results.Value) {
	if !strings.HasSuffix(line, " allocs/op") {
		return 0, nil
	}
	match := resultLine().FindStringSubmatch(line)
	if match == nil {
		return 0, nil
	}
	iterations, _ = strconv.Atoi(match[1])
	for fields := strings.Fields(match[2]); len(fields) > 0; fields = fields[2:] {
		if value, err := strconv.ParseFloat(fields[0], 64); err == nil {
			values = append(values, results.Value{Value: value, Unit: fields[1]})
		}
	}
	return iterations, values
}

func (s *Slice) countCollection(line string) {
	if match := traceLine().FindStringSubmatch(line); match != nil {
		s.Marking, _ = time.ParseDuration(match[1] + "ms")
		s.LiveMB, _ = strconv.Atoi(match[2])
		if !strings.HasSuffix(line, "(forced)") {
			s.Collections++
		}
	}
}
