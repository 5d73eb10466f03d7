package gate

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/foldhex/foldhex/internal/analysis/benchtext"
	"github.com/foldhex/foldhex/internal/analysis/stats"
	"github.com/foldhex/foldhex/internal/analysis/table"
)

var verdictWords = [...]string{
	Same: "same", Faster: "faster", Tolerated: "tolerated", NoBaseline: "new", Declined: "no time",
	Slower: "SLOWER", Missing: "MISSING", Failed: "FAILED", Undecided: "UNDECIDED",
}

func (v Verdict) String() string { return verdictWords[v] }

// Write writes a table of the benchmarks, and then PASS or the reasons to FAIL.
func (r *Result) Write(w io.Writer) error {
	t := table.Table{Columns: []table.Column{
		table.Left("benchmark"), table.Right("old"), table.Right("new"),
		table.Right("change"), table.Right("Holm p"), table.Left("verdict"),
	}}
	for _, row := range r.Rows {
		change, p := "", ""
		if row.compared() {
			change, p = fmt.Sprintf("%+.1f%%", row.Change), fmt.Sprintf("%.3f", row.P)
		}
		t.Add(row.Name, timeCell(row.Before), timeCell(row.After), change, p, row.Verdict.String())
	}
	_, err := io.WriteString(w, t.Text()+"\n"+r.conclusion())
	return err
}

func timeCell(b *benchtext.Benchmark) string {
	switch {
	case b == nil:
		return "-"
	case b.Failure != "":
		return string(b.Failure)
	default:
		return table.Quantity(stats.Median(b.Times()).Value, benchtext.Time)
	}
}

func (r *Result) conclusion() string {
	if r.Passed() {
		return fmt.Sprintf("PASS: no significant slowdown above %g%% in %s\n", r.Threshold, benchmarks(r.Compared))
	}
	counts := map[Verdict]int{}
	for _, row := range r.Rows {
		counts[row.Verdict]++
	}
	reasons := map[Verdict]string{
		Slower:    fmt.Sprintf("significantly slower by more than %g%%", r.Threshold),
		Missing:   "missing from the new results",
		Failed:    "failed in the new results",
		Undecided: fmt.Sprintf("with too few samples to decide: need %d on each side (go test -count %[1]d)", r.Needed),
	}
	var out strings.Builder
	for verdict := Slower; verdict <= Undecided; verdict++ {
		if counts[verdict] > 0 {
			fmt.Fprintf(&out, "FAIL: %s %s\n", benchmarks(counts[verdict]), reasons[verdict])
		}
	}
	if r.Compared == 0 {
		out.WriteString("FAIL: no data: no benchmark has a time in both files\n")
	}
	return out.String()
}

// Noise describes a comparison of two runs of the same code: how far the
// medians moved with no cause.
func (r *Result) Noise() string {
	var changes []float64
	worst := &Row{}
	for _, row := range r.Rows {
		if row.compared() {
			changes = append(changes, math.Abs(row.Change))
			if math.Abs(row.Change) >= math.Abs(worst.Change) {
				worst = row
			}
		}
	}
	if len(changes) == 0 {
		return "Noise floor: unknown, since no benchmark has a time in both runs of the old code\n"
	}
	out := fmt.Sprintf("Noise floor: the same code differed from itself by %.1f%% typically, and by %.1f%% at most in\n",
		stats.Median(changes).Value, math.Abs(worst.Change)) + table.Wrap("  "+worst.Name)
	if math.Abs(worst.Change) > r.Threshold {
		out += "That is above the threshold: a real slowdown may be missed. Quieten the machine or add rounds.\n"
	}
	return out
}

func benchmarks(n int) string {
	if n == 1 {
		return "1 benchmark"
	}
	return fmt.Sprintf("%d benchmarks", n)
}
