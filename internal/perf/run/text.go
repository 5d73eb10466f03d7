package run

import (
	"fmt"
	"math/rand/v2"
	"runtime"

	"github.com/foldhex/foldhex/internal/perf/results"
)

// NewID returns a name for an experiment. In benchmark text, samples were taken
// together if they have the same experiment and the same round.
func NewID() string { return fmt.Sprintf("%016x", rand.Uint64()) }

// WriteMachine writes the configuration lines that say where an experiment ran.
func WriteMachine(w *results.Writer) {
	w.Config("goos", runtime.GOOS)
	w.Config("goarch", runtime.GOARCH)
	w.Config("cpu", cpuName())
}

// Write writes the variant's samples with their rounds. A variant that has failed
// gets one line that says so, and none of its samples.
func (v *Variant) Write(w *results.Writer, experimentID string) {
	if v.Failure != nil {
		w.Failure(v.Name, v.Failure.Kind)
		return
	}
	for _, s := range v.Samples {
		w.Round(experimentID, s.Round)
		w.Result(v.Name, s.Iterations, s.Values...)
	}
}
