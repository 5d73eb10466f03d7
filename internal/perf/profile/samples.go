package profile

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	pprof "github.com/google/pprof/profile"
)

// A sample is one timed call stack of a run.
type sample struct {
	stack []pprof.Line // innermost first
	owner int          // the index of the frame that it is charged to
	cost  float64      // for each operation, in the unit
	// count is the number of random events behind the cost. It is infinite if every one was recorded.
	count float64
}

// A recording is the timed part of one run's profile.
type recording struct {
	Run
	samples []sample
}

func (r recording) total() (sum float64) {
	for _, s := range r.samples {
		sum += s.cost
	}
	return sum
}

func read(run Run, unit string, files *sources) (recording, error) {
	data, err := os.ReadFile(run.File)
	if err != nil {
		return recording{}, err
	}
	p, err := pprof.Parse(bytes.NewReader(data))
	if err != nil {
		return recording{}, fmt.Errorf("%s: %w", run.File, err)
	}
	kind := map[string]string{timeUnit: "cpu", bytesUnit: "alloc_space", allocsUnit: "alloc_objects"}[unit]
	column := slices.IndexFunc(p.SampleType, func(t *pprof.ValueType) bool { return t.Type == kind })
	if column < 0 || run.Iterations <= 0 {
		return recording{}, fmt.Errorf("%s is no profile of a benchmark's %s", run.File, unit)
	}
	all := make([]sample, len(p.Sample))
	for i, s := range p.Sample {
		all[i] = sample{stack: frames(s), cost: float64(s.Value[column]) / float64(run.Iterations), count: float64(s.Value[0])}
		if unit == timeUnit {
			all[i].cost /= 1e9
		} else if p.Period <= 1 {
			all[i].count = math.Inf(1)
		} else { // The runtime has divided by the chance that an object is recorded.
			all[i].count *= -math.Expm1(-objectSize(s) / float64(p.Period))
		}
	}
	launched := slices.ContainsFunc(all, func(s sample) bool { return s.calls(launch) && slices.ContainsFunc(s.stack, files.ownsLine) })
	r := recording{Run: run}
	var tiny []int
	for i, s := range all {
		if s.owner = owner(s, files); s.owner >= 0 && s.cost > 0 && s.count > 0 && isTimed(s, files, launched) {
			if objectSize(p.Sample[i]) == tinyBlock {
				tiny = append(tiny, len(r.samples))
			}
			r.samples = append(r.samples, s)
		}
	}
	switch unit {
	case timeUnit:
		r.addCollector(all)
	case allocsUnit:
		r.addTinyObjects(tiny)
	}
	return r, nil
}

func frames(s *pprof.Sample) (stack []pprof.Line) {
	for _, location := range s.Location {
		for _, line := range location.Line { // Inlined calls have a line each.
			if line.Function != nil {
				stack = append(stack, line)
			}
		}
	}
	return stack
}

func objectSize(s *pprof.Sample) float64 {
	if sizes := s.NumLabel["bytes"]; len(sizes) > 0 {
		return float64(sizes[0])
	}
	return 0
}

// calls reports whether the name of any function on the stack starts with one of the prefixes.
func (s sample) calls(prefixes ...string) bool {
	return slices.ContainsFunc(s.stack, func(line pprof.Line) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(line.Function.Name, prefix) })
	})
}

func (s *sources) ownsLine(line pprof.Line) bool { return s.owns(line.Function) }

// owner returns the index of the innermost frame in the user's modules. A goroutine
// that a library started is charged to its outermost function. The result is
// negative for the work of the runtime and of the testing package themselves.
func owner(s sample, files *sources) int {
	if i := slices.IndexFunc(s.stack, files.ownsLine); i >= 0 || s.calls("testing.") {
		return i
	}
	for i, line := range slices.Backward(s.stack) {
		if name := line.Function.Name; !strings.HasPrefix(name, "runtime") && !strings.HasPrefix(name, "internal/") && strings.Contains(name, ".") {
			return i
		}
	}
	return -1
}

// The testing package calls a benchmark from firstCall with b.N = 1, and then from
// launch with the real count. One that uses b.Loop does everything in its first call.
const (
	firstCall = "testing.(*B).run1"
	launch    = "testing.(*B).launch"
)

func isTimed(s sample, files *sources, launched bool) bool {
	if launched && s.calls(firstCall) || s.calls("runtime.main", "runtime/pprof.", "testing.tRunner", "testing.(*common).runCleanup",
		"testing.(*B).StopTimer", "testing.(*B).StartTimer", "testing.(*B).ResetTimer") {
		return false
	}
	for _, line := range s.stack {
		if files.ownsLine(line) {
			if state := files.timer(line); state != asInCaller {
				return state == running
			}
		}
	}
	return true
}

// addCollector charges the garbage collector's background work to the code that
// allocates. It counts only as far as it can have held the benchmark up, which is
// for the time that the benchmark's own samples leave unexplained.
func (r *recording) addCollector(all []sample) {
	const allocate = "runtime.mallocgc"
	var background, allocating float64
	for _, s := range all {
		if s.calls("runtime.gcBgMarkWorker", "runtime.bgsweep", "runtime.bgscavenge") {
			background += s.cost
		} else if s.calls(allocate) {
			allocating += s.cost
		}
	}
	delay := min(background, max(0, r.Value-r.total()))
	for i, s := range r.samples {
		if s.calls(allocate) {
			r.samples[i].cost += delay * s.cost / allocating
		}
	}
}

// tinyBlock is the size of the blocks into which the runtime packs small objects
// without pointers. A profile has only the first object of each block.
const tinyBlock = 16

// addTinyObjects shares the allocations that the profile lacks among the samples of tiny blocks.
func (r *recording) addTinyObjects(tiny []int) {
	var blocks float64
	for _, i := range tiny {
		blocks += r.samples[i].cost
	}
	lacking := max(0, r.Value-r.total())
	for _, i := range tiny {
		r.samples[i].cost *= min(1+lacking/blocks, tinyBlock)
	}
}
