package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/lists"
	"github.com/foldhex/foldhex/internal/perf/results"
)

// maxListed is the number of names that people are shown of a long list.
const maxListed = 5

func outcome(c *compare.Comparison) string { return strings.ToUpper(string(c.Outcome())) + ": " }

// reasons returns a sentence for each kind of thing that keeps the run from passing.
func reasons(c *compare.Comparison) (all []string) {
	if c.Outcome() == compare.Inconclusive {
		return append(doubts(c), "--allow-undecided passes the run as it is")
	}
	for _, pkg := range c.FailedPackages {
		all = append(all, "package "+cmp.Or(pkg, "of unknown name")+" failed in the new results")
	}
	failing := rowsWhere(c, func(row *compare.Row) bool { return row.Fails })
	for _, rows := range lists.Partition(failing, reasonToFail) {
		all = append(all, Plural(len(rows), "benchmark")+" "+reasonToFail(rows[0]))
	}
	return append(all, lists.Each(c.UnitsWithoutData(), noData)...)
}

func noData(unit string) string {
	if unit == compare.AllUnits {
		unit = "a result that counts"
	}
	return "no data: no benchmark has " + unit + " on both sides; check --units and --filter"
}

func reasonToFail(row *compare.Row) string {
	switch {
	case row.Verdict == compare.Failed:
		return "failed in the new results"
	case row.Verdict == compare.Missing && row.New.Failure == results.Skipped:
		return "skipped in the new results alone"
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
		return fmt.Sprintf("with too few samples to decide: need %d on each side (go test -count %[1]d)",
			compare.MinSamples)
	case row.Reason == compare.OldFailed:
		return "failed or skipped in the old results"
	case row.Reason == compare.NoDirection:
		return "undecided in a unit with no known direction"
	}
	return "too noisy to decide"
}

// doubts names what is not accounted for, and says what would decide it.
func doubts(c *compare.Comparison) []string {
	all := lists.Each(c.Unaccounted, func(d results.Doubt) string {
		return cmp.Or(strings.TrimSpace(d.Package+" "+d.Name), "a package") + " is not accounted for: " + d.Reason
	})
	oldFailed := func(row *compare.Row) bool { return row.Inconclusive() && row.Reason == compare.OldFailed }
	if rows := rowsWhere(c, oldFailed); len(rows) > 0 {
		all = append(all, "the old side failed or skipped "+rowNames(rows)+"; mend it, or choose another base")
	}
	open := slices.DeleteFunc(rowsWhere(c, (*compare.Row).Inconclusive), oldFailed)
	if len(open) == 0 {
		return all
	}
	var samples int
	var budget time.Duration
	for _, row := range open {
		needed := row.SamplesNeeded()
		samples = max(samples, needed)
		budget = max(budget, row.Spent/time.Duration(row.New.Samples)*time.Duration(needed))
	}
	advice := fmt.Sprintf("%d samples on each side (go test -count %[1]d)", samples)
	if budget > 0 {
		advice = fmt.Sprintf("--time %.0fs", 10*math.Ceil(budget.Seconds()/10))
	} else if open[0].Paired {
		advice = Plural(samples, "round")
	}
	return append(all,
		"undecided, and could be much worse: "+rowNames(open),
		"about "+advice+" or a quieter machine may decide")
}

// explanations holds what is said of the rows that have a reason.
var explanations = map[compare.Reason]string{
	compare.ManyResults: "Undecided although the interval excludes zero, as among this many results that can be chance",
	compare.SomeRuns:    "The typical run is no worse, but a few runs are, and they raise the mean",
	compare.Rounding:    "Taken as the same, since go test's rounding or a one-off cost explains the difference",
	compare.EmptyLoop:   "Under a nanosecond, so the work was probably optimised away, which b.Loop prevents",
}

// remarks returns the sentences that stand between the table and the conclusion.
func remarks(c *compare.Comparison) (all []string) {
	isExplained := func(row *compare.Row) bool { return worthShowing(row) && explanations[row.Reason] != "" }
	reason := func(row *compare.Row) compare.Reason { return row.Reason }
	for _, rows := range lists.Partition(rowsWhere(c, isExplained), reason) {
		all = append(all, explanations[rows[0].Reason]+": "+rowNames(rows)+".")
	}
	timed := rowsWhere(c, func(row *compare.Row) bool { return row.Method != "" && row.Unit == results.Time })
	methods := lists.Partition(timed, func(row *compare.Row) string { return string(row.Method) + row.MethodReason })
	for _, rows := range methods {
		sentence := "Old and new ran " + string(rows[0].Method)
		if len(methods) > 1 {
			sentence += " for " + rowNames(rows)
		}
		all = append(all, strings.Join(nonEmpty(sentence, rows[0].MethodReason), ": ")+".")
	}
	all = append(all, findings(c, maxListed)...)
	if len(c.Unreached) > 0 {
		all = append(all, "Left out, as the change cannot reach them: "+List(names(c.Unreached), maxListed)+".")
	}
	// An inconclusive run gives its doubts as its reasons. Neither a failure nor a flag may hide them.
	if c.Outcome() == compare.Fail && len(c.Unaccounted) > 0 || c.Options.AllowUndecided {
		all = append(all, lists.Each(doubts(c), func(doubt string) string { return "Note: " + doubt })...)
	}
	return all
}

