// Package profile tells from profiles of a benchmark which functions made it
// slower, or made it allocate more. It runs nothing: the caller makes the
// profiles as [Plan] says.
//
// Each sample is charged to the innermost function of the user's modules. A profile
// covers the whole process, so one of a single iteration is subtracted, which
// leaves out the benchmark's set-up.
//
// A CPU profile gives only shares, because the speed of a core drifts more than
// the change to be explained. The shares divide up the benchmark's measured time.
package profile

import (
	"fmt"
	"math"
)

// The units that profiles can explain, as benchstat spells them.
const (
	timeUnit   = "sec/op"
	bytesUnit  = "B/op"
	allocsUnit = "allocs/op"
)

// kinds holds what differs between the units.
var kinds = map[string]struct {
	runs       int
	name, unit string  // These are what pprof calls the samples, and their unit.
	perUnit    float64 // So many of pprof's unit make one of ours.
	// resolution is the least change that is worth naming for a benchmark that
	// costs nothing. go test rounds bytes and counts down to whole numbers.
	resolution float64
}{
	timeUnit:   {4, "cpu", "nanoseconds", 1e9, 0},
	bytesUnit:  {1, "alloc_space", "bytes", 1, 0.01},
	allocsUnit: {1, "alloc_objects", "count", 1, 0.01},
}

// A Side is one build of a benchmark, with its profiles.
type Side struct {
	// Value is the measured cost of an operation. For two sides, the ratio of the
	// values should be that of the verdict.
	Value float64
	Runs  []Run
	// SetUp is the file of a profile of one iteration, which shows what a process does besides iterating.
	SetUp string
	// Modules are the user's own. Their source files must still be in place.
	Modules []Module
	// Root is the folder from which files are named.
	Root string
}

// A Module is a module path, with the folder from which it was built.
type Module struct{ Path, Dir string }

// A Run is one profiled process, which ran one benchmark once.
type Run struct {
	File       string // the profile
	Iterations int
	Value      float64 // what the run printed, in the unit
}

// Runs returns the number of profiled runs that a side needs. It is zero if no
// profile can explain the unit.
func Runs(unit string) int { return kinds[unit].runs }

// minIterations is the fewest from which one can be subtracted, with more left than noise.
const minIterations = 3

// Plan returns the b.N and the flags with which a test binary writes a profile to file, given the
// iterations and the value of an ordinary run. A fixed count spares the profile the runs that find one.
func Plan(unit, file string, iterations int, value float64) (n int, flags []string) {
	const (
		cpuSeconds    = 1 // The profiler takes 100 samples a second.
		memorySamples = 200_000
	)
	count, flags := float64(iterations), []string{"-test.benchmem", "-test.memprofile=" + file}
	switch unit {
	case timeUnit:
		flags = []string{"-test.cpuprofile=" + file}
		if value > 0 {
			count = min(max(count, cpuSeconds/value), 1e9)
		}
	case bytesUnit:
		rate := min(max(1, count*value/memorySamples), 1e9)
		flags = append(flags, fmt.Sprintf("-test.memprofilerate=%.0f", rate))
	default:
		// Sampling goes by bytes and would miss small objects, so all are recorded.
		// That is slow, and fewer iterations make up for it.
		flags = append(flags, "-test.memprofilerate=1")
		count = min(count, memorySamples/max(value, 1))
	}
	return max(minIterations, int(math.Ceil(count))), flags
}
