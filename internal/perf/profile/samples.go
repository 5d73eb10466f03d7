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
	cost  float64 // for each operation, in the unit
	// count is the number of random events behind the cost. It is infinite if every one was recorded.
	count      float64
	objectSize float64 // in a memory profile

	// It is charged to a frame, whose line has some text and may call a function outside the user's modules.
	owner        frame
	text, callee string
	from         frame // This is the outermost frame in those modules, usually the benchmark's.
}

// A site is a function, and the line of the benchmark from which it is reached.
// Whole stacks would be more exact, but most have too few samples to subtract.
type site struct {
	function string
	from     frame
}

func (s sample) site() site { return site{s.owner.function, s.from} }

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

func (c *costs) read(run Run, unit string) (recording, error) {
	all, period, err := readProfile(run.File, kinds[unit].name)
	if err != nil {
		return recording{}, fmt.Errorf("the profile %s: %w", run.File, err)
	}
	if run.Iterations <= 0 {
		return recording{}, fmt.Errorf("the profile %s has no iterations", run.File)
	}
	launched := slices.ContainsFunc(all, func(s sample) bool {
		return s.calls(launch) && slices.ContainsFunc(s.stack, c.owns)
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
		isUntimed := launched && s.calls(firstCall) || s.isHarness() || c.isPaused(s.stack)
		if !isUntimed && s.cost > 0 && s.count > 0 && c.charge(&s) {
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

// charge gives a sample to its innermost frame in the user's modules. A goroutine that a library
// started is charged to its outermost function. It reports false for the work of the runtime and
// of the testing package themselves.
func (c *costs) charge(s *sample) bool {
	owner, mayBeLibrary := slices.IndexFunc(s.stack, c.owns), !s.calls("testing.")
	for i, f := range slices.Backward(s.stack) {
		isRuntime := strings.HasPrefix(f.function, "runtime") || strings.HasPrefix(f.function, "internal/")
		if owner < 0 && mayBeLibrary && !isRuntime && strings.Contains(f.function, ".") {
			owner = i
		}
		if s.from == (frame{}) && c.owns(f) {
			s.from = f
		}
	}
	if owner < 0 {
		return false
	}
	s.owner = s.stack[owner]
	s.text = c.text(s.owner.file, s.owner.line)
	if owner > 0 {
		s.callee = s.stack[owner-1].function
	}
	return true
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

// bySite returns the cost of each site in the whole run, and the variance that sampling gives it.
func (r *recording) bySite() (costs, variances map[site]float64) {
	costs, variances = map[site]float64{}, map[site]float64{}
	for _, s := range r.samples {
		at, cost := s.site(), s.cost*float64(r.Iterations)
		costs[at] += cost
		variances[at] += cost * cost / s.count
	}
	return costs, variances
}

// subtract removes the work that is done only once, which a run of one iteration shows.
func (r *recording) subtract(setUp recording) {
	if r.Iterations < minIterations || setUp.samples == nil {
		return
	}
	// Set-up does not take equally long in two runs, so a small remainder is no timed work.
	const drift, deviations = 0.3, 2
	whole, variances := r.bySite()
	once, _ := setUp.bySite()
	iterations := float64(r.Iterations)
	for i, s := range r.samples {
		at := s.site()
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
