package profile

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A frame is one call on a stack.
type frame struct {
	function, file string
	line           int
	start          int // the line at which the function begins
}

// A sample is one call stack of a run.
type sample struct {
	stack []frame // innermost first
	owner int     // the index of the frame that it is charged to
	cost  float64 // for each operation, in the unit
	// count is the number of random events behind the cost. It is infinite if every one was recorded.
	count      float64
	objectSize float64 // in a memory profile
}

// A recording is the timed part of one run's profile.
type recording struct {
	Run
	samples []sample
	// collecting is the garbage collector's background work, and allocating is all the work that causes it.
	collecting, allocating float64
}

func (r *recording) total() (sum float64) {
	for _, s := range r.samples {
		sum += s.cost
	}
	return sum
}

// kinds tells for each unit what pprof calls its samples, and how many of pprof's unit make one of ours.
var kinds = map[string]struct {
	name, unit string
	perUnit    float64
}{
	timeUnit:   {"cpu", "nanoseconds", 1e9},
	bytesUnit:  {"alloc_space", "bytes", 1},
	allocsUnit: {"alloc_objects", "count", 1},
}

func read(run Run, unit string, files *sources) (recording, error) {
	all, period, err := readProfile(run.File, kinds[unit].name)
	if err != nil {
		return recording{}, fmt.Errorf("the profile %s: %w", run.File, err)
	}
	if run.Iterations <= 0 {
		return recording{}, fmt.Errorf("the profile %s has no iterations", run.File)
	}
	launched := slices.ContainsFunc(all, func(s sample) bool {
		return s.calls(launch) && slices.ContainsFunc(s.stack, files.owns)
	})
	r := recording{Run: run}
	for _, s := range all {
		s.cost /= kinds[unit].perUnit * float64(run.Iterations)
		switch {
		case unit == timeUnit:
		case period <= 1:
			s.count = math.Inf(1)
		default: // The runtime has divided by the chance that an object is recorded.
			s.count *= -math.Expm1(-s.objectSize / period)
		}
		if s.calls("runtime.gcBgMarkWorker", "runtime.bgsweep", "runtime.bgscavenge") {
			r.collecting += s.cost
		} else if s.calls(allocate) {
			r.allocating += s.cost
		}
		isUntimed := launched && s.calls(firstCall) || s.isHarness() || files.isPaused(s.stack)
		if s.owner = owner(s, files); s.owner >= 0 && s.cost > 0 && s.count > 0 && !isUntimed {
			r.samples = append(r.samples, s)
		}
	}
	return r, nil
}

// calls reports whether the name of any function on the stack starts with one of the prefixes.
func (s sample) calls(prefixes ...string) bool {
	return slices.ContainsFunc(s.stack, func(f frame) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(f.function, prefix) })
	})
}

// owner returns the index of the innermost frame in the user's modules. A goroutine
// that a library started is charged to its outermost function. The result is
// negative for the work of the runtime and of the testing package themselves.
func owner(s sample, files *sources) int {
	if i := slices.IndexFunc(s.stack, files.owns); i >= 0 || s.calls("testing.") {
		return i
	}
	for i, f := range slices.Backward(s.stack) {
		isRuntime := strings.HasPrefix(f.function, "runtime") || strings.HasPrefix(f.function, "internal/")
		if !isRuntime && strings.Contains(f.function, ".") {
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

// isHarness reports whether a sample belongs to the test binary's work around its benchmarks.
func (s sample) isHarness() bool {
	return s.calls("runtime.main", "runtime/pprof.", "testing.tRunner", "testing.(*common).runCleanup",
		"testing.(*B).StopTimer", "testing.(*B).StartTimer", "testing.(*B).ResetTimer")
}

// A site is a function, and the line of the benchmark from which it is reached.
// Whole stacks would be more exact, but most have too few samples to subtract.
type site struct {
	function string
	from     frame
}

func (s sample) site(files *sources) site {
	at := site{function: s.stack[s.owner].function}
	for _, f := range s.stack {
		if files.owns(f) {
			at.from = f
		}
	}
	return at
}

// bySite returns the cost of each site in the whole run, and the variance that sampling gives it.
func (r *recording) bySite(files *sources) (costs, variances map[site]float64) {
	costs, variances = map[site]float64{}, map[site]float64{}
	for _, s := range r.samples {
		at, cost := s.site(files), s.cost*float64(r.Iterations)
		costs[at] += cost
		variances[at] += cost * cost / s.count
	}
	return costs, variances
}

// subtract removes the work that is done only once, which a run of one iteration shows.
func (r *recording) subtract(setUp recording, files *sources) {
	if r.Iterations < minIterations || setUp.samples == nil {
		return
	}
	// Set-up does not take equally long in two runs, so a small remainder is no timed work.
	const drift, deviations = 0.3, 2
	whole, variances := r.bySite(files)
	once, _ := setUp.bySite(files)
	iterations := float64(r.Iterations)
	for i, s := range r.samples {
		at := s.site(files)
		share := 1 - once[at]/whole[at]
		noise := drift*once[at] + deviations*math.Sqrt(2*variances[at])
		if isSetUp := share < 0.5 && variances[at] > 0 && whole[at]-once[at] < noise; isSetUp {
			share = 0
		}
		r.samples[i].cost *= share * iterations / (iterations - 1)
		r.samples[i].count *= share * share // The noise stays as large as it was.
	}
	r.samples = slices.DeleteFunc(r.samples, func(s sample) bool { return s.cost <= 0 })
}

const allocate = "runtime.mallocgc"

// addCollector charges the garbage collector's background work to the code that
// allocates. It counts only as far as it can have held the benchmark up, which is
// for the time that the benchmark's own samples leave unexplained.
func (r *recording) addCollector() {
	delay := min(r.collecting, max(0, r.Value-r.total()))
	for i, s := range r.samples {
		if s.calls(allocate) {
			r.samples[i].cost += delay * s.cost / r.allocating
		}
	}
}

// tinyBlock is the size of the blocks into which the runtime packs small objects
// without pointers. A profile has only the first object of each block.
const tinyBlock = 16

// addTinyObjects shares the allocations that the profile lacks among the samples of tiny blocks.
func (r *recording) addTinyObjects() {
	var blocks float64
	for _, s := range r.samples {
		if s.objectSize == tinyBlock {
			blocks += s.cost
		}
	}
	lacking := max(0, r.Value-r.total())
	for i, s := range r.samples {
		if s.objectSize == tinyBlock {
			r.samples[i].cost *= min(1+lacking/blocks, tinyBlock)
		}
	}
}
