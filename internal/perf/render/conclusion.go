package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// maxListed is the number of names in a list whose rest the table shows.
const maxListed = 5

// reasons returns a sentence for each kind of thing that keeps the run from passing.
func reasons(c *compare.Comparison) (all []string) {
	if c.Outcome() == compare.Inconclusive {
		return doubts(c)
	}
	for _, pkg := range c.FailedPackages {
		all = append(all, "package "+cmp.Or(pkg, "of unknown name")+" failed in the new results")
	}
	failing := rowsWhere(c, func(row *compare.Row) bool { return row.Fails })
	for _, rows := range compare.Partition(failing, reasonToFail) {
		all = append(all, Plural(len(rows), "benchmark")+" "+reasonToFail(rows[0]))
	}
	for _, unit := range c.UnitsWithoutData() {
		if unit == compare.AllUnits {
			unit = "a result that counts"
		}
		all = append(all, "no data: no benchmark has "+unit+" on both sides")
	}
	return all
}

func reasonToFail(row *compare.Row) string {
	switch {
	case row.Verdict == compare.Failed:
		return "failed in the new results"
	case row.Verdict == compare.Missing:
		return "missing from the new results"
	case row.Verdict == compare.Worse && row.Unit == results.Time:
		return fmt.Sprintf("significantly slower, by an estimate above %g%%", row.Threshold)
	case row.Verdict == compare.Worse && row.Exact:
		return fmt.Sprintf("worse in %s by more than %g%%", row.Unit, row.Threshold)
	case row.Verdict == compare.Worse:
		return fmt.Sprintf("significantly worse in %s, by an estimate above %g%%", row.Unit, row.Threshold)
	case row.Reason == compare.TooFewSamples && row.Paired:
		return fmt.Sprintf("with too few samples to decide: need %d rounds", compare.MinSamples)
	case row.Reason == compare.TooFewSamples:
		return fmt.Sprintf("with too few samples to decide: need %d on each side (go test -count %[1]d)", compare.MinSamples)
	case row.Reason == compare.NoDirection:
		return "undecided in a unit with no known direction"
	}
	return "too noisy to decide"
}

// doubts names what is not accounted for, and says what would decide it.
func doubts(c *compare.Comparison) (all []string) {
	for _, d := range c.Unaccounted {
		all = append(all, strings.TrimSpace(d.Package+" "+d.Name)+" is not accounted for: "+d.Reason)
	}
	if rows := rowsWhere(c, func(row *compare.Row) bool { return row.Reason == compare.OldFailed }); len(rows) > 0 {
		all = append(all, "the old side failed or skipped "+list(rowNames(c, rows)))
	}
	rows := rowsWhere(c, func(row *compare.Row) bool { return row.Inconclusive() && row.Reason != compare.OldFailed })
	if len(rows) == 0 {
		return all
	}
	var samples int
	var budget time.Duration
	for _, row := range rows {
		needed := row.SamplesNeeded()
		samples, budget = max(samples, needed), max(budget, row.Spent/time.Duration(row.New.Samples)*time.Duration(needed))
	}
	advice := fmt.Sprintf("about %d samples on each side (go test -count %[1]d)", samples)
	if budget > 0 {
		advice = fmt.Sprintf("about --time %.0fs", 10*math.Ceil(budget.Seconds()/10))
	} else if rows[0].Paired {
		advice = fmt.Sprintf("about %d rounds", samples)
	}
	return append(all,
		"undecided, and could be much worse: "+list(rowNames(c, rows)),
		advice+" or a quieter machine may decide; --allow-undecided passes the run as it is",
	)
}

