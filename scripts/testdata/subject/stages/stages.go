// Package stages has a pipeline of four functions that take equally long.
package stages

// Edit these to make one function dearer. Twice its steps make the pipeline 25% slower.
const (
	parseSteps  = 1000
	checkSteps  = 1000
	encodeSteps = 1000
	storeSteps  = 1000
)

// Run takes a value through all stages.
func Run(x uint64) uint64 { return store(encode(check(parse(x)))) }

func parse(x uint64) uint64 {
	for range parseSteps {
		x = (x ^ x>>29) * 6364136223846793005
	}
	return x + 1
}

func check(x uint64) uint64 {
	for range checkSteps {
		x = (x ^ x>>27) * 2862933555777941757
	}
	return x + 2
}

func encode(x uint64) uint64 {
	for range encodeSteps {
		x = (x ^ x>>31) * 3202034522624059733
	}
	return x + 3
}

func store(x uint64) uint64 {
	for range storeSteps {
		x = (x ^ x>>25) * 3935559000370003845
	}
	return x + 4
}
