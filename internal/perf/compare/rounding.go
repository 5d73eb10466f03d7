package compare

import (
	"math"
	"slices"

	"github.com/foldhex/foldhex/internal/perf/results"
)

// go test rounds allocations and their bytes down to whole numbers, and
// throughput to a hundredth of a MB/s.
const (
	allocations    = "allocs/op"
	allocatedBytes = "B/op"
	throughput     = "B/s"

	throughputStep = 1e4
	// With no whole allocation in an operation, this many bytes are taken for a
	// one-off cost, such as filling a cache, that is spread over the run.
	amortizedBytes = 16

	// The runtime starts a thread now and then, and go test charges the benchmark
	// with the six allocations and 5 kB that this takes. These allow for two threads.
	strayAllocations = 16
	strayBytes       = 16 << 10
)

// onlyRounding reports whether the two sides of a row differ, but by no more than
// go test's rounding explains.
func onlyRounding(m match, row *Row) bool {
	all := slices.Concat(m.before.Samples[row.Unit], m.after.Samples[row.Unit])
	spread := slices.Max(all) - slices.Min(all)
	switch {
	case spread == 0:
		return false
	case row.Unit == throughput:
		return spread <= throughputStep
	case row.Unit != allocations && row.Unit != allocatedBytes:
		return false
	case onlyStrays(m, allocations, strayAllocations) && onlyStrays(m, allocatedBytes, strayBytes):
		return true
	case row.Unit == allocations:
		return spread <= 1 && bytesShowNoAllocation(m, slices.Max(all))
	}
	moved := max(math.Abs(*row.New.Median-*row.Old.Median), math.Abs(*row.New.Mean-*row.Old.Mean))
	counts := slices.Concat(m.before.Samples[allocations], m.after.Samples[allocations])
	// Whoever tolerates nothing wants to hear of a one-off cost too.
	amortized := len(counts) > 0 && slices.Max(counts) == 0 && row.Threshold > 0
	// Two sides that are noisy can have the same mean by chance, and need the test.
	steady := spread <= 4*amortizedBytes
	return steady && (moved <= 1 || amortized && moved <= amortizedBytes)
}

// onlyStrays reports whether most runs of both sides have one value, and no other
// run differs from it by more than limit over all its iterations. Such a cost
// rounds to nothing unless a run has few iterations.
func onlyStrays(m match, unit string, limit float64) bool {
	if m.before.Samples[unit] == nil {
		return false
	}
	usual := Median(m.before.Samples[unit]).Value
	for _, b := range []*results.Benchmark{m.before, m.after} {
		values, runs, strays := b.Samples[unit], b.RunsWith(unit), 0
		for i, value := range values {
			if math.Abs(value-usual)*float64(runs[i].Iterations) > limit {
				return false
			}
			if value != usual {
				strays++
			}
		}
		if 2*strays >= len(values) {
			return false
		}
	}
	return true
}

// bytesShowNoAllocation tells 9.99 against 10.00 allocations from 9 against 10,
// with B/op as the witness: 319 against 320 bytes, and not 288 against 320.
func bytesShowNoAllocation(m match, count float64) bool {
	if m.before.Samples[allocatedBytes] == nil || m.after.Samples[allocatedBytes] == nil {
		return false
	}
	before, after := m.before, m.after
	if Median(before.Samples[allocations]).Value > Median(after.Samples[allocations]).Value {
		before, after = after, before
	}
	fewer, more := Median(before.Samples[allocatedBytes]).Value, Median(after.Samples[allocatedBytes]).Value
	if math.Abs(more-fewer) > max(1, more/count/32) {
		return false
	}
	if slices.Max(before.Samples[allocations]) >= slices.Min(after.Samples[allocations]) {
		return true // One side's own runs fall on both sides of the whole number.
	}
	// A real allocation can be small too. But sizes are nearly always multiples of
	// eight, which a fraction of an allocation seldom is.
	return more > fewer && math.Mod(fewer, 8) != 0 && math.Mod(more-fewer, 8) != 0
}

// sameBytes reports whether both sides gave b.SetBytes the same number, as far as
// their throughput and time can tell.
func sameBytes(m match) bool {
	var low, high [2]float64
	for i, b := range []*results.Benchmark{m.before, m.after} {
		rates, times := b.Samples[throughput], b.Times()
		if len(rates) != len(times) {
			return false
		}
		const slack = 1.005 // The time is rounded too.
		low[i], high[i] = (rates[0]-throughputStep/2)*times[0]/slack, (rates[0]+throughputStep/2)*times[0]*slack
	}
	return low[0] <= high[1] && low[1] <= high[0]
}
