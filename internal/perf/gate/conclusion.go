package gate

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/foldhex/foldhex/internal/perf/render"
	"github.com/foldhex/foldhex/internal/perf/results"
	"github.com/foldhex/foldhex/internal/perf/stats"
)

// reasonsToFail returns a sentence for each kind of thing that fails the run.
func (r *Result) reasonsToFail() []string {
	reasons := []string{}
	for _, pkg := range r.FailedPackages {
		reasons = append(reasons, packageName(pkg)+" failed in the new results")
	}
	var order []string
	counts, compared := map[string]int{}, map[string]bool{}
	for _, row := range r.Rows {
		if row.change != nil && row.judged {
			compared[row.Unit], compared[AllUnits] = true, true
		}
		if row.Fails {
			reason := r.reasonToFail(row)
			if counts[reason]++; counts[reason] == 1 {
				order = append(order, reason)
			}
		}
	}
	for _, reason := range order {
		reasons = append(reasons, render.Plural(counts[reason], "benchmark")+" "+reason)
	}
	for _, unit := range r.options.Units {
		if !compared[unit] && unit != results.Time && unit != AllUnits {
			reasons = append(reasons, fmt.Sprintf("no data: no benchmark has %s in both files", unit))
		}
	}
	if !compared[AllUnits] && len(reasons) == len(r.FailedPackages)+len(order) {
		reasons = append(reasons, "no data: no benchmark has results in both files")
	}
	return reasons
}

func (r *Result) reasonToFail(row *Row) string {
	switch {
	case row.Verdict == Failed:
		return "failed in the new results"
	case row.Verdict == Missing:
		return "missing from the new results"
	case row.Verdict == Worse && row.Unit == results.Time:
		return fmt.Sprintf("significantly slower by more than %g%%", r.options.Threshold)
	case row.Verdict == Worse:
		return fmt.Sprintf("significantly worse in %s by more than %g%%", row.Unit, r.options.Threshold)
	case !row.change.Tested:
		return fmt.Sprintf("with too few samples to decide: need %d on each side (go test -count %[1]d)", stats.ChangeSamples)
	case row.direction == results.UnknownDirection:
		return "undecided in a unit with no known direction"
	}
	return "too noisy to decide"
}

// conclusion returns the reasons to fail, and then a line that counts the verdicts.
func (r *Result) conclusion() []string {
	var lines []string
	for _, reason := range r.reasonsToFail() {
		lines = append(lines, "FAIL: "+reason)
	}
	counts, elsewhere := map[Verdict]int{}, 0
	for _, row := range r.Rows {
		if row.judged || row.Fails {
			counts[row.Verdict]++
		} else if row.Verdict == Worse {
			elsewhere++
		}
	}
	var words []string
	for _, verdict := range worstFirst {
		if counts[verdict] > 0 || verdict == Undecided {
			words = append(words, fmt.Sprintf("%d %s", counts[verdict], verdict))
		}
	}
	last := fmt.Sprintf("%s (threshold %g%%)", strings.Join(words, ", "), r.options.Threshold)
	if elsewhere > 0 {
		last += fmt.Sprintf("; %d worse in units that do not count", elsewhere)
	}
	if len(lines) == 0 {
		return []string{"PASS: " + last}
	}
	return append(lines, "FAIL: "+last)
}

// Noise describes a comparison of two runs of the same code: how far the times
// moved with no cause.
func (r *Result) Noise() string {
	var changes []float64
	var worst *Row
	for _, row := range r.Rows {
		if row.Unit == results.Time && row.Change != nil {
			changes = append(changes, math.Abs(*row.Change))
			if worst == nil || math.Abs(*row.Change) > math.Abs(*worst.Change) {
				worst = row
			}
		}
	}
	if worst == nil {
		return "Noise floor: unknown, since no benchmark has a time in both runs of the old code\n"
	}
	out := fmt.Sprintf("Noise floor: the same code differed from itself by %.1f%% typically, and by %.1f%% at most in\n",
		stats.Median(changes).Value, slices.Max(changes)) + render.Wrap("  "+r.labeler()(worst))
	if slices.Max(changes) > r.options.Threshold {
		out += "That is above the threshold: drift may pass for a change, or hide one. Use foldhex ab.\n"
	}
	return out
}

func packageName(pkg string) string {
	if pkg == "" {
		return "a test binary"
	}
	return "package " + pkg
}