// findings returns what only the one who measured knows, with at most limit names in a list.
func findings(c *compare.Comparison, limit int) (all []string) {
	add := func(words string, items []string) {
		if len(items) > 0 {
			all = append(all, words+": "+List(items, limit)+".")
		}
	}
	add("Changed functions", lists.Each(c.ChangedFunctions, functionName))
	add("Benchmarks that reach them", names(c.Reached))
	add("No benchmark executes these, so a pass tells nothing about them",
		lists.Each(c.UnexecutedFunctions, functionName))
	add("Unchanged, and so not measured", c.UnchangedPackages)
	return append(all, c.Remarks...)
}

// tally counts everything that the outcome rests on, and the verdicts on times apart from the rest.
func tally(c *compare.Comparison) string {
	var parts []string
	count := func(n int, noun, words string) {
		if n > 0 {
			parts = append(parts, Plural(n, noun)+" "+words)
		}
	}
	count(len(c.FailedPackages), "package", "failed")
	if units := c.UnitsWithoutData(); len(units) > 0 {
		parts = append(parts, "no data for --units "+strings.Join(units, ","))
	}
	count(len(c.Unaccounted), "case", "not accounted for")
	counting := rowsWhere(c, func(row *compare.Row) bool { return row.Counts || row.Fails })
	for _, title := range []string{"times", "other units"} {
		var words []string
		for _, verdict := range compare.WorstFirst {
			rows := lists.Where(counting, func(row *compare.Row) bool {
				return row.Verdict == verdict && results.IsDuration(row.Unit) == (title == "times")
			})
			if len(rows) > 0 {
				words = append(words, fmt.Sprint(len(rows), " ", verdict))
			}
		}
		if words != nil {
			parts = append(parts, title+" "+strings.Join(words, ", "))
		}
	}
	shownOnly := rowsWhere(c, func(row *compare.Row) bool { return !row.Counts && row.Verdict == compare.Worse })
	count(len(shownOnly), "result", "worse in units that do not count")
	count(len(c.Unreached), "benchmark", "left out")
	if len(counting) == 0 {
		return strings.Join(append(parts, "nothing was compared"), "; ")
	}
	general, others := generalThreshold(c), ""
	if slices.ContainsFunc(counting, func(row *compare.Row) bool { return row.Threshold != general }) {
		others = ", and others by filter"
	}
	return fmt.Sprintf("%s (threshold %g%%%s)", strings.Join(parts, "; "), general, others)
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

// Noise returns remarks on a comparison of two runs of the same code: how far the times
// moved with no cause.
func Noise(c *compare.Comparison) []string {
	rows := rowsWhere(c, func(row *compare.Row) bool { return row.Unit == results.Time && row.Change != nil })
	if len(rows) == 0 {
		return []string{"Noise floor: unknown, since no benchmark has a time in both runs of the old code."}
	}
	sizes := lists.Each(rows, func(row *compare.Row) float64 { return math.Abs(*row.Change) })
	most := slices.Max(sizes)
	worst := rows[slices.Index(sizes, most)]
	const floor = "Noise floor: the same code differed from itself by %.1f%% typically, and by %.1f%% at most in %s."
	all := []string{fmt.Sprintf(floor, compare.Median(sizes).Value, most, worst.Label)}
	if most > worst.Threshold {
		all = append(all, "That is above the threshold: drift may pass for a change, or hide one. Use foldhex ab.")
	}
	return all
}

// rowsWhere returns the rows that pass a test, without those that restate another.
func rowsWhere(c *compare.Comparison, keep func(*compare.Row) bool) []*compare.Row {
	return lists.Where(c.Rows, func(row *compare.Row) bool { return !row.Restates() && keep(row) })
}

func rowNames(rows []*compare.Row) string { return List(lists.Each(rows, rowName), maxListed) }

func names(benchmarks []results.Name) []string {
	return lists.Each(benchmarks, func(n results.Name) string { return n.Name })
}

// List joins some names with commas, and only counts those past the limit.
func List(names []string, limit int) string {
	if len(names) > limit {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:limit], ", "), len(names)-limit)
	}
	return strings.Join(names, ", ")
}
