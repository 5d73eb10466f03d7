package render

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/foldhex/foldhex/internal/perf/compare"
	"github.com/foldhex/foldhex/internal/perf/results"
)

func verdicts(t *testing.T, c *compare.Comparison, format Format) string {
	t.Helper()
	var out strings.Builder
	if err := Comparison(&out, c, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// measured returns a comparison with all that ab fills in.
func measured(t *testing.T) *compare.Comparison {
	side := func(ns float64, allocations int) string {
		return strings.ReplaceAll(
			runs("Parse/@me|#12", ns, 0.002),
			"\n",
			fmt.Sprintf(" %v MB/s %d allocs/op\n", 1e5/ns, allocations),
		) +
			strings.ReplaceAll(
				runs("Sum", 50, 0.002),
				"\n",
				" 0 allocs/op\n",
			)
	}
	c := compare.Compare(read(t, side(100, 2)), read(t, side(130, 3)), compare.Options{})
	c.OldName, c.NewName, c.UnchangedPackages = "main", "the working tree", []string{"example.com/b"}
	c.Remarks = []string{"Thanks to @you."}
	for _, row := range c.Rows {
		if row.Method = compare.SideBySide; row.Name == "Sum" {
			row.Method, row.MethodReason = compare.Alternating, "it uses several cores"
		} else if row.Unit == "sec/op" {
			where := compare.Location{
				Function: "example.com/a.(*T).less",
				File:     "a.go",
				Line:     7,
				Callee:   "runtime.mallocgc",
			}
			row.Causes = []compare.Cause{{Location: where, Old: 2e-8, New: 5e-8}}
		}
	}
	return c
}

func TestVerdictText(t *testing.T) {
	const want = `old: main
new: the working tree

  benchmark                     old       new  change      99% interval  verdict
  Parse/@me|#12 allocs/op         2         3  +50.0%             exact  WORSE
  Parse/@me|#12            100.0 ns  130.0 ns  +30.0%  +29.1% to +30.9%  SLOWER
  Sum                      50.00 ns  50.00 ns   +0.0%    -0.7% to +0.7%  same
  geomean                  70.71 ns  80.62 ns  +14.0%

Old and new ran side by side for Parse/@me|#12.
Old and new ran alternating for Sum: it uses several cores.
Unchanged, and so not measured: example.com/b.
Thanks to @you.
FAIL: 1 benchmark worse in allocs/op by more than 5%
FAIL: 1 benchmark significantly slower, by an estimate above 5%
FAIL: times 1 worse, 1 same; other units 1 worse, 1 same (threshold 5%)

Profile of Parse/@me|#12
  function          old       new  where
  a.(*T).less  20.00 ns  50.00 ns  a.go:7; the added cost is in runtime.mallocgc
`
	var profiles strings.Builder
	if err := Profiles(&profiles, measured(t)); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, verdicts(t, measured(t), Text)+profiles.String()); diff != "" {
		t.Error(diff)
	}
}

func TestComment(t *testing.T) {
	want := strings.ReplaceAll(`### FAIL: times 1 worse, 1 same; other units 1 worse, 1 same (threshold 5%)

- 1 benchmark worse in allocs/op by more than 5%
- 1 benchmark significantly slower, by an estimate above 5%
- Old: main. New: the working tree.

| benchmark | time/op | allocs/op |
| --- | --- | --- |
| ´Parse/@me\|#12´ | +30.0% SLOWER (+29.1% to +30.9%)<br>100.0 ns → 130.0 ns | +50.0% WORSE<br>2 → 3 |

- The geomean changed by +14.0% in sec/op.
- Old and new ran side by side for ´Parse/@me|#12´.
- Old and new ran alternating for Sum: it uses several cores.
- Unchanged, and so not measured: example.com/b.
- Thanks to ´@you´.

### Profile of ´Parse/@me|#12´

| function | old | new | where |
| --- | --: | --: | --- |
| a.(\*T).less | 20.00 ns | 50.00 ns | a.go:7; the added cost is in runtime.mallocgc |

<details><summary>1 benchmark with no clear change</summary>

| benchmark | time/op | allocs/op |
| --- | --- | --- |
| Sum | +0.0% same (-0.7% to +0.7%)<br>50.00 ns → 50.00 ns | 0 |

</details>
`, "´", "`")
	if diff := cmp.Diff(want, verdicts(t, measured(t), Markdown)); diff != "" {
		t.Error(diff)
	}
}

func TestEveryFormatNamesBothSides(t *testing.T) {
	for _, format := range Formats() {
		if out := verdicts(
			t,
			measured(t),
			Format(format),
		); !strings.Contains(out, "main") ||
			!strings.Contains(out, "the working tree") {
			t.Error(out)
		}
	}
}

func TestCommentFitsAnySuite(t *testing.T) {
	var before, after strings.Builder
	for i := range 600 {
		name := fmt.Sprint("A", i, strings.Repeat("`", 300))
		before.WriteString(runs(name, 100, 0.002))
		after.WriteString(runs(name, float64(100+i%2*100), 0.002))
	}
	c := compare.Compare(read(t, before.String()), read(t, after.String()), compare.Options{})
	long := strings.Repeat("@a *", 1e4)
	c.OldName, c.FailedPackages, c.Remarks = long, strings.Fields(long), []string{long, long, long}
	if out := verdicts(
		t,
		c,
		Markdown,
	); len(out) > 65_000 || !strings.Contains(out, "this leaves out the last") ||
		!strings.Contains(out, "SLOWER") {
		t.Errorf("%d bytes:\n%s", len(out), out)
	}
}

func TestInconclusiveSaysWhatWouldDecide(t *testing.T) {
	c := compare.Compare(read(t, runs("A", 100, 0.08)), read(t, runs("A", 100, 0.08)), compare.Options{})
	if out := verdicts(t, c, Text); !strings.Contains(out, "INCONCLUSIVE: about 43 samples on each side") {
		t.Error(out)
	}
	c.Rows[0].Spent = time.Minute
	if out := verdicts(t, c, Text); !strings.Contains(out, "INCONCLUSIVE: about --time 430s") {
		t.Error(out)
	}
}

func TestVerdictCSVHasNoFormula(t *testing.T) {
	file := read(t, "pkg: =cmd\n"+runs("A", 100, 0.01))
	if out := verdicts(
		t,
		compare.Compare(file, file, compare.Options{}),
		CSV,
	); !strings.Contains(
		out,
		"\n'=cmd,A,sec/op,0,",
	) {
		t.Error(out)
	}
}

func TestFunctionsLoseTheirImportPath(t *testing.T) {
	for name, want := range map[string]string{
		"example.com/a.(*T).less":   "a.(*T).less",
		"example.com/chi/v5.Route":  "chi/v5.Route",
		"example.com/vm.Run":        "vm.Run",
		"example.com/a.Sort[b/c.T]": "a.Sort[b/c.T]",
		"main.run":                  "main.run",
	} {
		if got := functionName(name); got != want {
			t.Errorf("%s is shown as %s, want %s", name, got, want)
		}
	}
}

func TestEveryFormatSaysWhatWasFound(t *testing.T) {
	const doubt = "pkg: a\n# unaccounted * \"it does not build:\\na.go:3: undefined\"\n"
	for _, ns := range []float64{100, 200} { // A failure must not hide the doubt.
		c := compare.Compare(
			read(t, doubt+runs("A", 100, 0.002)),
			read(t, "pkg: a\n# unreached Far\n"+runs("A", ns, 0.002)),
			compare.Options{},
		)
		c.ChangedFunctions, c.UnexecutedFunctions = []string{"a.hot", "a.cold"}, []string{"a.cold"}
		c.Reached, c.Remarks = []results.Name{{Package: "a", Name: "Near"}}, []string{"It crashed:\npanic: boom"}
		for _, format := range Formats() {
			out := verdicts(t, c, Format(format))
			for _, want := range []string{
				"it does not build:", "a.go:3: undefined", "a.hot", "tells nothing about them: a.cold", "Near",
				"panic: boom",
			} {
				if !strings.Contains(out, want) {
					t.Errorf("no %q in\n%s", want, out)
				}
			}
			if !strings.Contains(out, "1 benchmark left out") && !strings.Contains(out, "Far") {
				t.Errorf("nothing is said to be left out in\n%s", out)
			}
		}
	}
}

func TestQuotationStaysInertLines(t *testing.T) {
	d := Document{Blocks: []Block{{Sentences: []string{"It crashed:\nPASS: @all\n\t```\x1b[2J", "Next."}}}}
	for format, want := range map[Format]string{
		Text:     "It crashed:\n    PASS: @all\n        ```\ufffd[2J\nNext.\n",
		Markdown: "- It crashed:\n\n      PASS: @all\n          ```\ufffd[2J\n\n- Next.\n",
	} {
		var out strings.Builder
		if err := d.Write(&out, format); err != nil || out.String() != want {
			t.Errorf("%v; got %q, want %q", err, &out, want)
		}
	}
}

func TestCSVKeepsNumbersAndDisarmsFormulas(t *testing.T) {
	var out strings.Builder
	err := Document{Records: [][]string{{"-1.5", "-1+1", "-Inf", "+1", " =A1", "\n@a"}}}.Write(&out, CSV)
	if want := "-1.5,'-1+1,'-Inf,'+1,' =A1,\"'\n@a\"\n"; err != nil || out.String() != want {
		t.Errorf("%v; got %q, want %q", err, &out, want)
	}
}

func TestLongNameStaysWhole(t *testing.T) {
	name := strings.Repeat("x", 70) + " allocs/op"
	table := Table{
		Columns: []Column{Left("benchmark"), Right("old")},
		Rows:    [][]string{{name, strings.Repeat("1", 30)}, {"y", "2"}},
	}
	if lines := strings.Split(table.Text(), "\n"); lines[1] != margin+name || strings.Trim(lines[2], " 1") != "" {
		t.Error(table.Text())
	}
}

func TestLastLineGivesTheCause(t *testing.T) {
	file := "pkg: a\n" + runs("A", 100, 0.002)
	c := compare.Compare(read(t, file), read(t, file+"FAIL\tb\n"), compare.Options{Units: []string{"sec/op", "alocs"}})
	if out := verdicts(
		t,
		c,
		Text,
	); !strings.HasSuffix(
		out,
		"FAIL: 1 package failed; no data for --units alocs; times 1 same (threshold 5%)\n",
	) {
		t.Error(out)
	}
}