// remarks returns the sentences that stand between the table and the conclusion.
func remarks(c *compare.Comparison) (all []string) {
	add := func(text string, keep func(*compare.Row) bool) {
		if rows := rowsWhere(c, keep); len(rows) > 0 {
			all = append(all, text+": "+list(rowNames(c, rows))+".")
		}
	}
	add("Undecided although the interval excludes zero, since among this many results that can be chance",
		func(row *compare.Row) bool { return row.Reason == compare.ManyResults })
	add("The typical run is no worse, but a few runs are, and they raise the mean",
		func(row *compare.Row) bool { return row.Reason == compare.SomeRuns })
	add("Taken as the same, since go test's rounding or a one-off cost explains the difference",
		func(row *compare.Row) bool {
			return row.Reason == compare.Rounding && *row.Old.Median != *row.New.Median
		})
	timed := rowsWhere(c, func(row *compare.Row) bool { return row.Method != "" && row.Unit == results.Time && row.Compared() })
	methods := compare.Partition(timed, func(row *compare.Row) string { return string(row.Method) })
	slices.SortStableFunc(methods, func(a, b []*compare.Row) int { return cmp.Compare(len(a), len(b)) })
	switch len(methods) {
	case 1:
		all = append(all, fmt.Sprintf("Old and new ran %s.", timed[0].Method))
	case 2:
		all = append(all, fmt.Sprintf("Old and new ran %s for %s, and %s for the rest.", methods[0][0].Method,
			strings.Join(rowNames(c, methods[0]), ", "), methods[1][0].Method))
	}
	if len(c.UnchangedPackages) > 0 {
		all = append(all, "Unchanged, and so not measured: "+strings.Join(c.UnchangedPackages, ", ")+".")
	}
	return append(all, c.Remarks...)
}

// tally counts the verdicts, those on times apart from the rest.
func tally(c *compare.Comparison) string {
	counts, elsewhere, ownThresholds := map[bool]map[compare.Verdict]int{true: {}, false: {}}, 0, false
	general := generalThreshold(c)
	for _, row := range c.Rows {
		switch {
		case row.Restates():
		case row.Counts || row.Fails:
			counts[results.IsDuration(row.Unit)][row.Verdict]++
			ownThresholds = ownThresholds || row.Threshold != general
		case row.Verdict == compare.Worse:
			elsewhere++
		}
	}
	var parts []string
	for i, title := range []string{"times", "other units"} {
		var words []string
		for _, verdict := range compare.WorstFirst {
			if n := counts[i == 0][verdict]; n > 0 {
				words = append(words, fmt.Sprintf("%d %s", n, verdict))
			}
		}
		if words != nil {
			parts = append(parts, title+" "+strings.Join(words, ", "))
		}
	}
	if elsewhere > 0 {
		parts = append(parts, fmt.Sprintf("%d worse in units that do not count", elsewhere))
	}
	switch {
	case parts == nil:
		return "nothing was compared"
	case ownThresholds:
		return fmt.Sprintf("%s (threshold %g%%, and others by filter)", strings.Join(parts, "; "), general)
	}
	return fmt.Sprintf("%s (threshold %g%%)", strings.Join(parts, "; "), general)
}

// generalThreshold returns the threshold of the results that no filter matches.
func generalThreshold(c *compare.Comparison) float64 {
	for _, threshold := range slices.Backward(c.Options.Thresholds) {
		if threshold.Filter == nil {
			return threshold.Percent
		}
	}
	return compare.DefaultThreshold
}

// Noise describes a comparison of two runs of the same code: how far the times
// moved with no cause.
func Noise(c *compare.Comparison) string {
	rows := rowsWhere(c, func(row *compare.Row) bool { return row.Unit == results.Time && row.Change != nil })
	if len(rows) == 0 {
		return "Noise floor: unknown, since no benchmark has a time in both runs of the old code\n"
	}
	size := func(row *compare.Row) float64 { return math.Abs(*row.Change) }
	slices.SortFunc(rows, func(a, b *compare.Row) int { return cmp.Compare(size(a), size(b)) })
	worst := rows[len(rows)-1]
	out := fmt.Sprintf("Noise floor: the same code differed from itself by %.1f%% typically, and by %.1f%% at most in\n",
		(size(rows[(len(rows)-1)/2])+size(rows[len(rows)/2]))/2, size(worst)) + Wrap(margin+labeler(c)(worst))
	if size(worst) > worst.Threshold {
		out += "That is above the threshold: drift may pass for a change, or hide one. Use foldhex ab.\n"
	}
	return out
}

// rowsWhere returns the rows that pass a test, without those that restate another.
func rowsWhere(c *compare.Comparison, keep func(*compare.Row) bool) []*compare.Row {
	return slices.DeleteFunc(slices.Clone(c.Rows), func(row *compare.Row) bool { return row.Restates() || !keep(row) })
}

func rowNames(c *compare.Comparison, rows []*compare.Row) []string {
	label := labeler(c)
	names := make([]string, len(rows))
	for i, row := range rows {
		names[i] = withUnit(label(row), row.Unit)
	}
	return names
}

func list(names []string) string {
	if len(names) > maxListed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxListed], ", "), len(names)-maxListed)
	}
	return strings.Join(names, ", ")
}
