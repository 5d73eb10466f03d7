package results

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Writer builds Go benchmark text in memory.
type Writer struct {
	bytes.Buffer
	config map[string]string
	units  Units

	// wanted applies to the next result, and written is what the text has said so far.
	wanted, written comments
	slowdown        float64
}

// comments holds what the text says about results in comment lines. As
// "key: value" lines, they would split benchstat's tables.
type comments struct {
	round Round
	procs int
}

// NewWriter returns a Writer without any text.
func NewWriter() *Writer { return &Writer{config: map[string]string{}, units: Units{}} }

// Config sets a key, such as "pkg", for the results that follow. It writes a
// line only if that changes the key's value. An empty value removes the key.
func (w *Writer) Config(key, value string) {
	value = strings.Join(strings.Fields(value), " ")
	if w.config[key] == value {
		return
	}
	w.config[key] = value
	w.written = comments{} // a new header ends their effect
	fmt.Fprintln(w, strings.TrimSpace(key+": "+value))
}

// Units writes the Unit lines of a file, except those that it has written before.
func (w *Writer) Units(units Units) {
	var lines []string
	for key, unit := range units {
		if w.units[key] == nil {
			w.units[key] = unit
			lines = append(lines, fmt.Sprintf("Unit %s %s=%s\n", unit.OrigUnit, unit.Key, unit.Value))
		}
	}
	slices.Sort(lines)
	w.WriteString(strings.Join(lines, ""))
}

// Round says that the results that follow belong to a round of an experiment.
// The experiment's name must not be empty, and should be unique. Rounds may come
// in any order.
func (w *Writer) Round(experiment string, round int) {
	w.wanted.round = Round{oneField(experiment), round}
}

// Procs says which GOMAXPROCS the results that follow ran with, so that a reader
// need not guess whether the end of "Sum/sha-256" is a suffix.
func (w *Writer) Procs(procs int) { w.wanted.procs = procs }

// Slowdown says that the results that follow ran side by side with their rivals, which
// made the times longer by a factor than they are alone. A factor of 1 ends that.
func (w *Writer) Slowdown(factor float64) { w.slowdown = factor }

// Unreached writes that the change cannot reach a benchmark function of the current package.
func (w *Writer) Unreached(name string) { fmt.Fprintf(w, "# unreached %s\n", oneField(name)) }

// Unaccounted writes that no proof accounts for a benchmark of the current package, or for
// any of them if the name is empty. The reason may have several lines, and should say what
// to do. It is cut to a length at which a reader keeps the line whole.
func (w *Writer) Unaccounted(name, reason string) {
	fmt.Fprintf(w, "# unaccounted %s %.3000q\n", cmp.Or(oneField(name), wholePackage), reason)
}

// Result writes one run. The name has no "Benchmark" prefix; see WithProcs for
// its suffix.
func (w *Writer) Result(name string, iterations int, values ...Value) {
	if w.wanted.procs != w.written.procs {
		fmt.Fprintf(w, "# gomaxprocs %d\n", w.wanted.procs)
	}
	if w.wanted.round != w.written.round {
		fmt.Fprintf(w, "# round %d of %s\n", w.wanted.round.Number, w.wanted.round.Experiment)
	}
	w.written = w.wanted
	if w.slowdown != 0 && w.slowdown != 1 {
		fmt.Fprintf(w, "# slowdown %.4g\n", w.slowdown)
	}
	line := fmt.Sprint(namePrefix, oneField(name), " ", iterations)
	for _, v := range values {
		line += fmt.Sprintf(" %v %s", v.Value, oneField(v.Unit))
	}
	fmt.Fprintln(w, line)
}

// Failure writes a run that has no time, as in "BenchmarkFold-2 1 1 wrong".
func (w *Writer) Failure(name string, failure Failure) {
	w.Result(name, 1, Value{1, string(failure)})
}

// FinishFailure is Failure for a line on which go test has already written the
// benchmark's name.
func (w *Writer) FinishFailure(failure Failure) {
	fmt.Fprintf(w, " 1 1 %s\n", failure)
}

// PackageFailure writes that a package did not build, or that its test binary failed.
func (w *Writer) PackageFailure(pkg string) {
	fmt.Fprintf(w, "FAIL\t%s\n", oneField(pkg))
	w.written = comments{} // the end of a package ends their effect
}

// WithProcs adds GOMAXPROCS to a name as go test does: "Sort-8", and never "Sort-1".
func WithProcs(name string, procs int) string {
	if procs <= 1 {
		return name
	}
	return name + "-" + strconv.Itoa(procs)
}

// oneField keeps a name or unit from being read as several fields or lines.
func oneField(s string) string { return strings.Join(strings.Fields(s), "_") }
